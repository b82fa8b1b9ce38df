"""What an editor does in the player, and over thumbnails."""

import re
from fractions import Fraction

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.numbered import RATE, number_in, numbered, write_long, write_numbered
from tests.browser.steps import (
    assert_accessible,
    frame_shown,
    hold_playback,
    press,
    results,
    until,
    wait_beside,
)
from tests.browser.test_player import open_player, seek
from tests.commands import Server, Vire
from vire.analysis.timecode import Timecodes

UNEVEN = np.cumsum([0, *[1, 1, 3, 1, 2] * 16]).tolist()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editing")
    write_numbered(folder / "plain.mp4", timecode="10:00:00:00", tracks=[(0, 6, [440])])
    write_numbered(folder / "reordered.avi", tracks=[(0, 6, [440])], sound="ac3")
    write_numbered(folder / "uneven.mkv", ticks=UNEVEN)
    write_numbered(folder / "uneven.mov", "prores", ticks=UNEVEN, pixels="yuv422p10le")
    write_numbered(folder / "phone.mp4", size=(180, 320), turn=1)
    write_numbered(folder / "unplugged.mp4", seconds=1)
    write_long(folder / "long.ts", minutes=1)
    return folder


@pytest.fixture(scope="module")
def server(new_database, folder):
    vire = Vire(VIRE_DATABASE_URL=new_database())
    vire("index", folder, "--stages=picture")
    with Server(vire, "--stages=picture") as server:
        yield server


def paused_at(page, server, name, more):
    """Opens the player, and keeps it from starting."""
    page.add_init_script("""{
        const { play } = HTMLMediaElement.prototype;
        HTMLMediaElement.prototype.play = async () => void (HTMLMediaElement.prototype.play = play);
    }""")
    open_player(page, server, name, more=more)
    expect(page.get_by_text(re.compile(r"Shot \d+ of"))).to_be_visible()
    return frame_shown(page)


def expect_frame(page, number):
    for _ in range(300):
        if (shown := frame_shown(page)) == number:
            return
        page.wait_for_timeout(50)
    assert shown == number


@pytest.mark.parametrize("name", ["plain.mp4", "reordered.avi", "uneven.mkv", "uneven.mov"])
def test_steps_are_single_frames_either_way(page, server, name):
    first = paused_at(page, server, name, "&at=2.05")
    assert first == (32 if name.startswith("uneven") else 51)
    for step in (1, 2, 3):
        press(page, "ArrowLeft")
        expect_frame(page, first - step)
    press(page, *["ArrowRight"] * 30)
    expect_frame(page, first + 27)
    page.get_by_role("button", name="Previous frame").click()
    expect_frame(page, first + 26)


def test_cuts_and_the_source_timecode(page, server):
    paused_at(page, server, "plain.mp4", "&at=2.51")
    timecode = page.locator("#player-timecode")
    expect(timecode).to_have_text("10:00:02:12")
    for key, frame in (("ArrowUp", 50), ("ArrowUp", 0), ("ArrowDown", 50), ("ArrowDown", 100)):
        press(page, key)
        expect_frame(page, frame)
    press(page, "Space")
    expect(timecode).not_to_have_text("10:00:04:00")
    press(page, "k", "ArrowLeft", "ArrowUp", "ArrowLeft")
    expect(timecode).to_have_text(re.compile("10:00:0[13]:24"))
    assert frame_shown(page) in (49, 99)
    page.get_by_role("link", name="plain.mp4").click()
    expect(page).to_have_url(f"{server.url}/video?id={server.video('plain.mp4')['id']}")


