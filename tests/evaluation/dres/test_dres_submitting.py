import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.commands import wait_for
from vire.evaluation.dres import tasks, wire
from vire.store.dres_submissions import Answer, add_submissions, move


def instant(item, milliseconds):
    return {"mediaItemName": item, "start": milliseconds, "end": milliseconds}


def test_shots_frames_stills_and_texts_go_one_by_one_in_order(me, mate, dres):
    verdicts = me.verdicts(7, {"video": 1, "time": 1001 / 300}, 9, " Ää <b> ", 2)
    assert verdicts == ["wrong", "wrong", "wrong", "wrong", "correct"]
    assert dres.attempts == [
        instant("dive.1", 1500),
        instant("00042", 3337),
        {"mediaItemName": "photo"},
        {"text": "Ää <b>"},
        instant("00042", 5500),
    ]
    seen = mate.state()
    assert [seen["submissions"][-1][key] for key in ("video", "time", "state")] == [
        1,
        5.5,
        "correct",
    ]
    assert mate.state(known=seen["revision"])["submissions"] is None
    me.submit(3)
    assert len(mate.state(known=seen["revision"])["submissions"]) == 6


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (99, 404),
        ({"video": 9, "time": 1}, 404),
        ({"video": 1, "time": 25}, 422),
        ({"video": 1}, 422),
        ({"shot": 1, "text": "a"}, 422),
        (" ", 422),
        ("a\0", 422),
    ],
)
def test_one_bad_answer_stops_them_all(me, answer, status):
    assert me.queue(1, answer).status_code == status
    assert me.state()["submissions"] == []


def test_item_names_follow_the_settings(me, dres):
    me.api.patch("/videos/2/catalogue", json={"external_id": "MVK-7"}).raise_for_status()
    try:
        me.submit(7, 1)
        me.call("PATCH", "/settings", item_names="file_stem")
        me.call("PATCH", "/settings", collection="MVK")
        me.submit(8)
    finally:
        me.api.patch("/videos/2/catalogue", json={"external_id": None})
    assert [each["mediaItemName"] for each in dres.attempts] == ["MVK-7", "00042", "dive.1"]
    assert [each.get("mediaItemCollectionName") for each in dres.attempts] == [None, None, "MVK"]


def test_whole_items_have_no_times_in_tasks_of_that_type(me, dres):
    dres.start_task("Find the video", ("00042",), name="Task 2")
    me.see("Task 2")
    me.call("PATCH", "/rules", whole_item=True)
    assert me.verdicts(1, 2) == ["correct"]
    for name, kind, whole in (("Task 3", "KIS", False), ("Task 4", "Find the video", True)):
        dres.start_task(kind, name=name)
        assert me.see(name)["rules"]["whole_item"] is whole


def test_a_duplicate_is_never_sent_even_by_two_servers_at_once(me, mate, dres):
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda who: who.queue(1, 3, 1, "a").json(), (me, mate)))
    assert sorted((len(r["queued"]), len(r["repeats"])) for r in replies) == [(0, 3), (3, 0)]
    me.settled()
    assert [each["state"] for each in mate.queue(1).json()["repeats"]] == ["wrong"]
    assert len(dres.attempts) == 3
    dres.start_task("KIS", ("00042", 0, 4000))
    wait_for(lambda: not me.state()["submissions"], 30)
    assert me.verdicts(1) == ["correct"]


def test_another_frame_of_a_wrong_shot_is_held_back(me, dres):
    wrong, held = me.submit({"video": 1, "time": 4.2}, {"video": 1, "time": 6})
    assert (wrong["state"], held["state"], len(dres.attempts)) == ("wrong", "held", 1)
    assert me.resend(held) == "correct"


def test_a_solved_video_is_held_back_in_ad_hoc_tasks(me, dres):
    dres.start_task("Ad-hoc search", ("00042", 4000, 24000), name="Task 2")
    assert me.see("Task 2")["rules"]["ad_hoc"]
    submitted = me.submit(1, 2, 3, 7)
    assert [each["state"] for each in submitted] == ["wrong", "correct", "held", "wrong"]
    assert "solved" in submitted[2]["message"]
    assert me.resend(submitted[2]) == "correct"
    me.call("PATCH", "/rules", ad_hoc=False)
    assert me.verdicts(4) == ["correct"]


def test_202_waits_for_the_judges(me, dres):
    dres.judged = True
    assert me.verdicts(2) == ["awaiting"]


