"""Each expert turns one part of a query into a score per shot."""