def test_a_jump_voids_the_steps_that_still_wait_for_the_frames_times(page, server):
    held = []
    page.route("**/frame-times*", lambda route: held.append(route))
    paused_at(page, server, "plain.mp4", "&at=2.51")
    press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight")
    expect_frame(page, 100)
    page.route("**/frame-times*", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect_frame(page, 101)


def test_a_piece_that_comes_before_the_one_sought_does_not_stand_in_for_it(page, server):
    held = []
    page.route(re.compile("/pieces/[01]$"), lambda route: held.append(route))
    paused_at(page, server, "reordered.avi", "&at=2.05")
    wait_beside(page, lambda: held)
    seek(page, 0.81)
    for number in (1, 0):
        wait_beside(page, lambda: held, 300)
        assert held[0].request.url.endswith(f"/pieces/{number}")
        held.pop().continue_()
    expect_frame(page, 20)


def test_the_page_writes_timecode_as_the_server_does(page, server):
    random = np.random.default_rng(7)
    cases = [
        (rate, start, float(frame / Fraction(rate)))
        for rate in ("25/2", "24000/1001", "25", "30000/1001", "60000/1001", "120")
        for start in (None, "01:00:00:00", "23:59:00;04", "junk")
        for frame in [1799, 1800, 17982, *random.integers(0, 400_000, 20).tolist()]
    ]
    page.goto(server.url)
    written = page.evaluate(
        """async cases => {
            const root = document.querySelector("script[type=module]").src;
            const { timecodeAt } = await import(new URL("player/timecode.js", root));
            return cases.map(([frame_rate, timecode, t]) => timecodeAt({frame_rate, timecode}, t));
        }""",
        [list(case) for case in cases],
    )
    assert written == [Timecodes.starting_at(s, Fraction(rate)).at(t) for rate, s, t in cases]


@pytest.mark.parametrize("name", ["plain.mp4", "reordered.avi"])
def test_playing_stops_on_the_last_frame_before_until_and_can_go_on(page, server, name):
    open_player(page, server, name, more="&at=1.6&until=2.2")
    until(page, "() => (v => v.paused && v.currentTime > 2)(document.querySelector('#video'))")
    expect_frame(page, 54)
    press(page, "Space")
    until(page, "() => document.querySelector('#video').currentTime > 2.5")


def test_j_k_l_and_the_speed_menu(page, server):
    paused_at(page, server, "long.ts", "&at=8")
    video = page.locator("#video")
    press(page, "l", "l", "l")
    expect(video).to_have_js_property("playbackRate", 4)
    until(page, "() => document.querySelector('#video').currentTime > 9")
    press(page, "j", "j", "j", "j", "j")
    expect(page.locator("#shuttle")).to_have_text("◀ 8×")
    expect(page.locator("#shuttle")).to_be_hidden()
    expect_frame(page, 0)
    page.get_by_label("Speed").select_option("0.5")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(video).to_have_js_property("playbackRate", 0.5)
    press(page, "k")
    expect(video).to_have_js_property("paused", True)


def test_only_the_pieces_near_the_playhead_are_asked_for_and_held(page, server):
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"/pieces/(\d+)", request.url)))
    assert paused_at(page, server, "long.ts", "&at=45") == 25
    until(page, "() => document.querySelector('#video').buffered.end(0) > 54.9")
    seek(page, 46)
    expect_frame(page, 50)
    assert asked[0] == "45"
    assert len(asked) == len(set(asked)) <= 12
    seek(page, 3)
    expect_frame(page, 75)
    until(
        page,
        "() => (b => b.length === 1 && b.end(0) < 15)(document.querySelector('#video').buffered)",
    )
    seek(page, 59.96)
    expect_frame(page, 99)


def test_a_marked_range_or_else_the_shot_is_collected(page, server):
    made = server.api.post("/collections", json={"name": "Selects"}).json()
    page.add_init_script(f"localStorage.setItem('collection', {made['id']})")
    paused_at(page, server, "plain.mp4", "&at=2.4")
    press(page, "i", "ArrowRight", "ArrowRight", "o")
    expect(page.locator("#marked")).to_have_text("00:00:00:03")
    assert_accessible(page)
    for keys in (["c"], ["x", "c"], ["o", "c"]):
        with page.expect_response(lambda r: r.url.endswith("/clips") and r.status == 201):
            press(page, *keys)
    clips = server.get(f"/collections/{made['id']}/clips")["clips"]
    frames = [(round(clip["start"] * RATE), round(clip["end"] * RATE)) for clip in clips]
    assert frames == [(60, 63), (50, 100), (50, 63)]


