"""trec_eval's measures of one topic, under its names and in its order."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from vire.evaluation.metrics import average_precision

DEPTHS = (5, 10, 15, 20, 30, 100, 200, 500, 1000)
_SUCCESS_DEPTHS = (1, 5, 10)
_EPSILON = 1e-5

Measures = dict[str, float]
Grades = Sequence[int | None]
"""In rank order. None is outside the pool, and a negative one pooled but not judged."""


def measures_of(ranking: Sequence[str], judged: Mapping[str, int]) -> Measures:
    grades = [judged.get(document) for document in ranking]
    flags = [grade is not None and grade > 0 for grade in grades]
    ranks = [rank for rank, flag in enumerate(flags, 1) if flag]
    ideal = sorted((grade for grade in judged.values() if grade > 0), reverse=True)
    total, irrelevant = len(ideal), sum(grade == 0 for grade in judged.values())
    found = {depth: bisect_right(ranks, depth) for depth in DEPTHS}
    precisions = [n / rank for n, rank in enumerate(ranks, 1)]
    gains = [judged[ranking[rank - 1]] / math.log2(rank + 1) for rank in ranks]
    best = [grade / math.log2(rank + 1) for rank, grade in enumerate(ideal, 1)]
    interpolated = _interpolated(precisions, total)
    return {
        "num_ret": len(ranking),
        "num_rel": total,
        "num_rel_ret": len(ranks),
        "map": average_precision(flags, total),
        "Rprec": _share(bisect_right(ranks, total), total),
        "bpref": _bpref(grades, total, irrelevant),
        "recip_rank": 1 / ranks[0] if ranks else 0.0,
        **{f"iprec_at_recall_{n / 10:.2f}": value for n, value in enumerate(interpolated)},
        **{f"P_{k}": n / k for k, n in found.items()},
        **{f"recall_{k}": _share(n, total) for k, n in found.items()},
        "infAP": _inferred_precision(grades, total),
        "11pt_avg": sum(interpolated) / len(interpolated),
        "ndcg": _share(sum(gains), sum(best)),
        **{f"ndcg_cut_{k}": _share(sum(gains[:n]), sum(best[:k])) for k, n in found.items()},
        **{f"map_cut_{k}": _share(sum(precisions[:n]), total) for k, n in found.items()},
        **{f"success_{k}": float(any(flags[:k])) for k in _SUCCESS_DEPTHS},
        "set_P": _share(len(ranks), len(ranking)),
        "set_recall": _share(len(ranks), total),
        "set_F": _share(2 * len(ranks), len(ranking) + total),
        "num_nonrel_judged_ret": grades.count(0),
    }


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _interpolated(precisions: Sequence[float], total: int) -> list[float]:
    """At each tenth of recall, which trec_eval 10 rounds to the nearest number of documents."""
    onwards = list(accumulate(reversed(precisions), max))[::-1]
    needed = (max(1, math.floor(tenths / 10 * total + 0.5)) for tenths in range(11))
    return [onwards[n - 1] if n <= len(onwards) else 0.0 for n in needed]


def _bpref(grades: Grades, total: int, irrelevant: int) -> float:
    """Buckley and Voorhees, 2004: how seldom what is judged irrelevant comes first."""
    points, above = 0.0, 0
    for grade in grades:
        if grade == 0:
            above += 1
        elif grade is not None and grade > 0:
            points += 1 - _share(min(above, total), min(irrelevant, total))
    return _share(points, total)


def _inferred_precision(grades: Grades, total: int) -> float:
    """Yilmaz and Aslam, 2006: pooled documents above a hit are as good as those judged there."""
    points, pooled, judged, relevant = 0.0, 0, 0, 0
    for rank, grade in enumerate(grades, 1):
        if grade is None:
            continue
        if grade > 0:
            points += (1 + pooled * (relevant + _EPSILON) / (judged + 2 * _EPSILON)) / rank
        pooled, judged, relevant = pooled + 1, judged + (grade >= 0), relevant + (grade > 0)
    return _share(points, total)
