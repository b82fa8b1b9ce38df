"""The default for the picture: what the examples' embeddings share and the library's do not.

It is linear, so that scoring takes one scan however many examples there are.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vire.analysis.meaning import unit
from vire.analysis.teaching.margins import fit_margins

# Added to the library's variance in every direction; embeddings have unit length.
_SHRINKAGE = 0.01
# Cosines of two pictures.
_SAME_KIND = 0.65
_SAME_THING = 0.86
# Only the few captions that suit the examples best are to count.
_CAPTION_POWER = 4
# Beside a fitting description. From half to twice this, average precision hardly changes.
_EXAMPLES_WEIGHT = 0.35
# Examples are moved up to these log-odds, and counter-examples down. Raising a poor example
# brings up all that is like it in any way, so that is done with more restraint.
_AT_LEAST, _AT_MOST = 1.0, -2.0
_PLIANCY = 4.0
_COST = 0.7

# `python -m training.taught` prints these. A row for each term, a column for each circumstance.
BY_EXAMPLES = np.array(
    [
        [0.39, 0.28, -0.1, 0.29, 2.76],
        [1.93, -0.53, 0.19, -1.25, 4.9],
        [0.63, -0.09, 0.27, -0.05, -0.8],
        [-3.65, -0.58, -0.4, -0.2, 9.05],
    ]
)
WITH_DESCRIPTION = np.array([0.92, -1.52, -0.26, -0.44])


@dataclass(frozen=True)
class Pictures:
    embeddings: np.ndarray
    described: np.ndarray
    """The log-odds that the description gives each, or zeros without one."""


@dataclass(frozen=True)
class Discriminant:
    direction: np.ndarray
    description_weight: float
    bias: float

    def log_odds(self, pictures: Pictures) -> np.ndarray:
        from_description = self.description_weight * pictures.described
        return pictures.embeddings @ self.direction + from_description + self.bias


class Lesson:
    """How some examples stand out from a sample of the library."""

    def __init__(self, examples: Pictures, background: Pictures) -> None:
        # Where a logo fills half the library, its other shots must not make it seem ordinary.
        nearest = (background.embeddings @ examples.embeddings.T).max(axis=1, initial=0)
        ordinary = nearest < _SAME_THING
        self._examples, self._count = examples, np.count_nonzero(ordinary)
        self.centre = background.embeddings[ordinary].sum(axis=0) / max(int(self._count), 1)
        centred = background.embeddings[ordinary] - self.centre
        self._spread = centred.T @ centred / np.float32(self._count + 8)
        self._spread[np.diag_indices_from(self._spread)] += _SHRINKAGE
        # Two made-up shots keep this sound in a library of a few.
        self._usually_described = np.append(background.described[ordinary], [-6, -2])

    def whitened(self, centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Directions that discount what varies anyway in the library, and their kernel."""
        directions = np.linalg.solve(self._spread, centred.T).T
        return directions, (directions @ centred.T).astype(float)

    def terms(self, captions: np.ndarray | None) -> tuple[list[Discriminant], np.ndarray]:
        """What log-odds by examples are a sum of, and the circumstances that weigh them."""
        examples = self._examples.embeddings
        mean = examples.mean(axis=0)
        said = _said(mean - self.centre, captions)
        directions, kernel = self.whitened(np.vstack([examples - self.centre, said]))
        terms = [
            self._contrast(directions[:-1].mean(axis=0), kernel[:-1, :-1].mean()),
            self._contrast(directions[-1], kernel[-1, -1]),
            Discriminant(10 * mean, 0, -10 * _SAME_KIND),
            Discriminant(0 * mean, 0, 1),
        ]
        circumstances = [
            1,
            1 / len(examples),
            np.clip(_held_out_contrast(kernel[:-1, :-1]), 0, 4),
            10 * (np.clip(self._likeness(), 0.5, 0.9) - _SAME_KIND),
            (self._count + 4) ** -0.5,
        ]
        return terms, np.array(circumstances)

    def terms_with_description(self, by_examples: Discriminant) -> list[Discriminant]:
        """The two together, then the constants that say where the cut belongs."""
        direction = _EXAMPLES_WEIGHT * by_examples.direction
        constants = 1, self._examples.described.mean(), self._usually_described.mean()
        return [
            Discriminant(direction, 1, _EXAMPLES_WEIGHT * by_examples.bias),
            *(Discriminant(0 * direction, 0, each) for each in constants),
        ]

    def trust(self) -> float:
        """In the description, from 0 to 1.

        "Our logo" may mean nothing to the network, and then the examples do not fit it. "A logo"
        says too little, and then they are much more alike than pictures of one kind.
        """
        own, usual = self._examples.described, self._usually_described
        if not own.any():
            return 0
        evidence = 0.75 + 0.5 * np.sum((own - usual.mean()) / usual.std() - 0.5)
        enough = np.interp(self._likeness(), [_SAME_KIND + 0.05, _SAME_THING], [1, 0.25])
        return float(enough * (1 + np.tanh(evidence)) / 2)

    def _likeness(self) -> float:
        """The mean cosine of two examples."""
        count, mean = len(self._examples.embeddings), self._examples.embeddings.mean(axis=0)
        return (count * mean @ mean - 1) / (count - 1) if count > 1 else _SAME_KIND

    def _contrast(self, direction: np.ndarray, variance: float) -> Discriminant:
        scaled = direction / np.sqrt(max(variance, 1e-12))
        return Discriminant(scaled, 0, -scaled @ self.centre)


