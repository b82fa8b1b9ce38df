import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    assert_accessible,
    hold_playback,
    picture_shown,
    press,
    results,
    search_for,
)
from tests.commands import wait_for
from tests.dres_mock import MARKUP, PASSWORD, MockDres


@pytest.fixture
def dres(sample_server):
    with MockDres() as mock:
        yield mock
        sample_server.api.delete("/dres/session")


def card_of(page, shot):
    return page.locator(f"#results [data-shot='{shot['id']}']")


def test_two_teammates_take_part(page, sample_server, dres):
    circle, square, triangle = sample_server.shots("shapes.mp4")
    search = "text=a+blue+square"
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    hold_playback(page)
    search_for(page, sample_server, search)
    card_of(page, circle).locator(".frame").focus()
    page.keyboard.press("s")
    page.wait_for_timeout(1200)
    assert len([url for url in asked if "/api/v1/dres" in url]) <= 2

    dres.start_task("KIS", ("shapes", 2000, 3999), name=MARKUP)
    page.get_by_role("button", name="DRES").click()
    panel, toast = page.get_by_role("dialog", name="DRES"), page.locator("#toast")
    panel.get_by_label("Address of DRES").fill(dres.url)
    panel.get_by_label("User name").fill("team")
    panel.get_by_label("Password").fill(PASSWORD)
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(panel.get_by_role("heading", level=3)).to_have_text(MARKUP)
    expect(page.locator("#dres-clock")).to_contain_text(":")
    page.keyboard.press("Escape")

    mate = page.context.new_page()
    search_for(mate, sample_server, search)
    expect(mate.get_by_role("button", name="DRES")).to_have_attribute("data-state", "running")

    card_of(page, circle).locator(".frame").focus()
    page.keyboard.press("s")
    expect(toast).to_contain_text("Wrong: shapes at 0:0")
    expect(card_of(mate, circle).locator(".dres-verdict")).to_have_text("Wrong")
    card_of(mate, circle).locator(".frame").focus()
    mate.keyboard.press("s")
    expect(mate.locator("#toast")).to_contain_text("Submitted already")

    card_of(page, square).locator(".frame").click()
    picture_shown(page)
    press(page, "ArrowRight", "ArrowRight", "s")
    expect(mate.locator("#toast")).to_contain_text("From a teammate. Correct: shapes at 0:02")
    assert len(dres.attempts) == 2
    assert 2080 <= dres.attempts[1]["start"] == dres.attempts[1]["end"] < 2120
    page.keyboard.press("Escape")
    expect(card_of(page, square).locator(".dres-verdict")).to_have_text("Correct")

    dres.start_task("AVS", ("shapes", 0, 6000), name="Shapes")
    expect(mate.locator(".frame .dres-verdict")).to_have_count(0)
    expect(mate.locator(".dres-button")).to_have_attribute("title", "Shapes")
    for shot in (triangle, circle):
        card_of(mate, shot).locator(".frame").click(modifiers=["Control"])
    mate.get_by_role("region", name="Selection").get_by_role("button", name="Submit").click()
    expect(mate.locator("#toast")).to_contain_text("1 correct · 1 held back. This video is solved")
    expect(card_of(page, square).locator(".dres-verdict")).to_have_text("Video solved")
    mate.close()

    page.keyboard.press("Shift+S")
    expect(panel.get_by_label("Typed answer")).to_be_focused()
    page.keyboard.type(f"{MARKUP}\n")
    rows = panel.get_by_role("listitem")
    expect(rows.first).to_have_text(f"Wrong“{MARKUP}”")
    assert_accessible(page)
    rows.get_by_role("button", name="Send anyway").click()
    expect(page.locator("#dres-tally")).to_have_text("2 correct · 1 wrong")
    page.keyboard.press("Escape")

    page.locator("#text").fill("a green triangle")
    page.keyboard.press("Enter")
    expect(results(page).first).to_have_attribute("data-shot", str(triangle["id"]))
    log = wait_for(
        lambda: [g for g in dres.logs["result"] if g["events"][0]["value"] == "a green triangle"]
    )[0]
    assert 4000 <= log["results"][0]["answer"]["start"] < 6000
    assert "videoPlayer" in [each["events"][0]["type"] for each in dres.logs["query"]]

    dres.start_task("KIS", ("shapes", 2000, 3999), name="On its page")
    page.goto(f"{sample_server.url}/video?id={sample_server.video('shapes.mp4')['id']}")
    expect(page.locator(".dres-button")).to_have_attribute("title", "On its page")
    page.locator(f"#video-shots [data-shot='{square['id']}'] .frame").press("s")
    expect(toast).to_contain_text("Correct: shapes")
    page.get_by_role("button", name="Export scenes").press("s")
    expect(page.get_by_label("Search this video")).to_be_focused()

    dres.sessions.clear()
    expect(toast).to_contain_text("session has expired")
    page.get_by_role("button", name="DRES").click()
    expect(panel.get_by_label("Password")).to_be_focused()
    assert not [url for url in asked if url.startswith(dres.url)]
