"""The schema as the code sees it. `migrations/` makes it, and a test holds the two equal."""
