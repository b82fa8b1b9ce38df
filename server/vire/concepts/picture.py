"""The built-in concepts that are seen in the picture."""

from vire.concepts.paper import PAPER_CONCEPTS

NAMES = tuple(PAPER_CONCEPTS)
"""The columns of CONCEPTS."""
