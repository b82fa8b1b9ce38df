// What the REST API sends, as far as the client reads it. /docs has the full reference.

interface Video {
  id: number;
  name: string;
  path: string | null;
  offline: boolean;
  kind: "video" | "still" | "sound";
  duration: number;
  origin: number;
  has_sound: boolean;
  shot_count: number;
}

interface Shot {
  id: number;
  start: number;
  end: number;
  timecode: string | null;
  scene: number;
  thumbnail: string | null;
  transcript: string | null;
  screen_text: string | null;
}

type Source = "subtitles" | "speech" | "screen-text";

interface Match {
  text: string;
  highlights: [number, number][];
  time: number;
  nearby: boolean;
  source: Source;
  track: string;
}

/** A shot with its video. A hit has the optional fields as well. */
interface PlacedShot extends Shot {
  video: Video;
  match?: Match | null;
  play_from?: number;
  play_until?: number;
  why?: Record<string, Reason>;
  /** Of a sequence: each step's shot, itself included. */
  steps?: PlacedShot[];
  /** The step of the search that it answers. */
  step?: number;
  folded?: number[];
  /** The hit that it was folded into. */
  leader?: PlacedShot;
}

interface Reason {
  rank: number;
  share: number | null;
  detail: string | null;
}

interface Timeline {
  video: Video;
  shots: Shot[];
}

interface Column {
  concepts: Record<string, number>;
  hits: PlacedShot[];
}

interface Segment {
  start: number;
  end: number;
  text: string;
  language: string | null;
  speaker: string | null;
  source: Source;
  track: string;
}

interface StageNote {
  name: string;
  stage: string;
  state: string;
  message: string | null;
  share: number | null;
}

interface Status {
  videos: number;
  shots: number;
  seconds: number;
  pending: number;
  failed: number;
  backlog: { stage: string; videos: number }[];
  running: StageNote[];
  problems: StageNote[];
}
