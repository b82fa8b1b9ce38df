from collections import Counter
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from vire.studies.assignment import assign, usual_load


@st.composite
def designs(draw):
    topics = draw(st.integers(1, 40))
    return draw(st.integers(1, 40)), topics, draw(st.integers(1, 8)), draw(st.integers(1, topics))


def meetings(seats):
    return Counter((t, block.variant) for blocks in seats for block in blocks for t in block.topics)


def spread(counts):
    return max(counts) - min(counts)


def test_the_papers_numbers_give_the_papers_shape():
    seats = assign(8, 24, 2, usual_load(8, 24, 2))
    sixes = [set(range(n, n + 6)) for n in (0, 6, 12, 18)]
    assert all(set(block.topics) in sixes for blocks in seats for block in blocks)
    assert Counter(tuple(block.variant for block in blocks) for blocks in seats) == {
        (0, 1): 4,
        (1, 0): 4,
    }
    # Four complete runs, in which each block comes once before the break and once after.
    places = [(min(b.topics), b.variant, n) for blocks in seats for n, b in enumerate(blocks)]
    assert sorted(places) == [(t, v, n) for t in (0, 6, 12, 18) for v in (0, 1) for n in (0, 1)]


@given(designs())
def test_nobody_meets_a_topic_or_a_variant_twice(design):
    for blocks in assign(*design):
        topics = [topic for block in blocks for topic in block.topics]
        assert len(set(topics)) == len(topics) == design[3]
        assert len({block.variant for block in blocks}) == len(blocks) == min(design[2:])
        assert spread([len(block.topics) for block in blocks]) <= 1


@given(designs())
def test_a_topic_comes_equally_often_under_each_variant(design):
    people, topics, variants, load = design
    met, slack = meetings(assign(*design)), int(people % variants > 0)
    assert all(spread([met[t, v] for v in range(variants)]) <= slack for t in range(topics))
    uneven = slack + (people // variants * load % topics > 0)
    assert spread([met[t, v] for t in range(topics) for v in range(variants)]) <= uneven


@given(designs())
def test_each_variant_comes_equally_often_in_each_place(design):
    people, _, variants, _ = design
    for place in zip(*assign(*design), strict=True):
        counts = Counter(block.variant for block in place)
        assert spread([counts[v] for v in range(variants)]) <= (people % variants > 0)


@given(st.integers(2, 8))
def test_each_variant_follows_each_other_equally_often(variants):
    seats = assign(2 * variants, variants, variants, variants)
    pairs = Counter((a.variant, b.variant) for blocks in seats for a, b in pairwise(blocks))
    assert list(pairs.values()) == [2] * (variants * (variants - 1))


@given(designs())
def test_the_usual_load_uses_every_topic_under_every_variant(design):
    people, topics, variants, _ = design
    people = max(people, variants)
    met = meetings(assign(people, topics, variants, usual_load(people, topics, variants)))
    assert len(met) == topics * variants
