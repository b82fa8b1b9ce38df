"""Concepts that users teach, by description and by example."""
