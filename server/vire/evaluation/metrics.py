"""The two measures by which the VIRE paper compares searchers."""

from collections.abc import Iterable
from itertools import islice


def average_precision(relevant: Iterable[bool], total_relevant: int) -> float:
    """`relevant` is in rank order. What is relevant but was not found counts as precision 0."""
    ranks = (rank for rank, flag in enumerate(relevant, 1) if flag)
    precisions = sum(found / rank for found, rank in enumerate(ranks, 1))
    return precisions / total_relevant if total_relevant else 0.0


def hits_at(relevant: Iterable[bool], depth: int) -> int:
    return sum(map(bool, islice(relevant, depth)))
