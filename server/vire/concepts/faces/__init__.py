"""How many faces a keyframe shows."""
