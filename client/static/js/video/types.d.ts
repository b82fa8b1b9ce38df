interface Span {
  start: number;
  end: number;
}

interface SceneOfShots extends Span {
  number: number;
  shots: PlacedShot[];
}

interface ConceptPresence {
  name: string;
  spans: (Span & { confidence: number })[];
}

interface Transcript {
  segments: Segment[];
  edited: boolean;
}

interface VideoStages {
  video: number;
  name: string;
  searchable: boolean;
  finished: boolean;
  paused: boolean;
  stages: {
    name: string;
    state: string;
    share: number | null;
    activity: string | null;
    cause: string | null;
  }[];
}

/** All that the page shows of one video. */
interface Footage {
  video: ListedVideo;
  shots: PlacedShot[];
  scenes: SceneOfShots[];
  transcript: Transcript;
  written: Segment[];
  concepts: ConceptPresence[];
}

interface LaneItem extends Span {
  text: string;
  /** In place of the text, where that does not fit. */
  short?: string;
  /** From 0 to 1. */
  strength?: number;
  shot?: PlacedShot;
}

interface Lane {
  kind: "scenes" | "shots" | "text" | "concept" | "matches";
  name: string;
  height: number;
  /** In order of their starts. */
  items: LaneItem[];
}

/** What is in sight: the time at its left edge, pixels a second, and its width in pixels. */
interface Sight {
  start: number;
  scale: number;
  width: number;
}
