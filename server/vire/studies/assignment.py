"""Who does which topics under which variant, and in what order.

Participants form groups, each with as many as there are variants. A group shares its topics, cut
into blocks, and a Latin square gives each block to every variant once. Groups take their topics in
turn from the list, round and round. With 8 people, 24 topics and 2 variants this has the shape of
the plan in section 3.2 of Rautiainen et al., "TRECVID 2003 Experiments at MediaTeam Oulu and VTT".
"""

from dataclasses import dataclass
from itertools import pairwise

_USUAL_LOAD = 12
_HEAVY_LOAD = 18


@dataclass(frozen=True)
class Block:
    variant: int
    topics: list[int]


def usual_load(people: int, topics: int, variants: int) -> int:
    """Topics for each: about twelve, enough to use all, and if it can be, all equally often."""
    groups = max(people // variants, 1)
    fewest = -(-topics // groups)
    loads = range(max(fewest, min(variants, topics)), min(topics, max(fewest, _HEAVY_LOAD)) + 1)
    return min(loads, key=lambda n: (groups * n % topics > 0, abs(n - _USUAL_LOAD), n % variants))


def assign(people: int, topics: int, variants: int, load: int) -> list[list[Block]]:
    """For each participant, their blocks in order. `load` is at most `topics`."""
    cuts = [-(-load * n // variants) for n in range(variants + 1)]

    def blocks(person: int) -> list[Block]:
        group, row = divmod(person, variants)
        own = [(group * load + n) % topics for n in range(load)]
        # What came first on one round comes last on the next.
        if group * load // topics % 2:
            own.reverse()
        order = _order(variants, row, mirrored=variants % 2 == group % 2 == 1)
        spans = zip(order, pairwise(cuts), strict=True)
        return [Block(variant, own[start:end]) for variant, (start, end) in spans if start < end]

    return [blocks(person) for person in range(people)]


def _order(variants: int, row: int, mirrored: bool) -> list[int]:
    """A row of Williams's square, in which each variant follows each other equally often.

    An odd number of variants needs the square and its mirror image for that.
    """
    steps = [(n + 1) // 2 if n % 2 else -(n // 2) for n in range(variants)]
    return [(row + step) % variants for step in (steps[::-1] if mirrored else steps)]
