interface DresTask {
  key: string;
  name: string;
  group: string;
  type: string;
  status: string;
  time_left: number | null;
  rules: { ad_hoc: boolean; whole_item: boolean };
}

interface DresSubmission {
  id: number;
  item: string | null;
  video: number | null;
  time: number | null;
  text: string | null;
  state: string;
  message: string;
  resendable: boolean;
}

interface DresEvaluation {
  id: string;
  name: string;
  status: string;
}

interface DresState {
  address: string | null;
  username: string | null;
  expired: boolean;
  evaluation: DresEvaluation | null;
  settings: { item_names: string; collection: string; send_logs: boolean };
  task: DresTask | null;
  problem: string | null;
  log_problem: string | null;
  revision: string;
  submissions: DresSubmission[];
}

type DresAnswer = { shot: number } | { video: number; time: number } | { text: string };

interface DresQueued {
  queued: number[];
  repeats: DresSubmission[];
}
