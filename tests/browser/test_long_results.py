import pytest
from playwright.sync_api import expect

from tests.browser.steps import asked_by, focused_shot, press, results, search_for, shots_in, until

TOTAL = 1500
FIRST = 1_000_000


@pytest.fixture
def long_list(page, sample_server):
    """Answers every search with copies of one real hit, some with words. Lists the offsets."""
    [real] = sample_server.search(text="a circle", limit=1)
    offsets = []

    def answer(route):
        query = route.request.post_data_json
        offsets.append(query["offset"])
        seen = query.get("filters", {}).get("seen", [])
        shots = [shot for shot in range(FIRST, FIRST + TOTAL) if shot not in seen]
        hits = [
            real | {"shot": shot, "transcript": "Words. " * 30 * (shot % 17 == 0)}
            for shot in shots[query["offset"] :][: query["limit"]]
        ]
        route.fulfill(json={"hits": hits, "total": len(shots), "notice": None})

    page.route("**/v1/search", answer)
    search_for(page, sample_server, "text=anything")
    return offsets


def go_down_to(page, number):
    results(page).first.locator(".frame").focus()
    until(
        page,
        """shot => {
            const event = new KeyboardEvent("keydown", { key: "End", bubbles: true });
            document.activeElement.dispatchEvent(event);
            return document.activeElement.closest(".card").dataset.shot >= shot;
        }""",
        FIRST + number,
    )


def focus_and_its_height(page):
    expect(page.locator("#results .frame:focus")).to_be_in_viewport()
    return focused_shot(page), page.locator(".frame:focus").bounding_box()["y"]


def test_scrolling_reaches_every_hit_once_with_few_cards(page, long_list):
    go_down_to(page, TOTAL - 1)
    assert long_list == [0, *range(60, TOTAL, 120)]
    expect(page.locator("#list-end")).to_be_empty()
    drawn = shots_in(results(page))
    assert len(drawn) < 100
    assert drawn == list(range(drawn[0], FIRST + TOTAL))
    boxes = results(page).evaluate_all("all => all.map(card => card.getBoundingClientRect())")
    assert all(
        above["bottom"] <= below["top"] for above, below in zip(boxes, boxes[6:], strict=False)
    )
    press(page, "Home", *["ArrowDown"] * 12)
    assert focus_and_its_height(page)[0] == FIRST + 72


def test_back_a_reload_and_hiding_keep_the_place(page, long_list):
    go_down_to(page, 200)
    press(page, "PageUp", "PageUp", "ArrowLeft")
    place = focus_and_its_height(page)
    press(page, "2")
    expect(results(page).first).to_be_hidden()
    page.go_back()
    assert focus_and_its_height(page) == place

    page.get_by_role("searchbox").fill("something else")
    page.locator(f"[data-shot='{place[0]}'] .frame").focus()
    asked_by(page, lambda: press(page, "f"))
    assert focused_shot(page) == FIRST
    page.go_back()
    assert focus_and_its_height(page) == place
    asked_by(page, page.reload)
    assert focus_and_its_height(page) == place

    asked_by(page, lambda: press(page, "h"))
    assert focus_and_its_height(page) == (place[0] + 1, place[1])
    seen = asked_by(page, lambda: press(page, "H"))["filters"]["seen"]
    assert set(range(FIRST, place[0])) < set(seen)
    assert focus_and_its_height(page)[0] == max(seen) + 1


def test_a_page_that_fails_is_asked_for_again(page, long_list, complaints):
    page.route("**/v1/search", lambda route: route.abort(), times=1)
    results(page).first.locator(".frame").press("End")
    page.locator("#list-end").get_by_role("button", name="Try again").click()
    go_down_to(page, 100)
    assert "ERR_FAILED" in complaints.pop()
