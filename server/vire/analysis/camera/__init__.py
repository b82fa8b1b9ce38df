"""Camera motion: steps between pictures, and what a shot's steps amount to."""
