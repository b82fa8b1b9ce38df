import pytest
from sqlalchemy import delete

from vire.store.tables.index import videos


def test_the_pool_is_the_same_whoever_found_what_in_whatever_order(bench):
    def responses(first, second):
        bench.start()
        bench.play(1, {"1": (first, 60), "2": ([], 9)})
        bench.play(2, {"1": (second, 300), "2": ([], 9)})
        return bench.get("/pool", topic="1").content, bench.get("/judging").content

    everything = list(range(1, 13))
    alone = responses(everything, [])
    assert responses([], everything[::-1]) == alone
    assert responses([12, 3, 7, 1, 2, 4], [3, 5, 6, 7, 8, 9, 10, 11, 12]) == alone
    assert sorted(bench.pool("1")) == everything
    assert list(bench.pool("1")) not in (everything, everything[::-1])


def test_parts_of_a_long_take_are_judged_and_counted_once(bench):
    bench.start()
    bench.play(1, {"1": ([40, 1, 39], 60)})
    (take,) = [s for s in bench.get("/pool", topic="1").json()["shots"] if s["start"]]
    assert (take["start"], take["play_from"], take["end"]) == (148, 152, 160)
    bench.judge("1", 38, True)
    assert bench.pool("1") == {1: None, 38: True}
    (attempt,) = bench.report()["attempts"]
    assert (attempt["answers"], attempt["hits_10"], attempt["ap"]) == (2, 1, 1)
    assert bench.counts()["repeated"] == 1


def test_an_import_accounts_for_every_line_and_is_harmless_twice(bench):
    bench.start(topics=[{"id": id, "text": "A boat"} for id in ("661", "662")])
    bench.play(1, {"661": ([1, 2, 3], 60)})
    qrels = """1661 0 shotv1_1 1 1
        1661 0 shotv1_2 1 0
        1661 0 shotv1_3 2 -1
        1661 0 shot00008_16 2 2
        1661 0 shotv1_99 2 0
        1675 0 shotv1_1 1 1
    """
    for _ in range(2):
        assert bench.send(qrels).json() == {
            "lines": 6,
            "imported": 4,
            "unjudged_lines": 1,
            "unmatched_lines": 1,
            "unmatched_topics": ["1675"],
            "topics_without_lines": ["662"],
            "unplaced": 2,
            "unplaced_relevant": 1,
            "unplaced_examples": ["shot00008_16", "shotv1_99"],
            "disagreements": 0,
        }
        assert bench.get("/qrels").text == (
            "661 0 shot00008_16 2\n661 0 shotv1_1 1\n661 0 shotv1_2 0\n661 0 shotv1_99 0\n"
        )
    assert bench.pool("661") == {1: True, 2: False, 3: None}
    assert bench.report()["attempts"][0]["ap"] == 1 / 2
    assert bench.counts()["unplaced"] == 1


def test_a_persons_verdict_lies_over_the_qrels_until_withdrawn_or_overruled(bench):
    bench.start()
    bench.play(1, {"1": ([1, 2, 3], 60)})
    for number in (1, 2, 3):
        bench.judge("1", number, True)
    qrels = "1 0 shotv1_1 0\n1 0 shotv1_2 0\n1 0 shotv1_3 1\n"
    assert bench.send(qrels).json()["disagreements"] == 2
    assert bench.pool("1") == {1: True, 2: True, 3: True}
    assert bench.judge("1", 1, None).json() == {"relevant": False, "source": "qrels"}
    assert bench.send(qrels, overrule=True).json()["disagreements"] == 1
    assert bench.pool("1") == {1: False, 2: False, 3: True}
    assert bench.send("9 0 shotv1_2 1\n", replace=True).status_code == 422
    assert bench.pool("1") == {1: False, 2: False, 3: True}
    bench.send("1 0 shotv1_2 1\n", replace=True)
    assert bench.pool("1") == {1: None, 2: True, 3: True}
    bench.ask("DELETE", "/qrels")
    assert bench.pool("1") == {1: None, 2: None, 3: True}


def test_figures_outlast_cutting_the_video_anew_and_its_removal(bench):
    bench.start()
    bench.play(1, {"1": ([5, 3, 8, 4], 60)})
    bench.send("1 0 shotv1_3 1\n1 0 shotv1_5 0\n")
    bench.judge("1", 4, True)
    bench.ask("POST", "/end")
    before = bench.report()
    assert before["attempts"][0]["ap"] == (1 / 2 + 2 / 4) / 2

    bench.cut([n // 2 for n in range(40)])
    assert bench.report() == before
    # The take that holds the unjudged answer now has the name of one that was judged.
    assert bench.judge("1", 8, False).json()["relevant"] is False
    assert bench.pool("1") == {3: True, 4: True, 5: False, 7: False}
    assert "1 0 shotv1_4 1\n1 0 shotv1_4.2 0\n" in bench.get("/qrels").text

    with bench.database.write() as connection:
        connection.execute(delete(videos))
    assert bench.report()["attempts"][0]["ap"] == before["attempts"][0]["ap"]
    assert bench.get("/pool", topic="1").json()["missing"] == 4


@pytest.mark.parametrize(
    ("qrels", "cause"),
    [
        ("", "not qrels"),
        ("1 Q0 shotv1_1 1 0.5 run\n", "not qrels"),
        ("1 0 shotv1_1 1\n1 0 shotv1_2 yes\n", "line 2"),
        ("301 0 shotv1_1 1\n", "(301) are not the study's (1, 2)"),
        ("1 0 shotv1_1 1\n1 0 shotv1_2 99999999999\n", "shotv1_2"),
        (f"1 0 shotv1_1 1\n1 0 {'x' * 5000} 1\n", "not a shot id"),
    ],
    ids=["empty", "a run", "a word", "other topics", "huge grade", "huge id"],
)
def test_a_bad_file_is_refused_whole(bench, qrels, cause):
    bench.start()
    refusal = bench.send(qrels)
    assert refusal.status_code == 422
    assert cause in refusal.json()["detail"]
    assert bench.get("/qrels").text == ""


def test_what_cannot_be_judged_is_refused(bench):
    bench.start(practice=["A cat"])
    assert bench.judge("p1", 1, True).status_code == 404
    assert bench.judge("1", 41, True).status_code == 404
    assert bench.ask("GET", "/runs/variant-A-9").status_code == 404
    draft = bench.api.post("/studies", json={"name": "Draft", "topics": ["A cat"]}).json()["id"]
    for path in ("judging", "report", "qrels"):
        assert "not been started" in bench.api.get(f"/studies/{draft}/{path}").json()["detail"]
        assert bench.api.get(f"/studies/99/{path}").status_code == 404
