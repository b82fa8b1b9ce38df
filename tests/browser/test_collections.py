import base64
import json
import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.numbered import number_in
from tests.browser.steps import assert_accessible, slowly_saved, until
from tests.commands import wait_for
from tests.cutting_room import numbers_of
from vire.settings import Settings
from vire.store.clips import ClipSource, StoredClip, add_clips
from vire.store.database import open_database

SHOWN = "#monitor video:not([hidden])"


class Selects:
    """A collection on the server, open in the page."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.id = self.call("POST", "/collections", name="Selects")["id"]
        self.path = f"/collections/{self.id}"
        self.rows = page.get_by_role("listbox", name="Clips").get_by_role("option")

    def call(self, method, path, **body):
        return self.server.api.request(method, path, json=body).raise_for_status().json()

    def open(self, *clips):
        """Each is a file's name, a start, an end and a note."""
        videos = {name: self.server.video(name)["id"] for name in {clip[0] for clip in clips}}
        wanted = [{"video": videos[v], "start": a, "end": b, "note": n} for v, a, b, n in clips]
        self.call("POST", f"{self.path}/clips", clips=wanted)
        self.page.goto(f"{self.server.url}/collections?id={self.id}")
        expect(self.rows.first).to_contain_text(clips[0][0])

    def stored(self, *fields):
        clips = self.server.get(f"{self.path}/clips")["clips"]
        return [tuple(clip[field] for field in fields) for clip in clips]

    def expect_stored(self, fields, *values):
        def is_stored():
            self.page.wait_for_timeout(20)
            return self.stored(*fields.split()) == list(values)

        wait_for(is_stored, 60)

    def expect_order(self, notes):
        self.expect_stored("note", *((note,) for note in notes))
        shown = """notes => notes === [...document.querySelectorAll(".clip")]
            .sort((a, b) => a.offsetTop - b.offsetTop)
            .map((row) => row.querySelector(".clip-remark")?.textContent).join("")"""
        until(self.page, shown, notes)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture
def selects(page, awkward_server):
    yield Selects(page, awkward_server)
    for collection in awkward_server.get("/collections")["collections"]:
        awkward_server.api.delete(f"/collections/{collection['id']}")


def frame_in_monitor(page):
    until(page, "s => (v => v.readyState >= 2 && !v.seeking)(document.querySelector(s))", SHOWN)
    address = page.locator(SHOWN).evaluate(
        """video => {
            const canvas = document.createElement("canvas");
            [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
            canvas.getContext("2d").drawImage(video, 0, 0);
            return canvas.toDataURL();
        }"""
    )
    png = np.frombuffer(base64.b64decode(address.partition(",")[2]), np.uint8)
    return number_in(cv2.imdecode(png, cv2.IMREAD_COLOR_RGB))


def expect_frame(page, frame):
    wait_for(lambda: frame_in_monitor(page) == frame, 60)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def test_collecting_asks_once_and_can_be_undone(page, awkward_server, selects):
    video = awkward_server.video("plain.mp4")
    page.goto(f"{awkward_server.url}/")

    def collect(start, ask=False):
        page.evaluate(
            """([clip, ask]) => import("/static/js/collections/collect.js")
                .then(({ collect }) => void collect([clip], { ask }))""",
            [{"video": video, "start": start, "end": start + 1}, ask],
        )

    toast, picker = page.locator("#toast"), page.get_by_role("dialog", name="Add 1 clip to")
    collect(0)
    picker.get_by_role("textbox").fill("sel")
    assert_accessible(page)
    selects.press("Enter")
    expect(toast).to_contain_text("Added 1 clip to Selects")
    collect(0)
    expect(toast).to_contain_text("Already in Selects")
    collect(2)
    selects.expect_stored("start", (0,), (2,))
    toast.get_by_role("button", name="Undo").click()
    selects.expect_stored("start", (0,))
    collect(3, ask=True)
    picker.get_by_role("textbox").fill("<b>B-roll")
    selects.press("Enter")
    expect(toast).to_contain_text("Added 1 clip to <b>B-roll")
    page.get_by_role("link", name="Collections").click()
    expect(selects.rows).to_contain_text(["00:00:03:00 – 00:00:04:00"])


