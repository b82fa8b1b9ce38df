"""Finding files, and the stages and workers that index them."""
