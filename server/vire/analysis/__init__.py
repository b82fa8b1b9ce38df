"""Pure functions on arrays and text."""
