interface Render {
  id: string;
  name: string;
  state: "waiting" | "running" | "done" | "failed";
  share: number;
  seconds_left: number | null;
  error: string | null;
  notices: string[];
  file: string | null;
}
