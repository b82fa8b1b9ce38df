import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, press, until
from tests.commands import Server, Vire, wait_for
from tests.footage import texture, write_video
from tests.played_study import PlayedStudy
from tests.sample_library import shots_of
from vire.store.database import Database


@pytest.fixture(scope="module")
def served(new_database, tmp_path_factory):
    folder, address = tmp_path_factory.mktemp("judged"), new_database()
    write_video(folder / "film.mp4", shots_of(*map(texture, range(4))))
    with Server(Vire(VIRE_DATABASE_URL=address), folder, "--stages=picture") as server:
        server.wait_until_indexed()
        database = Database(address)
        yield server, database
        database.engine.dispose()


@pytest.fixture
def server(served):
    return served[0]


@pytest.fixture
def study(served, server):
    """Under A, topic 1 has shots 1 and 2, and topic 2 none; under B, 3 and 1, and 4."""
    one, two, three, four = (shot["id"] for shot in server.shots("film.mp4"))
    questions = ["It was easy.", {"text": "More?", "kind": "text"}]
    study = PlayedStudy(
        served[1], topics=["A <b>boat</b>", "A dog"], participants=2, questionnaire=questions
    )
    study.play(1, {"1": ([one, two], 100), "2": ([four], 60)}, {"1": 5, "2": "<i>No</i>"})
    study.play(2, {"1": ([three, one], 200), "2": ([], 90)}, {"1": 2, "2": "Yes"})
    return study


def verdicts(server, study, topic):
    return [shot["relevant"] for shot in server.get(f"{study.path}/pool", topic=topic)["shots"]]


def test_judging_by_keyboard_with_undo_across_topics(page, server, study):
    page.goto(f"{server.url}/judging?study={study.id}")
    topic, state = page.locator("#judging-topic"), page.locator("#judging-state")
    expect(topic).to_have_text("1 A <b>boat</b>")
    first = server.get(f"{study.path}/pool", topic="1")["shots"][0]
    watch = """() => {
        const video = document.querySelector('#judging-video');
        window.times ??= [];
        if (!video.paused && video.readyState > 2) times.push(video.currentTime);
        return times.some((time, n) => time < times[n - 1]);
    }"""
    until(page, watch)
    assert first["start"] <= min(page.evaluate("times"))

    press(page, "r", "r", "u")
    expect(state).to_have_text("Shot 2 of 3: Not judged")
    expect(page.locator("#judging-count")).to_have_text("1 of 3 judged")
    assert_accessible(page)
    press(page, "n", "r")
    expect(topic).to_have_text("2 A dog")
    assert verdicts(server, study, "1") == [True, False, True]
    toast = page.locator("#toast")
    expect(toast).to_contain_text("Now topic 2")
    # It may have gone by now.
    box = toast.evaluate("toast => (toast.togglePopover(true), toast.getBoundingClientRect())")
    assert 0 < box["bottom"] < page.locator("#judging-no").bounding_box()["y"]
    press(page, "u")
    expect(state).to_have_text("Shot 3 of 3: Not judged")
    press(page, "n")
    expect(topic).to_have_text("2 A dog")
    press(page, "r")
    expect(page.locator("#judging-total")).to_have_text("0 to judge")
    wait_for(lambda: verdicts(server, study, "2") == [True])
    assert verdicts(server, study, "1") == [True, False, False]


def test_a_verdict_that_is_not_saved_is_not_shown_as_saved(page, server, study, complaints):
    page.goto(f"{server.url}/judging?study={study.id}")
    expect(page.locator("#judging-count")).to_have_text("0 of 3 judged")
    page.route("**/verdict", lambda route: route.abort())
    press(page, "r")
    expect(page.locator("#toast")).to_contain_text("A verdict was not saved")
    expect(page.locator("#judging-count")).to_have_text("0 of 3 judged")
    complaints[:] = [line for line in complaints if "ERR_FAILED" not in line]


def test_from_imported_qrels_to_the_report(page, server, study, tmp_path):
    film = server.video("film.mp4")["id"]
    verdict = {"topic": "1", "video": film, "time": 1, "relevant": False}
    server.api.put(f"{study.path}/verdict", json=verdict).raise_for_status()
    (tmp_path / "given").write_text("1 0 shotfilm_1 1\n2 0 shotfilm_4 1\n2 0 shot7_7 1\n")
    page.goto(f"{server.url}/judging?study={study.id}")
    expect(page.locator("#judging-count")).to_have_text("1 of 3 judged")
    page.set_input_files("#judging-file", tmp_path / "given")
    outcome = page.locator("#qrels-outcome")
    expect(outcome).to_contain_text("Not in the library: 1 judged shot, such as shot7_7")
    expect(outcome).to_contain_text("Your verdicts stand")
    page.get_by_role("button", name="Let the file overrule").click()
    expect(outcome).to_contain_text("The file now holds")
    press(page, "Escape")
    page.get_by_role("link", name="Report", exact=True).click()

    expect(page.get_by_role("note")).to_contain_text("Unjudged answers: 2.")
    # A scores 1 and 0, and B a half twice.
    expect(page.get_by_role("img", name="A: 0.500, B: 0.500", exact=True)).to_have_count(1)
    topics = page.get_by_role("region", name="By topic")
    heights = "bars => bars.map((bar) => bar.getBBox().height)"
    bars = topics.locator(".plot rect")
    whole, half, nothing, _ = bars.evaluate_all(heights)
    assert (whole, nothing < 2) == (2 * half, True)
    topics.get_by_role("radio", name="Time used").check()
    expect(bars).to_have_text(["1, A: 1:40", "1, B: 3:20", "2, A: 1:30", "2, B: 1:00"])
    expect(page.get_by_role("region", name="Questionnaire")).to_contain_text("3.50; 3.5")
    expect(page.locator(".report-quotes")).to_contain_text("<i>No</i>")
    topics.get_by_text("The numbers by topic").click()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
    with page.expect_download() as download:
        topics.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("topic,text,variant,")
