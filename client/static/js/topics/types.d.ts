/** Has either `shot` or `upload`. */
interface TopicExample {
  number: number;
  kind: "image" | "clip";
  shot: number | null;
  upload: string | null;
  thumbnail: string;
}

interface TopicOrigin {
  name: string;
  start: number | null;
  end: number | null;
}

interface Topic {
  id: string;
  text: string;
  examples: (TopicExample & TopicOrigin)[];
  missing: (TopicOrigin & { number: number })[];
  target: (TopicOrigin & { thumbnail: string | null }) | null;
}

interface TopicSet {
  id: number;
  name: string;
  topic_count: number;
}

interface WholeSet {
  id: number;
  name: string;
  topics: Topic[];
  not_found?: Record<string, string>;
}