def searched_with(page, server, action):
    """The picture of the upload that an action searches with."""
    with page.expect_response("**/uploads/frame") as answer:
        action()
    added = answer.value.json()
    expect(page).to_have_url(re.compile(added["id"]))
    expect(results(page).first).to_be_visible()
    jpeg = server.api.get(server.url + added["thumbnail"]).content
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)


def test_searching_with_the_frame_on_show(page, server):
    shown = paused_at(page, server, "uneven.mov", "&at=2.15")
    assert number_in(searched_with(page, server, lambda: press(page, "f"))) == shown


def test_searching_with_a_region_that_is_dragged_on_portrait_video(page, server):
    paused_at(page, server, "phone.mp4", "&at=1")
    stage = page.locator("#stage").bounding_box()
    middle, top, height = stage["x"] + stage["width"] / 2, stage["y"], stage["height"]
    page.mouse.move(middle, top + height * 0.75)
    page.mouse.down()
    page.mouse.move(stage["x"] + 5, top + height * 0.25, steps=3)
    page.mouse.up()
    expect(page.locator("#video")).to_have_js_property("paused", True)
    assert_accessible(page)
    seen = searched_with(page, server, lambda: press(page, "Enter"))
    assert seen.shape[:2] == pytest.approx((160, 90), abs=2)
    expected = cv2.resize(numbered(25, (180, 320))[80:240, :90], seen.shape[1::-1])
    assert cv2.absdiff(seen, expected).mean() < 8


def test_a_region_can_be_chosen_by_keyboard(page, server):
    paused_at(page, server, "plain.mp4", "&at=1")
    press(page, "r", "Escape")
    expect(page.get_by_role("button", name="Search with region")).to_be_hidden()
    with page.expect_request("**/uploads/frame") as asked:
        press(page, "r", "ArrowLeft", "Shift+ArrowDown", "Enter")
    body = asked.value.post_data_json
    assert body["time"] == 1
    assert body["region"] == pytest.approx({"x": 0.28, "y": 0.3, "width": 0.4, "height": 0.42})


def card_of(page, server, name, place):
    shot = server.shots(name)[place]["id"]
    page.goto(f"{server.url}/browse?shot={shot}")
    frame = page.locator(f"#timeline [data-shot='{shot}'] .frame")
    expect(page.locator("#board .card:not(#timeline *)[data-shot]").first).to_be_visible()
    return frame


def test_the_pointer_scrubs_through_a_thumbnail_and_a_click_plays_from_its_start(page, server):
    hold_playback(page)
    frame = card_of(page, server, "phone.mp4", 1)
    box = frame.bounding_box()
    for share, number in ((0.05, 52), (0.55, 77), (0.95, 97)):
        frame.hover(position={"x": share * box["width"], "y": box["height"] * 0.6})
        pixels = frame.locator("canvas").evaluate(
            "c => [...c.getContext('2d').getImageData(0, 0, 180, 320).data]"
        )
        assert abs(number_in(np.reshape(pixels, (320, 180, 4))) - number) <= 3
    expect(frame.locator("canvas")).to_have_css("object-fit", "contain")
    frame.click()
    assert frame_shown(page) == 50
    expect(page.locator("canvas.scrub")).to_have_count(0)


def test_a_pointer_that_sweeps_over_cards_asks_only_where_it_rests(page, server):
    asked = []
    page.on("request", lambda request: "/preview?" in request.url and asked.append(request.url))
    frame = card_of(page, server, "plain.mp4", 1)
    swept = page.locator(".card .frame").evaluate_all(
        """frames => frames.map(frame => ["pointerenter", "pointerleave"]
            .map(type => frame.dispatchEvent(new PointerEvent(type)))).length"""
    )
    frame.hover()
    expect(frame.locator("canvas")).to_be_visible()
    assert swept > 10
    assert len(asked) == 1


def test_a_file_that_has_gone_keeps_its_thumbnail(page, server, folder):
    frame = card_of(page, server, "unplugged.mp4", 0)
    away = (folder / "unplugged.mp4").rename(folder.parent / "unplugged.mp4")
    with page.expect_response("**/preview*") as answer:
        frame.hover()
    away.rename(folder / "unplugged.mp4")
    assert answer.value.status == 204
    expect(frame.locator("canvas")).to_have_count(0)
