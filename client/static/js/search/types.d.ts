// A search as the page holds it. query.js turns it into a request.

/** Has either `shot` or `upload`. */
interface Example {
  shot?: number;
  upload?: string;
  features: string[];
}

/** A strict concept filters; the others rank. */
interface Wish {
  wanted: boolean;
  strict: boolean;
}

interface Step extends Record<keyof typeof import("./query.js").PLAIN, string> {
  examples: Example[];
  concepts: Map<string, Wish>;
  weights: Map<string, number>;
  /** Of the catalogue: a name and a value each. */
  fields: [string, string][];
  videos: number[];
  more: number[];
  less: number[];
  seen: number[];
}

interface Query {
  steps: Step[];
  fusion: string;
  group_by: string;
  fold: boolean;
}

/** The first entry in sight, how far it is scrolled out, and the entry in focus. */
interface Place {
  index: number;
  offset: number;
  focus?: number;
}
