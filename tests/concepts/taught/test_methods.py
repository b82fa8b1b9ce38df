import numpy as np
import pytest

from vire.concepts.taught.methods import METHODS
from vire.search.features import COLOUR, EDGES, MEANING, MOTION, SOUND

PICTURE = (COLOUR, EDGES, MOTION, MEANING)


def test_every_method_finds_the_kind_and_obeys_verdicts(room):
    kinds = "a" * 10 + "b" * 10 + "." * 60
    _, shots = room.film(kinds, kinds)
    _, stills = room.film("..", without=(MOTION, SOUND))
    _, sounds = room.film("..", without=PICTURE)
    for name, method in METHODS.items():
        for examples, against in ((shots[:1], []), (shots[:4], shots[10:12])):
            taught = room.teach(f"{name} {len(examples)}", examples, against, method=name)
            hits = room.search(concepts={taught["name"]: 1}, limit=100)
            found = [hit.shot for hit in hits]
            # By the minimum, each space's nearest ties with the example's own kind.
            assert len(set(found[:10]) & set(shots[:10])) >= (8 if "min" in name else 10), name
            assert found[: len(examples)] == examples
            having = room.having(taught["name"])
            assert set(examples) <= having, name
            assert len(having - set(shots[:10])) <= (0 if "discriminant" in name else 3), name
            assert set(found[len(found) - len(against) :]) == set(against)
            assert not set(found) & set(stills if method.sense == "sound" else sounds)


def test_propagation_uses_only_the_chosen_features(room):
    edges = np.full((30, 16), 200)
    edges[[0, 20, 21]] = 3
    _, shots = room.film("aaa" + "." * 27, given={EDGES: edges})
    room.teach("x", shots[:1], method="propagation-sum", features=["edges"])
    assert room.found(concepts={"x": 1}, limit=3) == [shots[0], shots[20], shots[21]]
    assert room.change("x", features=["meaning", "colour"])["features"] == ["colour", "meaning"]
    assert set(room.found(concepts={"x": 1}, limit=3)) == set(shots[:3])


@pytest.mark.parametrize("looks", ["a", "aa", "aa...", "a....", "aaaa" + "." * 1500])
def test_the_cut_is_right_in_a_library_of_any_size(room, looks):
    _, shots = room.film(looks, looks)
    for name in METHODS:
        assert room.teach(name.replace("-", " ") + " x", shots[:1], method=name)["found"] >= 1
    assert room.having("discriminant-x") == set(shots[: looks.count("a")])


def test_a_counter_example_takes_its_likes_along(room):
    _, shots = room.film("aaaabbbb" + "." * 40)
    room.teach("x", [shots[0], shots[4], shots[5]])
    assert set(shots[6:8]) <= room.having("x")
    taught = room.change("x", [], shots[4:6])
    assert (taught["example_count"], taught["counter_example_count"]) == (1, 2)
    assert room.having("x") == set(shots[:4])


def test_whether_it_is_seen_or_heard_follows_from_the_examples(room):
    _, shots = room.film("aaaa" + "." * 76, "....ssss" + "." * 72)
    _, sounds = room.film("..", "ss", without=PICTURE)
    _, silent = room.film("..", given={SOUND: np.zeros((2, 128))})
    assert room.teach("seen", shots[:3])["sense"] == "picture"
    heard = room.teach("heard", shots[4:7])
    assert (heard["sense"], heard["method"]) == ("sound", "sound-discriminant")
    assert "sound more alike" in heard["reason"]
    assert room.having("heard") == {*shots[4:8], *sounds}
    assert "no picture" in room.teach("radio", sounds[:1])["reason"]
    chosen = room.change("heard", sense="picture")
    assert (chosen["method"], chosen["reason"]) == ("discriminant", None)
    assert room.change("heard", sense="auto")["sense"] == "sound"
    assert "have no sound" in room.teach("x", silent, sense="sound", status=422)
    assert "have no picture" in room.teach("x", sounds, sense="picture", status=422)
    refusal = room.teach("x", description="applause", sense="sound", status=422)
    assert "a description alone cannot teach a sound" in refusal


def test_the_shots_to_review_are_unlabelled_and_varied(room):
    _, lecture = room.film("a" * 40, takes=[0] * 40)
    others = [room.film("a" + "." * 30)[1][0] for _ in range(4)]
    taught = room.teach("x", lecture[:1])
    best, doubtful = ([shot["id"] for shot in taught[key]] for key in ("best", "doubtful"))
    assert len(best) == len(doubtful) == 12
    assert set(others) <= set(best) <= {*lecture[1:], *others}
    assert not {*best, lecture[0]} & set(doubtful)
    after = room.change("x", best[:1], doubtful[:1])
    assert not {best[0], doubtful[0]} & {shot["id"] for shot in after["best"] + after["doubtful"]}
