"""Words: splitting, stemming and the positional index."""
