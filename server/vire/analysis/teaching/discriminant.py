"""The default for the picture: what the examples' embeddings share and the library's do not.

It is linear, so that scoring takes one scan however many examples there are.
"""

from dataclasses import dataclass

import numpy as np

from vire.analysis.meaning import unit
from vire.analysis.teaching.margins import fit_margins

# Added to the library's variance in every direction; embeddings have unit length.
_SHRINKAGE = 0.01
# Cosines of two pictures.
_USUAL_LIKENESS = 0.65
_SAME_THING = 0.86
# Only the few captions that suit the examples best are to count.
_CAPTION_POWER = 4
# Examples are moved to these log-odds, on their own side of even.
_MARGIN = 2.0
_PLIANCY = 4.0
_COST = 0.5

# A row for each of a shot's terms, a column for each circumstance; see `Lesson`.
# `python -m training.taught` prints them.
WEIGHTS = np.array(
    [
        [-0.06, 0.19, 0.1, 0.48, 0.44, 5.55],
        [2.04, -0.3, 0.12, -0.99, -0.76, 5.72],
        [0.99, -0.37, -0.03, 0.04, -0.23, -0.22],
        [-0.15, 0.09, 0.03, -0.05, 0.25, -0.43],
        [0.72, 0.15, -0.01, -0.17, -0.61, 2.84],
        [-3.01, -1.02, -0.82, -0.07, -0.15, 9.75],
    ]
)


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
        background = Pictures(*(own[nearest < _SAME_THING] for own in vars(background).values()))
        count, width = background.embeddings.shape
        self.centre = background.embeddings.sum(axis=0) / max(count, 1)
        centred = background.embeddings - self.centre
        self._spread = centred.T @ centred / (count + 8) + _SHRINKAGE * np.eye(width, dtype="f4")
        self._examples, self._background = examples, background

    def whitened(self, centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Directions that discount what varies anyway in the library, and their kernel."""
        directions = np.linalg.solve(self._spread, centred.T).T
        return directions, (directions @ centred.T).astype(float)

    def terms(self, captions: np.ndarray | None) -> tuple[list[Discriminant], np.ndarray]:
        """What a shot's log-odds are a sum of, and the circumstances that decide the weights."""
        examples = self._examples.embeddings
        count, mean = len(examples), examples.mean(axis=0)
        usual, spread, trust = self._description()
        lead = mean - self.centre
        directions, kernel = self.whitened(
            np.vstack([examples - self.centre, _said(lead, captions)])
        )
        terms = [
            self._contrast(directions[:-1].mean(axis=0), kernel[:-1, :-1].mean()),
            self._contrast(directions[-1], kernel[-1, -1]),
            Discriminant(10 * mean, 0, -10 * _USUAL_LIKENESS),
            Discriminant(0 * mean, trust, 0),
            Discriminant(0 * mean, trust / spread, -trust * usual / spread),
            Discriminant(0 * mean, 0, 1),
        ]
        likeness = (count * mean @ mean - 1) / (count - 1) if count > 1 else _USUAL_LIKENESS
        circumstances = [
            1,
            1 / count,
            np.clip(_held_out_contrast(kernel[:-1, :-1]), 0, 4),
            10 * (np.clip(likeness, 0.5, 0.9) - _USUAL_LIKENESS),
            trust,
            (len(self._background.described) + 4) ** -0.5,
        ]
        return terms, np.array(circumstances)

    def _contrast(self, direction: np.ndarray, variance: float) -> Discriminant:
        scaled = direction / np.sqrt(max(variance, 1e-12))
        return Discriminant(scaled, 0, -scaled @ self.centre)

    def _description(self) -> tuple[float, float, float]:
        """Its mean and deviation in the library, and from 0 to 1 how far the examples bear it out.

        "Our logo" means nothing to the network, and must not drown them.
        """
        own = self._examples.described
        if not own.any():
            return 0, 1, 0
        # Two made-up shots keep this sound in a library of a few.
        library = np.append(self._background.described, [-6, -2])
        usual, spread = library.mean(), library.std()
        evidence = 0.75 + 0.5 * np.sum((own - usual) / spread - 0.5)
        return usual, spread, 0.5 + 0.5 * np.tanh(evidence)


def fit(
    positives: Pictures, negatives: Pictures, background: Pictures, captions: np.ndarray | None
) -> Discriminant:
    """Without positives, it is the description as far as the negatives let it stand.

    `captions` are the embeddings of many texts about all sorts of things.
    """
    lesson = Lesson(positives, background)
    if len(positives.described):
        first = weighed(*lesson.terms(captions), WEIGHTS)
    else:
        first = Discriminant(0 * lesson.centre, 1, 0)
    return _corrected(first, lesson, positives, negatives)


def weighed(terms: list[Discriminant], circumstances: np.ndarray, by: np.ndarray) -> Discriminant:
    weights = by @ circumstances
    # Nothing that resembles the examples or the description may count against a shot.
    weights[:-1] = np.maximum(weights[:-1], 0)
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
    if np.all(signs * scores >= _MARGIN):
        return first
    both = np.vstack([positives.embeddings, negatives.embeddings])
    directions, kernel = lesson.whitened(both - lesson.centre)
    scale = _PLIANCY / max(np.diag(kernel).mean(), 1)
    costs = np.full(len(signs), _COST)
    weights = fit_margins(scale * kernel + 1, signs, _MARGIN * signs - scores, costs).weights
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
