"""One video's page: its timeline, shots, transcript and fields."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, hold_playback, until
from tests.commands import Server, Vire
from tests.recordings import hiss, write_sound
from tests.sample_library import write_sample_folder


@pytest.fixture(scope="module")
def server(new_database, tmp_path_factory):
    folder = write_sample_folder(tmp_path_factory.mktemp("own"))
    for name in ("textures.mp4", "old.avi"):
        (folder / name).unlink()
    write_sound(folder / "room.wav", np.tile(hiss(16_000 * 8), (2, 1)))
    with Server(Vire(VIRE_DATABASE_URL=new_database()), folder, "--stages=picture") as running:
        running.wait_until_indexed()
        yield running


def open_video(page, server, name="shapes.mp4"):
    hold_playback(page)
    page.goto(f"{server.url}/video?id={server.video(name)['id']}")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    return page.get_by_role("slider", name="Position on the timeline")


def lines(page):
    return page.locator("#video-lines .line")


def click_timeline(timeline, share):
    timeline.click(position={"x": share * timeline.bounding_box()["width"], "y": 70})


def test_the_timeline_shows_the_shots_zooms_and_plays_from_a_click(page, server):
    timeline, shots = open_video(page, server), server.shots("shapes.mp4")
    expect(page.locator("#lane-names")).to_contain_text("ScenesShotsTranscript")
    expect(page.locator("#video-shots .card")).to_have_count(3)
    yellow_in_the_middle = """() => {
        const canvas = document.querySelector("#lanes-canvas");
        const [red, , blue] = canvas.getContext("2d").getImageData(canvas.width / 2, 52, 1, 1).data;
        return red > 200 && blue < 120;
    }"""
    until(page, yellow_in_the_middle)
    assert_accessible(page)
    click_timeline(timeline, 0.75)
    expect(page).to_have_url(re.compile(rf"play={shots[2]['id']}&at=4\.[45]"))
    page.keyboard.press("Escape")
    expect(page.locator("#video-shots [aria-current]")).to_contain_text("Shot 3")

    timeline.press("+")  # around 4.5 s, so that 2.25 s to 5.25 s is in sight
    click_timeline(timeline, 0.1)
    expect(page).to_have_url(re.compile(rf"play={shots[1]['id']}&at=2\.5"))
    page.keyboard.press("Escape")
    timeline.press("ArrowRight")
    expect(timeline).to_have_attribute("aria-valuetext", "0:04")


def test_a_card_opens_the_page_at_its_shot(page, server):
    shots = server.shots("shapes.mp4")
    page.goto(f"{server.url}/browse?shot={shots[2]['id']}")
    page.locator(f".card[data-shot='{shots[2]['id']}'] a.name:visible").first.click()
    expect(page.locator("#video-shots [aria-current]")).to_contain_text("Shot 3")
    expect(page.locator("#lanes-canvas")).to_have_attribute("aria-valuetext", "0:04")
    page.get_by_role("link", name="Shot 2").click()
    expect(page.locator("#video-shots [aria-current]")).to_contain_text("Shot 2")


def test_a_line_is_corrected_in_place_and_the_transcript_replaced(page, server):
    open_video(page, server)
    lines(page).first.press("e")
    page.get_by_label("Line at 0:00").fill("Welcome to the <windmill>.")
    page.keyboard.press("Enter")
    expect(lines(page).first).to_contain_text("Welcome to the <windmill>.")
    expect(lines(page).first).to_be_focused()
    assert server.search(words="windmill")[0]["start"] == 0

    def replace_with(text):
        file = {"name": "new.srt", "mimeType": "text/plain", "buffer": text}
        page.locator("#video-transcript-file").set_input_files(file)

    def choose(item):
        page.get_by_label("Download or replace the transcript").click()
        page.get_by_role("menuitem", name=item).click()

    replace_with(b"1\n00:00:02,100 --> 00:00:03,000\nQuite another story\n")
    expect(lines(page)).to_have_text(["0:02Quite another story"])
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(lines(page)).to_have_count(2)
    with page.expect_download() as download:
        choose("Download as text")
    assert download.value.path().read_text().startswith("Welcome to the <windmill>.")
    choose("Bring back the original")
    expect(lines(page).first).to_contain_text("lighthouse")
    expect(page.locator("#video-edited")).to_be_hidden()


def test_fields_are_edited_and_a_bad_date_is_named(page, server, complaints):
    open_video(page, server)
    source, date = page.locator("#video-date-source"), page.get_by_role("textbox", name="Recorded")
    expect(source).to_contain_text("the file last changed")
    date.fill("some day")
    date.press("Enter")
    expect(page.locator("#video-field-problem")).to_contain_text("some day")
    complaints.remove(next(line for line in complaints if "422" in line))
    date.fill("1971-08-03 12:30:00+02:00")
    date.press("Enter")
    expect(source).to_have_text("As given in the catalogue")
    page.get_by_label("Name of a new field").fill("Rights")
    page.get_by_label("Its value").fill("Our own")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Rights")).to_have_value("Our own")
    entry = server.video("shapes.mp4")["catalogue"]
    assert entry["fields"] == {"rights": "Our own"}
    assert entry["recorded"]["date"] == "1971-08-03T12:30:00+02:00"


def test_searching_within_the_video_and_exporting_its_scenes(page, server):
    open_video(page, server)
    page.get_by_label("Search this video").fill("a green triangle")
    page.keyboard.press("Enter")
    expect(page.locator("#video-shots .card").first).to_contain_text("Shot 3")
    expect(page.locator("#lane-names")).to_contain_text("Matches")
    page.go_back()
    expect(page.locator("#video-shots .card").first).to_contain_text("Shot 1")
    page.get_by_role("button", name="Export scenes").click()
    expect(page.get_by_role("dialog", name="Export the scenes of shapes.mp4")).to_be_visible()


def test_stills_sound_and_a_video_that_is_gone(page, server, complaints):
    expect(open_video(page, server, "circle.png")).to_be_hidden()
    expect(page.locator("#video-shots .card img")).to_be_visible()
    assert_accessible(page)
    expect(open_video(page, server, "room.wav")).to_be_visible()
    expect(page.get_by_role("button", name="Add a subtitle file")).to_be_visible()
    page.goto(f"{server.url}/video?id=999")
    expect(page.get_by_role("alert")).to_contain_text("There is no video 999.")
    complaints[:] = [line for line in complaints if "404" not in line]


def test_five_thousand_shots_cost_only_the_cards_in_sight(page, server):
    video, (shot, *_) = server.video("shapes.mp4"), server.shots("shapes.mp4")
    shots = [
        shot | {"id": 10_000 + n, "start": 2 * n, "end": 2 * n + 2, "scene": n // 12}
        for n in range(5000)
    ]
    path = f"**/api/v1/videos/{video['id']}"
    page.route(path, lambda route: route.fulfill(json=video | {"duration": 10_000}))
    page.route(f"{path}/shots", lambda route: route.fulfill(json={"video": video, "shots": shots}))
    timeline = open_video(page, server)
    for _ in range(20):
        timeline.press("Shift+ArrowRight")
    expect(page.locator("#video-shots [aria-current]")).to_contain_text("Shot 241")
    page.locator("#video-shots").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    expect(page.get_by_role("link", name="Shot 5000")).to_be_in_viewport()
    assert page.locator("#video-shots .card").count() < 100
