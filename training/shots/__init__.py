"""Training the shot classifier on synthesised edits: `python -m training.shots`."""
