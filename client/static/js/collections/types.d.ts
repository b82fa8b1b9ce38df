interface Collection {
  id: number;
  name: string;
  clip_count: number;
  duration: number;
}

interface Clip {
  id: number;
  name: string;
  video: Video | null;
  start: number;
  end: number;
  timecode_in: string | null;
  timecode_out: string | null;
  note: string;
  shot: number | null;
  thumbnail: string | null;
}

/** A point is in seconds, or a source timecode. */
interface ClipChange {
  start?: number | string;
  end?: number | string;
  note?: string;
  previous_note?: string;
}
