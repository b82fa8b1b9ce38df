"""From samples to frames, and from a shot's frames to its row of features."""
