import json

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, results, shots_in, slowly_saved
from tests.commands import Server, Vire, wait_for
from tests.footage import texture, write_video
from tests.recordings import RATE, hiss, write_sound
from tests.sample_library import BLUE_SQUARE, GREEN_TRIANGLE, RED_CIRCLE, shape, shots_of

WHITE = (255, 255, 255)


def save(path, image):
    cv2.imwrite(str(path), image[..., ::-1])
    return path


def beeps(pitch):
    time = np.arange(2 * RATE) / RATE
    return (0.3 * np.sin(2 * np.pi * pitch * time) * (time % 0.25 < 0.12)).astype(np.float32)


@pytest.fixture(scope="module")
def school(new_database, tmp_path_factory):
    folder = tmp_path_factory.mktemp("school")
    write_video(folder / "shapes.mp4", shots_of(RED_CIRCLE, BLUE_SQUARE, GREEN_TRIANGLE))
    write_video(folder / "textures.mp4", shots_of(*map(texture, range(6))))
    save(folder / "orange.png", shape("circle", (230, 120, 10), WHITE))
    for n in range(3):
        write_sound(folder / f"beeps{n}.wav", beeps(900 + 40 * n) + hiss(2 * RATE, 0.002, n))
        write_sound(folder / f"hiss{n}.wav", hiss(2 * RATE, seed=n))
    vire = Vire(VIRE_DATABASE_URL=new_database())
    with Server(vire, folder, "--stages=picture,sound") as server:
        server.wait_until_indexed()
        yield server


@pytest.fixture
def logo(tmp_path):
    return save(tmp_path / "logo.png", shape("circle", (200, 30, 40), WHITE))


def first_shot(school, name):
    return school.shots(name)[0]["id"]


def teach_with(page, card):
    card.locator(".frame").press("t")
    dialog = page.get_by_role("dialog", name="Teach a concept")
    expect(dialog.get_by_label("Name")).to_be_focused()
    return dialog


def under_review(page, shot):
    return page.locator(f".concept-review [data-shot='{shot}']")


def expect_counts(page, text):
    expect(page.locator("#concept-counts")).to_have_text(text)


def test_teaching_a_logo_and_searching_by_it(page, school, logo):
    red, orange = first_shot(school, "shapes.mp4"), first_shot(school, "orange.png")
    page.goto(f"{school.url}/concepts")
    page.get_by_role("button", name="New concept").click()
    dialog = page.get_by_role("dialog", name="Teach a concept")
    dialog.get_by_label("Name").fill("Our <b>logo")
    dialog.get_by_label("Images or clips").set_input_files(logo)
    assert_accessible(page)
    dialog.get_by_role("button", name="Teach").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Our <b>logo")
    assert shots_in(page.locator("#concept-best .card"))[:2] == [red, orange]
    assert_accessible(page)

    with slowly_saved(page):
        under_review(page, orange).get_by_role("button", name="Reject").click()
    expect_counts(page, "1 example · 1 counter-example")
    expect(under_review(page, orange)).to_have_count(0)
    under_review(page, red).locator(".frame").press("y")
    expect_counts(page, "2 examples · 1 counter-example")
    page.locator("#concept-examples .card").last.get_by_role("button", name="Withdraw").click()
    expect_counts(page, "1 example · 1 counter-example")
    page.get_by_role("button", name="Undo").click()
    expect_counts(page, "2 examples · 1 counter-example")
    page.keyboard.press("Control+z")
    expect_counts(page, "1 example · 1 counter-example")

    settings = page.locator("#concept-settings")
    settings.get_by_label("Name").fill("Badge")
    settings.get_by_label("Name").press("Enter")
    expect(page).to_have_url(f"{school.url}/concepts?name=badge")
    page.get_by_role("link", name="Search by it").click()
    expect(results(page).first).to_have_attribute("data-shot", str(red))
    page.go_back()
    settings.get_by_label("Method").select_option("propagation-sum")
    settings.get_by_label("Motion").uncheck()
    wait_for(lambda: school.get("/concepts/badge")["features"] == ["colour", "edges", "meaning"])


def test_teaching_a_sound_and_listening_to_it(page, school):
    one, other, third = (first_shot(school, f"beeps{n}.wav") for n in range(3))
    page.goto(f"{school.url}/browse?shot={one}")
    teach_with(page, page.locator(f"#timeline [data-shot='{one}']"))
    page.keyboard.type("Beeps\n")
    expect(page.locator("#concept-reason")).to_contain_text("Heard, because")
    assert set(shots_in(page.locator("#concept-best .card"))) == {other, third}
    under_review(page, other).get_by_role("button", name="Listen").click()
    expect(page.locator("#player-name")).to_have_text("beeps1.wav")
    page.keyboard.press("y")
    expect_counts(page, "2 examples · 0 counter-examples")

    dialog = teach_with(page, under_review(page, first_shot(school, "hiss0.wav")))
    dialog.get_by_role("combobox").select_option("beeps")
    dialog.get_by_label("Counter-examples").check()
    dialog.get_by_role("button", name="Teach").click()
    expect_counts(page, "2 examples · 1 counter-example")


def test_exporting_deleting_and_importing(page, school, complaints, tmp_path):
    body = {"name": "Wedge", "description": "a green triangle"}
    school.api.post("/concepts", json=body).raise_for_status()
    page.goto(f"{school.url}/concepts?name=wedge")
    triangle = school.shots("shapes.mp4")[2]["id"]
    expect(page.locator("#concept-best .card").first).to_have_attribute("data-shot", str(triangle))
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("All concepts")
    assert school.api.get("/concepts/wedge").status_code == 404
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wedge")

    page.get_by_role("button", name="Import").click()
    dialog = page.get_by_role("dialog", name="Import a concept")
    dialog.get_by_label("Exported file").set_input_files(file)
    dialog.get_by_role("button", name="Import").click()
    expect(dialog.get_by_role("alert")).to_contain_text("already")
    assert "422" in complaints.pop()
    dialog.get_by_label("Name", exact=True).fill("Wedge 2")
    dialog.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wedge 2")
    page.get_by_role("link", name="All concepts").click()
    expect(page.get_by_role("link", name="Search by Wedge 2")).to_be_visible()
    assert_accessible(page)
    page.locator("#concept-filter").fill("car truck")
    page.locator("#concept-groups").get_by_role("link").click()
    expect(page).to_have_url(f"{school.url}/?concepts=car-truck-bus")


def test_the_commands_ask_the_running_server(school, logo):
    vire, red = school.vire, first_shot(school, "shapes.mp4")
    taught = vire.json("concepts", "teach", "Dot", "-e", logo, "-d", "a red circle")
    assert taught["best"][0]["id"] == red
    assert school.api.get(school.url + taught["thumbnail"]).content.startswith(b"\xff\xd8")
    assert vire.json("concepts", "teach", "dot", "-e", logo)["example_count"] == 1
    assert vire("concepts", "rename", "dot", "Red dot").stdout == "Renamed it to red-dot.\n"
    assert 'red-dot: seen, "a red circle", 1 example' in vire("concepts", "list").stdout
    assert "shapes.mp4" in vire("concepts", "show", "Red dot").stdout
    assert vire.json("search", "--concept=red-dot")["hits"][0]["shot"] == red
    assert json.loads(vire("concepts", "export", "red-dot").stdout)["name"] == "Red dot"
    assert vire.json("concepts", "delete", "red-dot") == {"deleted": "red-dot"}
    assert "no taught concept" in vire("concepts", "show", "red-dot", status=1).stderr
    assert "neither a file" in vire("concepts", "teach", "x", "-e", "no.png", status=1).stderr
