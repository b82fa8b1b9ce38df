"""The compiled loops of the word index."""

import numpy as np

from vire.analysis.kernel import kernel

_NEIGHBOUR_SHARE = np.float32(0.3)
_PAGE = 64


@kernel
def numbered(identities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each distinct identity, a hash, is first met, and each one's number among those."""
    slots = np.full(2 * identities.size + 1, -1, np.int32)
    firsts, numbers, count = (
        np.empty(identities.size, np.int32),
        np.empty(identities.size, np.int32),
        0,
    )
    for i in range(identities.size):
        slot = identities[i] % slots.size
        while slots[slot] >= 0 and identities[firsts[slots[slot]]] != identities[i]:
            slot = (slot + 1) % slots.size
        if slots[slot] < 0:
            slots[slot], firsts[count] = count, i
            count += 1
        numbers[i] = slots[slot]
    return firsts[:count], numbers


@kernel
def inverted(terms: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of term after term, and where each term's begin."""
    starts, postings = np.zeros(count + 2, np.int32), np.empty(terms.size, np.int32)
    for term in terms:
        starts[term + 2] += 1
    for n in range(2, starts.size):
        starts[n] += starts[n - 1]
    for position in range(terms.size):
        postings[starts[terms[position] + 1]] = position
        starts[terms[position] + 1] += 1
    return postings, starts[:-1]


@kernel
def rows_at(
    times: np.ndarray, edges: np.ndarray, spans: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """The row of each time. Those between two `edges` belong to the rows of one of `spans`."""
    rows = np.empty(times.size, np.int32)
    for n in range(len(spans)):
        row = first = spans[n, 0]
        last = spans[n, 1] - 1
        for i in range(edges[n], edges[n + 1]):
            # Most words are in the shot of the word before.
            if times[i] < starts[row] or (row < last and times[i] >= starts[row + 1]):
                row = first + np.searchsorted(starts[first + 1 : last + 1], times[i], "right")
            rows[i] = row
    return rows


@kernel
def with_keys(keys: np.ndarray, order: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The entries of `order` whose keys, which rise, are wanted."""
    found = [
        order[place]
        for key in wanted
        for place in range(np.searchsorted(keys, key), np.searchsorted(keys, key, "right"))
    ]
    return np.array(found, np.int32)


@kernel
def posted(
    postings: np.ndarray, starts: np.ndarray, terms: np.ndarray, sources: np.ndarray, wanted: int
) -> np.ndarray:
    """The positions of term after term, in the sources whose bits are set in `wanted`."""
    found, count = np.empty((starts[terms + 1] - starts[terms]).sum(), np.int32), 0
    for term in terms:
        for position in postings[starts[term] : starts[term + 1]]:
            found[count] = position
            count += (wanted >> sources[position]) & 1
    return found[:count]


@kernel
def phrases(
    anchors: np.ndarray,
    before: int,
    wanted: np.ndarray,
    terms: np.ndarray,
    forms: np.ndarray,
    follows: np.ndarray,
) -> np.ndarray:
    """Of the places so far before the anchors, those where the wanted forms stand together."""
    found = []
    for anchor in anchors:
        first, step = anchor - before, 0
        if first < 0 or first + wanted.size > terms.size:
            continue
        while (
            step < wanted.size
            and forms[terms[first + step]] == wanted[step]
            and (step == 0 or follows[first + step])
        ):
            step += 1
        if step == wanted.size:
            found.append(first)
    return np.array(found, np.int32)


@kernel
def _own_last(
    position: int, length: int, rows: np.ndarray, after: np.ndarray, shown: np.ndarray
) -> int:
    """From its own row to this one, a phrase is itself spoken or shown."""
    own = rows[position]
    return own + after[position] if shown[position] else max(own, rows[position + length - 1])


@kernel
def evidence(
    positions: np.ndarray,
    length: int,
    rows: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
    shown: np.ndarray,
    size: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The rows that these phrases count for, and how often; below 1 for a mere neighbour."""
    # Only the pages that a phrase reaches are cleared and read, so a rare word costs little.
    counts = np.empty((size // _PAGE + 1) * _PAGE, np.float32)
    used = np.zeros(size // _PAGE + 1, np.bool_)
    # Positions lie far apart, and a loop that does nothing else waits for many of them at once.
    reaches = np.empty((positions.size, 4), np.int32)
    for n in range(positions.size):
        position = positions[n]
        own_last = _own_last(position, length, rows, after, shown)
        own = rows[position]
        reaches[n, 0], reaches[n, 1], reaches[n, 2] = own - before[position], own, own_last
        reaches[n, 3] = max(own + after[position], own_last)
    for n in range(positions.size):
        first, own, own_last, last = reaches[n, 0], reaches[n, 1], reaches[n, 2], reaches[n, 3]
        for page in range(first // _PAGE, last // _PAGE + 1):
            if not used[page]:
                used[page] = True
                counts[page * _PAGE : (page + 1) * _PAGE] = 0
        for row in range(first, last + 1):
            so_far, away = counts[np.uint32(row)], np.float32(max(own - row, row - own_last))
            nearby = max(so_far, _NEIGHBOUR_SHARE / away)
            counts[np.uint32(row)] = nearby if away > 0 else np.floor(so_far) + np.float32(1)
    most, count = used.sum() * _PAGE, 0
    reached, kept = np.empty(most, np.int64), np.empty(most, np.float32)
    for top in np.flatnonzero(used) * _PAGE:
        for row in range(top, top + _PAGE):
            reached[np.uint32(count)], kept[np.uint32(count)] = row, counts[np.uint32(row)]
            count += counts[np.uint32(row)] > 0
    return reached[:count], kept[:count]


@kernel
def reaching(
    positions: np.ndarray,
    length: int,
    rows: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
    shown: np.ndarray,
    row: int,
    video: tuple[int, int],
) -> list[tuple[int, bool]]:
    """The phrases that count for a row, each with whether it is in the shot itself.

    `positions` rise, and so go video after video. Only those in `video`'s rows are looked at.
    """
    low, high = 0, positions.size
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rows[positions[middle]] < video[0] else (low, middle)
    found = []
    for position in positions[low:]:
        if rows[position] >= video[1]:
            break
        own_last = _own_last(position, length, rows, after, shown)
        own = rows[position]
        if own - before[position] <= row <= max(own + after[position], own_last):
            found.append((position, own <= row <= own_last))
    return found


@kernel
def words_per_row(
    counted: np.ndarray, rows: np.ndarray, after: np.ndarray, shown: np.ndarray, size: int
) -> np.ndarray:
    changes = np.zeros(size + 1, np.int32)
    for position in range(counted.size):
        changes[rows[position]] += counted[position]
        changes[_own_last(position, 1, rows, after, shown) + 1] -= counted[position]
    return changes[:-1].cumsum().astype(np.int32)
