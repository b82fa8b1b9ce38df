interface BuiltInConcept {
  name: string;
  group: "paper" | "picture" | "camera" | "sound";
}

interface TaughtConcept {
  name: string;
  group: "taught";
  title: string;
  description: string;
  sense: "picture" | "sound";
  reason: string | null;
  method: string;
  features: string[];
  example_count: number;
  counter_example_count: number;
  thumbnail: string | null;
}

interface ConceptListing {
  concepts: (BuiltInConcept | TaughtConcept)[];
  methods: { name: string; sense: string; features: string[] }[];
}

interface TaughtExample {
  id: number;
  present: boolean;
  source: string;
  start: number;
  shot: number | null;
  thumbnail: string | null;
  usable: boolean;
}

interface ConceptCandidate extends PlacedShot {
  confidence: number;
}

interface ConceptInFull extends TaughtConcept {
  examples: TaughtExample[];
  problem: string | null;
  found: number;
  best: ConceptCandidate[];
  doubtful: ConceptCandidate[];
}

type ConceptSource = { shot: number } | { upload: string };

interface ConceptChanges {
  name?: string;
  description?: string;
  sense?: string;
  method?: string;
  features?: string[];
  examples?: ConceptSource[];
  counter_examples?: ConceptSource[];
  forget?: number[];
}
