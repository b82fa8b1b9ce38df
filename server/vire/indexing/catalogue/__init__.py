"""Importing a catalogue: its file, its columns, and the videos that its rows name."""
