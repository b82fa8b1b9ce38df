"""A client of DRES, the evaluation server of the Video Browser Showdown."""
