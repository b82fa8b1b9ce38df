"""Measures from a pool that was sampled in strata, as NIST's sample_eval gives them.

Yilmaz, Kanoulas and Aslam, "A simple and efficient sampling method for estimating AP and NDCG",
SIGIR 2008, where inferred AP in this form is called xinfAP.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vire.evaluation.measures import Measures
from vire.evaluation.qrels import Judgements

_DEPTHS = (10, 100, 1000)
_EPSILON = 1e-5


@dataclass
class _Tally:
    """Documents of one stratum."""

    pooled: int = 0
    judged: int = 0
    relevant: int = 0

    def add(self, grade: int) -> None:
        self.pooled += 1
        self.judged += grade >= 0
        self.relevant += grade > 0

    @property
    def weight(self) -> float:
        """How many documents each judged one stands for."""
        return self.pooled / self.judged if self.judged else 0.0


def inferred_measures(ranking: Sequence[str], judgements: Judgements, depth: int) -> Measures:
    """`depth` is the most that a run may hold. AP is scaled so that such a run can reach 1."""
    pool, above = defaultdict[str, _Tally](_Tally), defaultdict[str, _Tally](_Tally)
    for document, grade in judgements.grades.items():
        pool[judgements.strata[document]].add(grade)
    total = sum(tally.relevant * tally.weight for tally in pool.values())
    precisions, gains, found = 0.0, defaultdict[str, float](float), [0.0]
    for rank, document in enumerate(ranking[:depth], 1):
        if (stratum := judgements.strata.get(document)) is not None:
            if (grade := judgements.grades[document]) > 0:
                precisions += pool[stratum].weight * (1 + found[-1]) / rank
                gains[stratum] += grade / math.log2(rank + 1)
            above[stratum].add(grade)
        found.append(_likely_relevant(above.values()))
    gain = sum(above[stratum].weight * own for stratum, own in gains.items())
    best = _best_gain(judgements, pool, depth)
    return {
        "infAP": precisions / min(total, depth) if total else 0.0,
        "infNDCG": gain / best if best else 0.0,
        **{f"iP{k}": found[min(k, len(found) - 1)] / k for k in _DEPTHS},
        "inum_rel_ret": found[-1],
        "inum_rel": float(total),
    }


def _likely_relevant(tallies: Iterable[_Tally]) -> float:
    """Where none is judged yet, a third are taken to be."""
    return sum(t.pooled * (t.relevant + _EPSILON) / (t.judged + 3 * _EPSILON) for t in tallies)


def _best_gain(judgements: Judgements, pool: dict[str, _Tally], depth: int) -> float:
    """The numbers of documents are estimates, so a grade may begin at a fractional rank."""
    counts, estimates = Counter[tuple[int, str]](), defaultdict[int, float](float)
    counts.update((g, judgements.strata[d]) for d, g in judgements.grades.items() if g > 0)
    for (grade, stratum), count in counts.items():
        estimates[grade] += count * pool[stratum].pooled / pool[stratum].judged
    gain, before = 0.0, 0.0
    for grade, count_of_grade in sorted(estimates.items(), reverse=True):
        places = min(math.floor(count_of_grade), max(1, math.ceil(depth - before)))
        gain += sum(grade / math.log2(before + n + 2) for n in range(places))
        before += count_of_grade
    return gain