def test_412_is_explained_and_can_be_sent_again(me, dres):
    dres.rejection = "Submission rate exceeded."
    (rejected,) = me.submit(2)
    assert (rejected["state"], rejected["message"]) == ("rejected", dres.rejection)
    dres.rejection = None
    assert me.verdicts(2) == ["correct"]


def test_500_as_the_task_ends_is_not_retried(me, dres, footage):
    def end_just_after_a_look():
        tasks.watch_task(footage, at_once=True)
        dres.running = False

    dres.before_judging = end_just_after_a_look
    first, *rest = me.submit(1, 2, 3)
    assert (first["state"], "500" in first["message"]) == ("failed", True)
    assert [(s["state"], s["message"]) for s in rest] == [("failed", "No task is running.")] * 2
    assert me.queue(4).status_code == 422
    assert len(dres.attempts) == 1


def test_a_timeout_followed_by_412_has_counted(me, dres, monkeypatch):
    monkeypatch.setattr(wire, "PATIENCE", 1)
    dres.before_replying = lambda: len(dres.attempts) == 1 and time.sleep(1.5)
    assert me.verdicts(2) == ["counted"]
    assert (len(dres.attempts), len(dres.counted)) == (2, 1)


def test_two_lost_replies_leave_it_to_the_user(me, dres):
    dres.before_replying = lambda: 1 / 0
    (unsure,) = me.submit(2)
    assert (unsure["state"], len(dres.attempts)) == ("unsure", 2)
    assert me.queue(2).json()["queued"] == []
    dres.before_replying = lambda: None
    assert me.resend(unsure) == "counted"


def test_a_teammate_cancels_the_rest_of_a_queue(me, mate, dres):
    gate = threading.Event()
    dres.before_replying = gate.wait
    ids = me.queue(1, 2, 3).json()["queued"]
    wait_for(lambda: dres.attempts, 30)
    assert (
        mate.call("POST", "/submissions/cancel", submissions=ids).json()["submissions"] == ids[1:]
    )
    gate.set()
    assert [each["state"] for each in me.settled()] == ["wrong", "cancelled", "cancelled"]
    assert len(dres.attempts) == 1


def test_what_a_stopped_server_left_is_finished_but_only_in_its_own_task(me, mate, dres, footage):
    key = me.see()["key"]
    dres.counted.append({"text": "cut off"})
    with footage.write() as connection:
        add_submissions(connection, "an earlier task", [Answer(text="late")], False)
        ids = add_submissions(connection, key, [Answer(text="cut off"), Answer(text="next")], False)
        move(connection, ids[:1], ["queued"], "sending")
    assert [each["state"] for each in mate.settled()] == ["counted", "wrong"]
    assert dres.attempts == [{"text": "cut off"}, {"text": "next"}]


def test_logs_follow_without_being_waited_for(me, dres):
    gate = threading.Event()
    dres.before_logging = gate.wait
    filters = {"folder": "/private", "faces": 1}
    query = {"text": "a reef", "filters": filters, "then": [{"examples": [{"shot": 1}]}]}
    assert me.call("POST", "/logs", query=query, shots=[7, 99, 2]).status_code == 204
    me.call("POST", "/logs", query=query | {"offset": 60}, shots=[9])
    assert me.verdicts(2) == ["correct"]
    gate.set()
    wait_for(lambda: len(dres.logs["result"]) == 2, 30)
    (asked,), (first, further) = dres.logs["query"], dres.logs["result"]
    assert [each["category"] for each in asked["events"]] == ["TEXT", "FILTER", "IMAGE"]
    assert asked["events"][0]["value"] == "a reef"
    assert abs(asked["timestamp"] / 1000 - time.time()) < 120
    assert "private" not in str(dres.logs)
    assert first["results"] == [
        {"answer": instant("dive.1", 1500), "rank": 1},
        {"answer": instant("00042", 5500), "rank": 3},
    ]
    assert further["results"] == [{"answer": {"mediaItemName": "photo"}, "rank": 61}]


def test_no_logs_go_while_switched_off_or_between_tasks(me, dres):
    def log(value):
        me.call("POST", "/logs", events=[{"category": "OTHER", "type": "note", "value": value}])
        me.app.state.dres.logger.start().join()

    log("wanted")
    me.call("PATCH", "/settings", send_logs=False)
    log("switched off")
    me.call("PATCH", "/settings", send_logs=True)
    dres.running = False
    me.see(status="ENDED")
    log("between tasks")
    assert [each["events"][0]["value"] for each in dres.logs["query"]] == ["wanted"]
