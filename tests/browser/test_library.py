"""The library's page, from an empty library on."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible
from tests.commands import Server, Vire
from tests.footage import write_video
from tests.sample_library import BLUE_SQUARE, GREEN_TRIANGLE, RED_CIRCLE, shots_of


@pytest.fixture
def server(database, tmp_path):
    (footage := tmp_path / "footage").mkdir()
    write_video(footage / "<b>circle.mp4", shots_of(RED_CIRCLE))
    write_video(footage / "shapes.mp4", shots_of(BLUE_SQUARE, GREEN_TRIANGLE))
    (footage / "broken.mp4").write_bytes(b"not a video" * 100)
    for file in footage.iterdir():
        os.utime(file, (1e9, 1e9))
    with Server(Vire(VIRE_ALLOWED_FOLDERS=tmp_path), "--stages=picture") as running:
        yield running


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def names(page):
    return page.locator("#videos-rows a.name")


def add_the_folder(page, tmp_path):
    button(page, "Add a folder").click()
    expect(button(page, str(tmp_path))).to_be_focused()
    page.get_by_role("textbox", name="Folder").fill("/somewhere/else")
    button(page, "Add this folder").click()
    expect(page.locator("#folder-problem")).to_contain_text("VIRE_ALLOWED_FOLDERS")
    assert_accessible(page)
    button(page, str(tmp_path)).press("Enter")
    expect(button(page, "footage")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#folder-files")).to_contain_text("3 files here")
    page.keyboard.press("Enter")


def follow_indexing(page, server):
    expect(page.locator("#indexing-summary")).to_have_text("Paused, with 3 videos to go")
    expect(page.locator("#status")).to_have_text("Paused: 3 to go")
    expect(page.locator("[data-stage=picture]")).to_contain_text("0 of 3")
    button(page, "Resume").click()
    expect(page.locator("#indexing-summary")).to_have_text("Up to date")
    expect(page.locator("[data-stage=picture]")).to_contain_text("2 of 3")
    expect(page.locator("#problems")).to_contain_text("Picture failed: FFmpeg cannot open it")
    assert_accessible(page)
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    button(page, "Retry broken.mp4").click()
    expect(page.locator("#problems")).to_be_hidden()
    assert server.get("/status")["pending"] == 1
    button(page, "Resume").click()
    page.get_by_role("link", name="broken.mp4").click()
    expect(page.locator("#video-notice")).to_contain_text("Failed: FFmpeg cannot open it")
    page.go_back()


def import_and_export(page):
    button(page, "Import catalogue").click()
    table = b"file,title\nshapes.mp4,Harbour\nlost.mp4,Nothing\n"
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": table}
    page.locator("#catalogue-form [type=file]").set_input_files(file)
    page.locator("#catalogue-form [type=submit]").click()
    expect(page.get_by_role("dialog", name="Updated 1 video")).to_contain_text("lost.mp4")
    page.keyboard.press("Escape")
    page.get_by_label("Find a video").fill("harbour")
    expect(names(page)).to_have_text(["shapes.mp4"])
    page.get_by_label("Find a video").fill("")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export catalogue").click()
    assert "Harbour" in download.value.path().read_text(encoding="utf-8")


def put_first_and_relocate(page, server, tmp_path):
    def choose(action):
        button(page, "Actions for footage").click()
        page.get_by_role("menuitem", name=action).click()

    choose("Index it first")
    expect(page.locator("#folder-list")).to_contain_text("ahead of the others")
    assert server.get("/indexing/first") == {"paths": [str(tmp_path / "footage")]}
    shots = server.shots("shapes.mp4")
    (tmp_path / "disk").mkdir()
    (tmp_path / "footage").rename(tmp_path / "disk" / "footage")
    expect(page.locator("#folder-list")).to_contain_text("Cannot be reached", timeout=60_000)
    choose("Point it at its new place…")
    expect(button(page, "disk").or_(button(page, str(tmp_path)))).to_be_focused()
    for place, cause in [("/", "VIRE_ALLOWED_FOLDERS"), (tmp_path, "does not hold the files")]:
        page.get_by_role("textbox", name="Folder").fill(f"{place}/.")
        button(page, "It is here").click()
        expect(page.locator("#folder-problem")).to_contain_text(cause)
    page.get_by_role("textbox", name="Folder").fill(str(tmp_path / "disk" / "footage"))
    button(page, "It is here").click()
    expect(page.get_by_text("files in the new place")).to_be_visible()
    expect(page.locator("#folder-list")).not_to_contain_text("Cannot be reached")
    choose("Index it in its turn")
    expect(page.locator("#folder-list")).not_to_contain_text("ahead of the others")
    assert server.shots("shapes.mp4") == shots


def remove_and_bring_back(page):
    button(page, "Length").click()
    expect(names(page)).to_have_text(["shapes.mp4", "<b>circle.mp4"])
    page.get_by_label("Find a video").press("ArrowDown")
    page.keyboard.press("Delete")
    expect(page.get_by_role("dialog", name="Remove shapes.mp4?")).to_contain_text("not touched")
    button(page, "Remove from the index").click()
    expect(names(page)).to_have_text(["<b>circle.mp4"])
    page.get_by_text("1 removed").click()
    button(page, "Bring back").click()
    expect(page.locator("#videos-rows")).to_contain_text("Harbour")


def remove_the_folder_above(page, server, tmp_path):
    server.api.post("/folders", json={"path": str(tmp_path)})
    button(page, f"Actions for {tmp_path.name}").click()
    page.get_by_role("menuitem", name="Remove from the index…").click()
    expect(page.locator("#removal-text")).to_contain_text("listed separately: footage.")
    button(page, "Remove from the index").click()


def test_a_library_from_empty_to_empty(page, server, tmp_path, complaints):
    server.api.post("/indexing/pause")
    page.goto(f"{server.url}/library")
    expect(button(page, "Add a folder")).to_be_focused()
    add_the_folder(page, tmp_path)
    follow_indexing(page, server)
    import_and_export(page)
    remove_and_bring_back(page)
    put_first_and_relocate(page, server, tmp_path)
    remove_the_folder_above(page, server, tmp_path)
    expect(page.get_by_role("heading", name="Add your footage")).to_be_visible()
    assert len(list((tmp_path / "disk" / "footage").iterdir())) == 3
    for status in ("403", "403", "422"):
        complaints.remove(next(line for line in complaints if status in line))


def test_files_are_left_out_by_patterns(page, server, tmp_path, complaints):
    server.api.post("/indexing/pause")
    page.goto(f"{server.url}/library")
    button(page, "Add a folder").click()
    expect(button(page, str(tmp_path))).to_be_focused()
    page.get_by_role("textbox", name="Folder").fill(str(tmp_path / "footage"))
    patterns = page.get_by_role("textbox", name="Leave out")
    patterns.fill("*.MP4 \n\n!shapes*")
    patterns.press("ArrowUp")
    expect(patterns).to_be_focused()
    button(page, "Add this folder").click()
    expect(page.locator("#folder-list")).to_contain_text("Leaves out *.MP4, !shapes*")
    expect(page.locator("#indexing-summary")).to_have_text("Paused, with 1 video to go")
    button(page, "Actions for footage").click()
    page.get_by_role("menuitem", name="Leave files out…").click()
    expect(patterns).to_have_value("*.MP4\n!shapes*")
    patterns.fill("!")
    button(page, "Save").click()
    expect(page.locator("#excluding .problem")).to_contain_text("'!' is not a valid")
    assert "422" in complaints.pop()
    assert_accessible(page)
    patterns.clear()
    button(page, "Save").click()
    expect(page.locator("#indexing-summary")).to_have_text("Paused, with 3 videos to go")


def test_twenty_thousand_videos_cost_only_the_rows_in_sight(page, sample_server):
    model, offsets = sample_server.video("shapes.mp4"), []

    def answer(route):
        offsets.append(first := int(route.request.url.partition("offset=")[2].partition("&")[0]))
        places = range(first, min(first + 100, 20_000))
        videos = [model | {"name": f"{n}.mp4"} for n in places]
        route.fulfill(json={"videos": videos, "total": 20_000})

    page.route("**/api/v1/videos?*", answer)
    page.goto(f"{sample_server.url}/library")
    expect(names(page).first).to_be_visible()
    names(page).first.press("End")
    last = page.get_by_role("link", name="19999.mp4")
    expect(last).to_be_focused()
    expect(last).to_be_in_viewport()
    assert names(page).count() < 40
    assert set(offsets) <= {0, 19_900, 20_000}
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="shapes.mp4")).to_be_visible()
    page.go_back()
    expect(last).to_be_in_viewport()