def fit(
    positives: Pictures, negatives: Pictures, background: Pictures, captions: np.ndarray | None
) -> Discriminant:
    """Without positives, it is the description as far as the negatives let it stand.

    `captions` are the embeddings of many texts about all sorts of things.
    """
    lesson = Lesson(positives, background)
    first = Discriminant(0 * lesson.centre, 1, 0)
    if len(positives.described):
        alone = by_examples(*lesson.terms(captions), BY_EXAMPLES)
        both = _summed(lesson.terms_with_description(alone), WITH_DESCRIPTION)
        first = _summed([alone, both], np.array([1 - lesson.trust(), lesson.trust()]))
    return _corrected(first, lesson, positives, negatives)


def by_examples(
    terms: Sequence[Discriminant], circumstances: np.ndarray, fitted: np.ndarray
) -> Discriminant:
    weights = fitted @ circumstances
    # Resembling the examples must never count against a shot.
    weights[:-1] = np.maximum(weights[:-1], 0)
    return _summed(terms, weights)


def _summed(terms: Sequence[Discriminant], weights: np.ndarray) -> Discriminant:
    return Discriminant(
        weights @ np.stack([term.direction for term in terms]),
        float(weights @ [term.description_weight for term in terms]),
        float(weights @ [term.bias for term in terms]),
    )


def _corrected(
    first: Discriminant, lesson: Lesson, positives: Pictures, negatives: Pictures
) -> Discriminant:
    """Bent just as far as puts the examples of both kinds on their own sides."""
    scores = np.concatenate([first.log_odds(positives), first.log_odds(negatives)])
    signs = np.repeat([1, -1], [len(positives.described), len(negatives.described)])
    shortfalls = np.where(signs > 0, _AT_LEAST, _AT_MOST) - scores
    if np.all(signs * shortfalls <= 0):
        return first
    both = np.vstack([positives.embeddings, negatives.embeddings])
    directions, kernel = lesson.whitened(both - lesson.centre)
    scale = _PLIANCY / max(np.diag(kernel).mean(), 1)
    costs = np.full(len(signs), _COST)
    weights = fit_margins(scale * kernel + 1, signs, shortfalls, costs).weights
    change = scale * weights @ directions
    bias = first.bias + weights.sum() - change @ lesson.centre
    return Discriminant(first.direction + change, first.description_weight, float(bias))


def _said(lead: np.ndarray, captions: np.ndarray | None) -> np.ndarray:
    """The examples' lead as words would put it, which drops what is accidental to them."""
    if captions is None:
        return lead
    centred = unit(captions - captions.mean(axis=0))
    return unit(np.maximum(centred @ unit(lead), 0) ** _CAPTION_POWER @ centred)


def _held_out_contrast(kernel: np.ndarray) -> float:
    """The mean contrast that an example has by the others alone."""
    with_others = kernel.sum(axis=1) - np.diag(kernel)
    among_others = kernel.sum() - 2 * with_others - np.diag(kernel)
    return float(np.mean(with_others / np.sqrt(np.maximum(among_others, 1e-3))))
