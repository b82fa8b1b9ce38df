"""Playing any file in a browser: as it is where that works, and otherwise converted."""
