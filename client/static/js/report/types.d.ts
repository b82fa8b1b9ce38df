type MeasureName = "ap" | "hits_10" | "hits_30" | "seconds" | "solved" | "seconds_to_solve";
type Figures = Record<MeasureName, number | null>;

interface Measure {
  name: MeasureName;
  label: string;
  mean_label: string;
  unit: "precision" | "count" | "share" | "seconds";
}

interface VariantMean {
  variant: string;
  measure: MeasureName;
  topics: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

interface Comparison {
  first: string;
  second: string;
  measure: MeasureName;
  pairs: number;
  difference: number;
  low: number | null;
  high: number | null;
  p: number;
  exact: boolean;
  corrected_p: number;
}

interface TopicFigures extends Figures {
  topic: string;
  text: string;
  variant: string;
  attempts: number;
  relevant: number | null;
  unjudged: number;
}

interface ParticipantFigures extends Figures {
  participant: string;
  variant: string;
  attempts: number;
}

interface AttemptFigures extends Figures {
  participant: string;
  variant: string;
  topic: string;
  answers: number;
  unjudged: number;
  late: number;
}

interface RunFigures extends Figures {
  run: string;
  attempts: number;
}

interface Rule {
  name: string;
  label: string;
  count: number;
  rule: string;
}

interface Tally {
  number: number;
  question: string;
  variant: string | null;
  reply: string | null;
  count: number;
  answered: number;
  mean: number | null;
  median: number | null;
}

interface GivenReply {
  participant: string;
  number: number;
  question: string;
  variant: string | null;
  reply: number | string;
}

interface StudyReport {
  study: string;
  measures: Measure[];
  test: string;
  variants: VariantMean[];
  comparisons: Comparison[];
  topics: TopicFigures[];
  participants: ParticipantFigures[];
  attempts: AttemptFigures[];
  runs: RunFigures[];
  questions: Tally[];
  replies: GivenReply[];
  rules: Rule[];
}