def test_clips_are_reordered_removed_and_brought_back(page, selects):
    selects.open(*(("plain.mp4", n, n + 1, note) for n, note in enumerate("abcde")))
    expect(page.locator("#collection-total")).to_have_text("5 clips · 0:05")
    assert_accessible(page)
    with slowly_saved(page):
        selects.press("Alt+ArrowDown", "Alt+ArrowDown", "Shift+ArrowDown", "Alt+Shift+ArrowUp")
    selects.expect_order("adbce")
    box = page.locator("#clips").bounding_box()
    x, row = box["x"] + 200, selects.rows.first.bounding_box()["height"]
    drag(page, (x, box["y"] + 4.5 * row), (x, box["y"] + 1.1 * row))
    selects.expect_order("aedbc")
    page.mouse.click(x, box["y"] + 1.5 * row)
    selects.rows.filter(has=page.get_by_text("b", exact=True)).click(modifiers=["Control"])
    selects.press("Delete")
    selects.expect_order("adc")
    page.get_by_role("button", name="Undo").click()
    selects.expect_order("aedbc")
    selects.press("Control+z", "Control+z")
    selects.expect_order("bcade")


@pytest.mark.parametrize("name", ["plain.mp4", "broadcast.ts"])
def test_trimming_shows_the_frame_that_it_keeps(page, selects, name):
    selects.open((name, 2, 4, ""))
    expect_frame(page, 50)
    selects.press("ArrowRight", "ArrowRight", "i")
    expect_frame(page, 52)
    expect(page.locator("#clip-time")).to_have_text("00:00:02:02")
    selects.press("Shift+ArrowRight", "o")
    selects.expect_stored("start end", (52 / 25, 78 / 25))
    page.get_by_role("button", name="Out point a frame earlier").click()
    expect_frame(page, 76)
    field = page.get_by_role("textbox", name="Out", exact=True)
    for typed, label in (("410", "00:00:04:10"), ("-3", "00:00:04:07"), ("5.1", "00:00:05:01")):
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_value(label)
    expect_frame(page, 125)
    handle = page.get_by_role("slider", name="In point")
    box = page.locator("#clip-bar").bounding_box()
    y, per_frame = box["y"] + box["height"] / 2, (box["width"] - 20) / 150
    with slowly_saved(page):
        handle.press("ArrowLeft")
        expect_frame(page, 51)
        page.mouse.move(box["x"] + 5 + 51 * per_frame, y)
        page.mouse.down()
        page.mouse.move(box["x"] + 5 + 20 * per_frame, y, steps=4)
    selects.expect_stored("timecode_in timecode_out", ("00:00:02:01", "00:00:05:01"))
    expect(selects.rows).to_contain_text(["00:00:02:01 – 00:00:05:01"])
    page.mouse.up()
    selects.expect_stored("start", (20 / 25,))
    expect_frame(page, 20)


def test_a_time_that_cannot_be_is_refused_beside_its_field(page, selects, complaints):
    selects.open(("plain.mp4", 2, 4, ""))
    field = page.get_by_role("textbox", name="In", exact=True)
    for typed, cause in (
        ("soon", "Type a time"),
        ("+60", "must come before"),
        ("9:00", "runs from"),
    ):
        field.fill(typed)
        field.press("Enter")
        expect(page.locator("#clip-problem")).to_contain_text(cause)
        expect(field).to_have_value("00:00:02:00")
    assert "422" in complaints.pop()


def test_a_note_saves_itself_and_keeps_what_was_written_elsewhere(page, selects):
    selects.open(("plain.mp4", 0, 1, "a"), ("plain.mp4", 1, 2, "b"))
    selects.press("n", "End", "i", "Escape", "ArrowDown")
    selects.expect_stored("note", ("ai",), ("b",))
    note = page.get_by_role("textbox", name="Note")
    expect(note).to_have_value("b")
    page.wait_for_load_state("networkidle")
    selects.call("PATCH", f"{selects.path}/clips/{selects.stored('id')[1][0]}", note="theirs")
    with slowly_saved(page):
        note.fill("<i>mine")
    expect(note).to_have_value("theirs\n<i>mine")


def test_play_all_goes_through_every_kind_of_clip_and_stops_on_the_last_frame(page, selects):
    selects.open(
        ("plain.mp4", 1, 1.4, ""),
        ("photo.png", 0, 0.3, ""),
        ("room.wav", 2, 2.3, ""),
        ("master.mov", 3, 3.4, ""),
        ("late.webm", 4, 4.4, ""),
    )
    selects.press("Space")
    expect_frame(page, 34)
    expect(page.get_by_role("button", name="Play the clip")).to_be_visible()
    page.get_by_role("button", name="Play all").click()
    expect(selects.rows.filter(has_text="late.webm")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_role("button", name="Play the clip")).to_be_visible()
    expect_frame(page, 109)
    selects.press("Enter")
    expect(page).to_have_url(re.compile(r"play=\d+&at=4&until=4.4"))


