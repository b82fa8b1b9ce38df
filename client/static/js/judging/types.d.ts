interface TopicToJudge {
  id: string;
  text: string;
  known_item: boolean;
  pooled: number;
  judged: number;
}

interface JudgingProgress {
  study: string;
  topics: TopicToJudge[];
}

interface Judged {
  relevant: boolean | null;
  source: "person" | "qrels" | null;
}

interface PooledShot extends Judged {
  video: Video;
  start: number;
  end: number;
  time: number;
  shot: number;
  play_from: number;
  thumbnail: string | null;
}

interface Pool {
  topic: TopicToJudge;
  examples: string[];
  shots: PooledShot[];
  missing: number;
}

interface QrelsOutcome {
  lines: number;
  imported: number;
  unjudged_lines: number;
  unmatched_lines: number;
  unmatched_topics: string[];
  topics_without_lines: string[];
  unplaced: number;
  unplaced_relevant: number;
  unplaced_examples: string[];
  disagreements: number;
}
