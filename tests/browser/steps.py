"""What several browser tests do and look at."""

import base64
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.numbered import number_in
from tests.commands import wait_for

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
MAY_LEAVE = "() => dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def assert_accessible(page):
    """axe-core finds nothing serious or critical in what is on show."""
    # The page's policy refuses an added script tag, but not what the debugger evaluates.
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    found = page.evaluate("() => axe.run({ preload: false, resultTypes: ['violations'] })")
    grave = [
        f"{rule['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not grave, "\n".join(grave)


def until(page, condition, argument=None):
    """Waits for a JavaScript function to be true. `wait_for_function` would need eval."""
    for _ in range(1200):
        if page.evaluate(condition, argument):
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"never true: {condition}")


def wait_beside(page, condition, milliseconds=20):
    """Routes and listeners run only while the test is inside a call to the page."""
    wait_for(lambda: page.wait_for_timeout(milliseconds) or condition())


@contextmanager
def slowly_saved(page):
    """The server gets the changes made here only afterwards, and until then the tab holds on."""
    held = []
    until(page, MAY_LEAVE)
    page.route(
        "**/api/v1/**",
        lambda route: route.fallback() if route.request.method == "GET" else held.append(route),
    )
    yield
    assert not page.evaluate(MAY_LEAVE)
    wait_beside(page, lambda: held)
    assert not page.evaluate(MAY_LEAVE)
    page.route("**/api/v1/**", lambda route: route.continue_())
    for route in held:
        route.continue_()
    until(page, MAY_LEAVE)
    page.unroute_all(behavior="wait")


def results(page):
    return page.locator("#results [data-shot]")


def shots_in(cards):
    return cards.evaluate_all("cards => cards.map(card => Number(card.dataset.shot))")


def asked_by(page, action):
    """The query that an action sends, once its answer is on show."""

    def is_new(response):
        """The list before may still be fetching its further pages."""
        is_search = response.url.endswith("/api/v1/search")
        return is_search and not response.request.post_data_json["offset"]

    with page.expect_response(is_new) as answer:
        action()
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")
    return answer.value.request.post_data_json


def search_for(page, server, address):
    """Opens a search, and returns what the page asked."""
    return asked_by(page, lambda: page.goto(f"{server.url}/?{address}"))


def expect_answer(page, server, query):
    """The page lists what a script gets for the query, and that is not nothing."""
    hits = server.search(**query)
    assert hits
    shots = [step["shot"] for hit in hits for step in hit["steps"] or [hit]]
    expect(results(page)).to_have_count(len(shots))
    assert shots_in(results(page)) == shots
    return hits


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def focused_shot(page):
    return page.evaluate("() => Number(document.activeElement.closest('.card')?.dataset.shot)")


def act_on(card, action):
    """Presses one of the buttons that a card shows under the pointer."""
    card.hover()
    card.get_by_role("button", name=action).click()


def expect_in_the_middle(page, shot):
    """Or as near it as the video's ends let it lie."""
    card = page.locator("#timeline [aria-current=true] .card")
    expect(card).to_have_attribute("data-shot", str(shot))
    until(
        page,
        """() => {
            const { x, width } = document.querySelector("#timeline [aria-current=true]")
                .getBoundingClientRect();
            const { clientWidth, scrollLeft, scrollWidth } = document.querySelector("#board");
            const off = x + width / 2 - clientWidth / 2;
            const room = off < 0 ? scrollLeft : scrollWidth - clientWidth - scrollLeft;
            return Math.abs(off) < 2 || (room < 2 && x > -2 && x + width < clientWidth + 2);
        }""",
    )


def hold_playback(page):
    """As when the browser refuses to start by itself: the player stays on its first frame."""
    page.add_init_script("HTMLMediaElement.prototype.play = () => Promise.reject(new Error())")


def picture_shown(page, selector="#video"):
    until(
        page,
        """selector => {
            const shown = document.querySelector(selector);
            const ready = shown.naturalWidth || (shown.readyState >= 2 && !shown.seeking);
            return ready && document.querySelector("#stage").ariaBusy === "false";
        }""",
        selector,
    )
    address = page.locator(selector).evaluate(
        """shown => {
            const canvas = document.createElement("canvas");
            canvas.width = shown.videoWidth ?? shown.naturalWidth;
            canvas.height = shown.videoHeight ?? shown.naturalHeight;
            canvas.getContext("2d").drawImage(shown, 0, 0);
            return canvas.toDataURL();
        }"""
    )
    png = np.frombuffer(base64.b64decode(address.partition(",")[2]), np.uint8)
    return cv2.imdecode(png, cv2.IMREAD_COLOR_RGB)


def frame_shown(page, selector="#video"):
    return number_in(picture_shown(page, selector))


def clipboard(page):
    expect(page.get_by_role("status")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")
