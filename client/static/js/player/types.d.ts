// What the player reads of a video, beyond what every view does.

interface Video {
  frame_rate: string | null;
  timecode: string | null;
}