def test_a_missing_clip_keeps_its_name_and_is_passed_over(page, selects, awkward_server):
    source = ClipSource(b"gone", "gone.mov", "video", 9, 16, 9, "25", "10:00:00:00", False)
    address = awkward_server.vire.environment["VIRE_DATABASE_URL"]
    selects.open(("plain.mp4", 1, 1.2, ""))
    with open_database(Settings(database_url=address)) as database, database.write() as connection:
        add_clips(connection, selects.id, [StoredClip(source, 1, 2)], selects.stored("id")[0][0])
    page.reload()
    expect(page.get_by_role("option", name="Missing")).to_contain_text("gone.mov10:00:01:00")
    expect(page.locator("#monitor")).to_contain_text("gone.mov is missing")
    assert_accessible(page)
    selects.press("p")
    expect(page.locator("#monitor")).not_to_contain_text("missing")
    expect_frame(page, 29)


def test_collections_are_made_renamed_deleted_and_brought_back(page, selects):
    selects.open(("plain.mp4", 0, 1, "kept"))
    side, name = (
        page.get_by_role("navigation", name="Collections"),
        page.locator("#collection-name"),
    )
    side.get_by_role("button", name="New").click()
    expect(name).to_be_focused()
    page.keyboard.type("Archive\n")
    expect(side.get_by_role("link")).to_have_text(["Archive0", "Selects1"])
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    page.go_back()
    expect(name).to_have_value("Selects")
    page.get_by_role("button", name="Delete the collection").click()
    expect(side.get_by_role("link")).to_have_text(["Archive0"])
    page.get_by_role("button", name="Undo").click()
    expect(selects.rows).to_contain_text(["kept"])


def test_a_long_collection_draws_only_what_is_in_sight(page, selects):
    selects.open(*(("plain.mp4", 0, 1, f"note {n}") for n in range(1, 10_001)))
    selects.press("End")
    expect(page.get_by_role("option", name="note 10000")).to_be_in_viewport()
    selects.press("Alt+Shift+ArrowUp")
    expect(page.get_by_role("option", name=re.compile(r"note 1 "))).to_be_in_viewport()
    assert selects.rows.count() < 40


def test_exports_are_downloaded_and_their_troubles_shown(page, selects, complaints, tmp_path):
    selects.open(("plain.mp4", 1, 1.2, "first"), ("broadcast.ts", 3, 3.2, ""))
    dialog = page.get_by_role("dialog", name="Export Selects")

    def exported(format):
        dialog.get_by_role("radio", name=re.compile(f"^{format}")).check()
        with page.expect_download() as download:
            dialog.get_by_role("button", name="Export").click()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        return file

    selects.press("e")
    dialog.get_by_label("Handles").fill("0.04")
    assert_accessible(page)
    listed = json.loads(exported("JSON").read_text())["clips"]
    assert [(clip["first_frame"], clip["last_frame"]) for clip in listed] == [(24, 30), (74, 80)]
    expect(dialog).to_be_hidden()
    selects.press("e")
    assert numbers_of(exported("One film")) == [*range(24, 31), *range(74, 81)]
    dialog.get_by_role("button", name="Remove Selects.mp4").click()
    dialog.get_by_role("combobox").select_option("50")
    assert exported("EDL").name == "Selects.edl"
    expect(dialog.get_by_role("alert")).to_contain_text("recounted at 50")

    hours = [{"video": selects.server.video("photo.png")["id"], "end": 3600}] * 23
    selects.call("POST", f"{selects.path}/clips", clips=hours)
    dialog.get_by_role("radio", name="One film").check()
    dialog.get_by_role("button", name="Export").click()
    expect(dialog.get_by_role("progressbar")).to_be_visible()
    dialog.get_by_role("button", name="Cancel Selects.mp4").click()
    expect(dialog.get_by_role("progressbar")).to_be_hidden()
    assert selects.server.get("/renders")["renders"] == []
    selects.call("POST", f"{selects.path}/clips", clips=hours)
    dialog.get_by_role("button", name="Export").click()
    expect(dialog.get_by_role("alert")).to_contain_text("At most 24 hours")
    assert "422" in complaints.pop()
