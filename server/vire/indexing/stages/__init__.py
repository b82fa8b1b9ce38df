"""The steps that each video goes through; `registry` lists them."""
