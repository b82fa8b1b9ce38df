"""Writing topics, the manual form, and what a viewer is spared."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    asked_by,
    assert_accessible,
    press,
    results,
    search_for,
    slowly_saved,
    until,
)
from tests.sample_library import BLUE_SQUARE

TOPICS = b"id;text;images;clips\r\n7;A blue square, please;Square.png|lost.jpg;SHAPES.mp4 2-4\r\n"


@pytest.fixture
def server(sample_server):
    yield sample_server
    for each in sample_server.get("/topic-sets")["sets"]:
        sample_server.api.delete(f"/topic-sets/{each['id']}").raise_for_status()


def file_of(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_topics_are_imported_with_their_files_and_fill_the_manual_form(page, server):
    page.goto(f"{server.url}/topics")
    page.get_by_role("button", name="Import a file").click()
    page.get_by_label("Topic file").set_input_files(file_of("Mine.csv", TOPICS))
    png = cv2.imencode(".png", BLUE_SQUARE[..., ::-1])[1].tobytes()
    page.get_by_label("Example files").set_input_files(file_of("SQUARE.PNG", png))
    page.locator("#topic-importer").get_by_role("button", name="Import").click()
    expect(page.locator("#set-missing-names")).to_have_text(re.compile(r"missing: lost\.jpg$"))
    assert_accessible(page)
    page.get_by_role("button", name="Look at SHAPES.mp4").click()
    until(page, "() => document.querySelector('#topic-viewer video')?.duration > 1.9")
    press(page, "Escape", "1")

    page.get_by_role("button", name="Topic", exact=True).click()
    chooser = page.locator("#topic-bar-topic")
    image, clip = asked_by(page, lambda: chooser.select_option("7"))["examples"]
    assert ("upload" in image, clip["shot"]) == (True, server.shots("shapes.mp4")[1]["id"])
    motion = page.locator("#examples").get_by_label("Motion")
    expect(motion.first).to_be_disabled()
    chosen = asked_by(page, motion.last.check)["examples"]
    assert ["motion" in example["features"] for example in chosen] == [False, True]
    words = page.locator("#topic-bar").get_by_role("button")
    for word, text in (("square", "square"), ("blue", "square blue"), ("square", "blue")):
        assert asked_by(page, words.filter(has_text=word).click)["text"] == text
    assert_accessible(page)
    expect(page.locator("#topic-bar-clock")).not_to_have_text("0:00")
    page.reload()
    expect(page.locator("#topic-bar-clock")).to_have_text(re.compile(r"^(?!0:00)\d:\d\d"))
    expect(words.filter(has_text="blue")).to_have_attribute("aria-pressed", "true")


def test_a_topic_is_written_and_takes_shots_from_a_search(page, server):
    search_for(page, server, "text=a+red+circle&fold=off")
    expect(page.get_by_role("button", name="Topic", exact=True)).to_be_hidden()
    page.goto(f"{server.url}/topics")
    page.get_by_role("button", name="Write topics").click()
    description = page.locator("#topic-rows").get_by_label("Description")
    expect(description).to_be_visible()
    with slowly_saved(page):
        description.fill("Circles")
    path = f"/topic-sets/{server.get('/topic-sets')['sets'][0]['id']}"
    assert server.get(path)["topics"][0]["text"] == "Circles"
    with slowly_saved(page):
        page.locator("#topic-rows").get_by_label("Id").fill("101")
        press(page, "Tab")
        page.once("dialog", lambda question: question.dismiss())
        with page.expect_event("dialog", lambda question: question.type == "beforeunload"):
            page.close(run_before_unload=True)
    search_for(page, server, "text=a+red+circle&fold=off")
    expect(page.get_by_role("button", name="Topic", exact=True)).to_be_visible()
    dialog = page.locator("#topic-adder")
    for place, use in enumerate(["As examples", "As the clip to be found"]):
        results(page).nth(place).locator(".frame").press("T")
        dialog.locator("[name=topic]").select_option("101")
        dialog.get_by_label(use).check()
        dialog.get_by_role("button", name="Add", exact=True).click()
        expect(dialog).to_be_hidden()
    first, second = (int(results(page).nth(n).get_attribute("data-shot")) for n in range(2))
    [topic] = server.get(path)["topics"]
    assert (topic["id"], topic["text"]) == ("101", "Circles")
    assert (topic["examples"][0]["shot"], topic["target"]["shot"]) == (first, second)

    page.get_by_role("button", name="Show", exact=True).click()
    for left in (1, 0):
        page.locator("#topic-rows").get_by_role("button", name="Remove").first.click()
        expect(page.locator("#topic-rows img")).to_have_count(left)
    page.get_by_role("button", name="Delete the set").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("heading", name="No topics yet")).to_be_visible()


def test_a_viewer_is_offered_nothing_that_changes_the_library(page, server):
    made = server.api.post("/access/tokens", json={"name": "Ada"}).raise_for_status().json()
    try:
        page.set_extra_http_headers({"Authorization": f"Bearer {made['token']}"})
        search_for(page, server, "text=a+red+circle")
        results(page).first.locator(".frame").press(".")
        offered = page.get_by_role("menuitem").all_inner_texts()
        assert any("Export" in item for item in offered)
        assert not [item for item in offered if re.search("collection|Teach|path|topic", item)]
        press(page, "Escape", "c", "t", "4", "3")
        expect(page.get_by_role("heading", name="All concepts")).to_be_visible()
        expect(page.get_by_role("button", name=re.compile("concept|Import"))).to_have_count(0)
        page.goto(f"{server.url}/video?id={server.video('shapes.mp4')['id']}")
        page.locator("#video-lines .line").first.press("e")
        expect(page.locator("#video-view textarea")).not_to_have_count(0)
        expect(page.locator("#video-view textarea:read-write")).to_have_count(0)
        press(page, "?")
        expect(page.locator("#keys")).to_contain_text("Export")
        expect(page.locator("#keys")).not_to_contain_text(re.compile("Teach|Correct|Add a folder"))
    finally:
        server.api.delete("/access/tokens/Ada").raise_for_status()
