import re

import pytest
from playwright.sync_api import expect

from tests.browser.numbered import RATE
from tests.browser.steps import (
    expect_in_the_middle,
    frame_shown,
    hold_playback,
    picture_shown,
    results,
    until,
)


def open_player(page, server, name, place=0, more=""):
    shot = server.shots(name)[place]
    page.goto(f"{server.url}/?play={shot['id']}{more}")
    return shot


def seek(page, seconds):
    page.get_by_role("slider", name="Position").fill(str(seconds))


@pytest.mark.parametrize(
    ("name", "converted"),
    [
        ("plain.mp4", False),
        ("late.mp4", True),
        ("after-sound.mp4", False),
        ("late.webm", False),
        ("phone.mp4", False),
        ("broadcast.ts", True),
        ("surround.mp4", True),
        ("master.mov", True),
    ],
)
def test_a_shot_opens_on_its_first_frame_and_seeks_exactly(page, awkward_server, name, converted):
    hold_playback(page)
    shot = open_player(page, awkward_server, name, place=1)
    assert frame_shown(page) == round(shot["start"] * RATE) == 50
    expect(page.get_by_text("Preview")).to_be_visible(visible=converted)
    for frame in (110, 13):
        seek(page, frame / RATE)
        assert frame_shown(page) == frame


def test_a_conversion_plays_to_the_end_and_then_from_the_start(page, awkward_server):
    open_player(page, awkward_server, "broadcast.ts", more="&at=5.4")
    until(page, "() => document.querySelector('#video').ended")
    assert frame_shown(page) == 149
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#elapsed")).to_have_text(re.compile("0:0[12]"))


def test_a_file_that_the_browser_fails_on_is_converted_after_all(page, awkward_server):
    hold_playback(page)
    page.route("**/playback", lambda route: route.fulfill(json={"type": "video/mp4"}))
    open_player(page, awkward_server, "master.mov", place=1)
    expect(page.get_by_text("Preview")).to_be_visible()
    assert frame_shown(page) == 50


@pytest.mark.parametrize(("name", "number"), [("photo.png", 78), ("scan.tiff", 77)])
def test_stills_are_shown(page, awkward_server, name, number):
    open_player(page, awkward_server, name)
    assert frame_shown(page, "#still") == number
    expect(page.get_by_role("slider", name="Position")).to_be_hidden()


def test_sound_without_a_picture_plays(page, awkward_server):
    open_player(page, awkward_server, "room.wav", more="&at=3")
    expect(page.locator("#elapsed")).to_have_text(re.compile("0:0[4-8]"))


def test_a_word_plays_from_its_moment_in_its_own_track(page, awkward_server):
    hold_playback(page)
    [hit, *_] = awkward_server.search(words="harbour")
    page.goto(f"{awkward_server.url}/?words=harbour")
    results(page).first.locator(".frame").click()
    assert frame_shown(page) == int((hit["play_from"] + 0.002) * RATE) >= 60
    expect(page.locator("#lines [aria-current]")).to_contain_text("the harbour & a < b")
    page.get_by_label("Transcript track").select_option(label="Subtitles: plain.de.srt")
    expect(page.locator("#lines")).to_contain_text("Der Hafen")
    for label, suffix in (("SRT", "srt"), ("WebVTT", "vtt"), ("Text", "txt")):
        with page.expect_download() as download:
            page.get_by_role("link", name=label, exact=True).click()
        assert download.value.suggested_filename == f"plain.{suffix}"
        assert "Der Hafen" in download.value.path().read_text(encoding="utf-8")


def test_a_speech_hit_plays_the_microphone_that_it_came_from(page, awkward_server):
    def heard_on_the_lapel(route):
        answer = route.fetch().json()
        answer["hits"][0]["match"] |= {"source": "speech", "track": "1.1"}
        route.fulfill(json=answer)

    page.route("**/search", heard_on_the_lapel)
    page.goto(f"{awkward_server.url}/?words=harbour")
    page.evaluate("""() => {
        const context = new AudioContext();
        const analyser = new AnalyserNode(context, { fftSize: 4096 });
        context.createMediaElementSource(document.querySelector("#video")).connect(analyser);
        window.hears = (pitch) => {
            const levels = new Uint8Array(analyser.frequencyBinCount);
            analyser.getByteFrequencyData(levels);
            return levels[Math.round((pitch * 4096) / context.sampleRate)] > 150;
        };
    }""")
    results(page).first.locator(".frame").click()
    until(page, "() => hears(900) && !hears(700) && !hears(300)")
    expect(page.get_by_label("Microphone")).to_have_value("1.1")
    page.get_by_label("Microphone").select_option(label="Track 1")
    until(page, "() => hears(300) && !hears(900)")


def test_the_transcript_follows_and_seeks_and_browsing_goes_on_from_there(page, sample_server):
    written = {"start": 1, "end": 2, "text": "EXIT", "source": "screen-text", "track": ""}
    page.route("**/*source=screen-text", lambda route: route.fulfill(json={"segments": [written]}))
    open_player(page, sample_server, "shapes.mp4", more="&at=3.9")
    expect(page.locator("#lines [aria-current]")).to_contain_text("painting boats & a < b")
    page.locator("#video").evaluate("video => video.pause()")
    page.get_by_role("button", name="Welcome to the lighthouse").click()
    expect(page.get_by_text("Shot 1 of 3")).to_be_visible()
    assert picture_shown(page)[90, 160, 0] > 200
    page.get_by_label("Transcript track").select_option(label="Text on screen")
    expect(page.locator("#lines")).to_have_text("0:01EXIT")
    page.get_by_role("slider", name="Position").press("Shift+ArrowRight")
    expect(page.get_by_text("Shot 3 of 3")).to_be_visible()
    page.get_by_role("button", name="Browse from here").click()
    expect_in_the_middle(page, sample_server.shots("shapes.mp4")[2]["id"])
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_what_cannot_be_played_says_why(page, awkward_server, complaints):
    open_player(page, awkward_server, "plain.mp4", more="&track=5")
    expect(page.get_by_role("alert")).to_contain_text("it has no sound track 5")
    assert "422" in complaints.pop()
