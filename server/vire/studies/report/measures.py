"""The measures, their means, and the comparison of variants."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from vire.evaluation.significance import (
    DRAWS,
    MOST_EXACT,
    holm,
    mean_interval,
    randomisation_test,
)
from vire.studies.report.models import (
    Comparison,
    Figures,
    Measure,
    MeasureName,
    TopicFigures,
    VariantMean,
)

RANKING = [
    Measure(name="ap", label="AP", mean_label="MAP", unit="precision"),
    Measure(name="hits_10", label="Hits at 10", mean_label="Hits at 10", unit="count"),
    Measure(name="hits_30", label="Hits at 30", mean_label="Hits at 30", unit="count"),
]
TIME = Measure(name="seconds", label="Time used", mean_label="Time used", unit="seconds")
KNOWN_ITEM = [
    Measure(name="solved", label="Solved", mean_label="Solved", unit="share"),
    Measure(
        name="seconds_to_solve", label="Time to solve", mean_label="Time to solve", unit="seconds"
    ),
]
TEST = (
    "Variants are paired by topic: a pair is one topic's mean in each of the two. The test is a "
    f"two-sided randomisation test, exact up to {MOST_EXACT} unequal pairs and otherwise from "
    f"{DRAWS:,} seeded draws. Holm's method corrects p for all the tests listed; the intervals are "
    "not corrected. A result speaks of other topics for these people, not of other people."
)

_HIGHEST = {"ap": 1.0, "solved": 1.0, "hits_10": 10.0, "hits_30": 30.0}


def means(rows: Sequence[Figures]) -> dict[str, Any]:
    """Each measure's mean over the rows that have it."""
    columns = {name: [getattr(row, name) for row in rows] for name in Figures.model_fields}
    known = {name: [v for v in values if v is not None] for name, values in columns.items()}
    return {name: fmean(values) if values else None for name, values in known.items()}


def variant_means(
    topics: Sequence[TopicFigures], variants: Sequence[str], measures: Sequence[Measure]
) -> list[VariantMean]:
    def summarise(variant: str, name: MeasureName) -> VariantMean:
        values = list(_by_variant(topics, name)[variant].values())
        interval = mean_interval(values)
        return VariantMean(
            variant=variant,
            measure=name,
            topics=len(values),
            mean=fmean(values) if values else None,
            low=max(interval[0], 0) if interval else None,
            high=min(interval[1], _HIGHEST.get(name, interval[1])) if interval else None,
        )

    return [summarise(variant, measure.name) for variant in variants for measure in measures]


def compare(
    topics: Sequence[TopicFigures], variants: Sequence[str], measures: Sequence[Measure]
) -> list[Comparison]:
    found = []
    for first, second in combinations(variants, 2):
        for measure in measures:
            values = _by_variant(topics, measure.name)
            one, other = values[first], values[second]
            if differences := [other[topic] - one[topic] for topic in one if topic in other]:
                found.append(_comparison(first, second, measure.name, differences))
    for row, corrected in zip(found, holm([row.p for row in found]), strict=True):
        row.corrected_p = corrected
    return found


def _comparison(first: str, second: str, name: MeasureName, differences: list[float]) -> Comparison:
    chance, interval = randomisation_test(differences), mean_interval(differences)
    highest = _HIGHEST.get(name, float("inf"))
    return Comparison(
        first=first,
        second=second,
        measure=name,
        pairs=len(differences),
        difference=fmean(differences),
        low=max(interval[0], -highest) if interval else None,
        high=min(interval[1], highest) if interval else None,
        p=chance.p,
        exact=chance.exact,
        corrected_p=chance.p,
    )


def _by_variant(topics: Sequence[TopicFigures], name: MeasureName) -> dict[str, dict[str, float]]:
    """For each variant, the measure's value by topic."""
    values: dict[str, dict[str, float]] = defaultdict(dict)
    for row in topics:
        if (value := getattr(row, name)) is not None:
            values[row.variant][row.topic] = value
    return values
