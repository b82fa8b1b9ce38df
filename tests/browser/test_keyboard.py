import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    asked_by,
    assert_accessible,
    expect_in_the_middle,
    focused_shot,
    press,
    results,
    search_for,
    shots_in,
    wait_beside,
)


def selected(page):
    return shots_in(page.locator(".card.selected"))


def test_from_the_box_to_a_result_its_player_and_its_neighbours(page, sample_server):
    search_for(page, sample_server, "text=a+circle&fold=off")
    listed, second = shots_in(results(page)), results(page).nth(1).locator(".frame")
    press(page, "ArrowDown", "ArrowRight")
    expect(second).to_have_css("outline-style", "solid")
    press(page, "Space")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Escape")
    expect(page).not_to_have_url(re.compile("play="))
    expect(second).to_be_focused()
    press(page, "b")
    expect_in_the_middle(page, listed[1])
    page.go_back()
    expect(second).to_be_focused()
    press(page, "ArrowDown", "ArrowLeft", "ArrowLeft")
    assert focused_shot(page) == listed[5]
    similar = asked_by(page, lambda: press(page, "f"))
    assert ([each["shot"] for each in similar["examples"]], similar.get("text")) == (
        [listed[5]],
        None,
    )
    video = sample_server.get(f"/shots/{focused_shot(page)}")["video"]["id"]
    assert asked_by(page, lambda: press(page, "V"))["filters"] == {"videos": [video]}
    press(page, "/")
    expect(page.get_by_role("searchbox")).to_be_focused()


@pytest.mark.parametrize("text", ["a circle", '"no such phrase"'])
def test_the_down_arrow_is_heeded_while_results_are_awaited(page, sample_server, text):
    held, finds = [], text == "a circle"
    page.route("**/api/v1/search", lambda route: held.append(route))
    page.goto(sample_server.url)
    page.get_by_role("searchbox").fill(text)
    press(page, "Enter", "ArrowDown")
    expect(page.locator("#results")).to_be_focused()
    wait_beside(page, lambda: held)
    held[0].continue_() if finds else held[0].fulfill(json={"hits": [], "total": 0})
    first = results(page).first.locator(".frame")
    expect(first if finds else page.get_by_role("searchbox")).to_be_focused()


def test_one_a_range_or_all_are_selected(page, sample_server):
    search_for(page, sample_server, "text=a+circle&fold=off")
    listed = shots_in(results(page))
    press(
        page,
        "ArrowDown",
        "x",
        "ArrowRight",
        "ArrowRight",
        "x",
        "Shift+ArrowDown",
        "Shift+ArrowLeft",
    )
    assert selected(page) == [listed[0], *listed[2:8]]
    expect(page.get_by_label("Selection")).to_contain_text("7 selected")
    press(page, "Control+a")
    assert selected(page) == listed
    press(page, "Escape")
    expect(page.get_by_label("Selection")).to_be_hidden()
    results(page).nth(4).locator(".frame").click(modifiers=["Control"])
    results(page).nth(2).locator(".frame").click(modifiers=["Shift"])
    assert selected(page) == listed[2:5]


def test_the_bar_acts_on_the_selection(page, sample_server):
    search_for(page, sample_server, "text=a+circle&fold=off")
    bar = page.get_by_label("Selection")

    def select_two():
        results(page).first.locator(".frame").focus()
        press(page, "Shift+ArrowRight")
        return selected(page)

    select_two()
    for button, title in (("Collect", "2 clips"), ("Export", "2 shots"), ("Teach", "2 shots")):
        bar.get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_contain_text(title)
        press(page, "Escape")
    for button, sent in (
        ("More like", lambda query: query["feedback"]["relevant"]),
        ("Less like", lambda query: query["feedback"]["irrelevant"]),
        ("Use as examples", lambda query: [each["shot"] for each in query["examples"]]),
        ("Hide as seen", lambda query: query["filters"]["seen"]),
    ):
        chosen = select_two()
        assert sent(asked_by(page, bar.get_by_role("button", name=button).click)) == chosen
        expect(bar).to_be_hidden()
    assert "filters" not in asked_by(page, lambda: press(page, "Control+z"))


def test_the_results_are_exported_as_a_whole(page, sample_server):
    search_for(page, sample_server, "text=a+circle&fold=off")
    page.locator("#results-tools").get_by_role("button", name="Export").click()
    page.get_by_role("menuitem", name="All 18 results").click()
    expect(page.get_by_role("dialog")).to_contain_text("a circle")
    page.get_by_role("dialog").get_by_role("radio", name="JSON").check()
    with page.expect_request(
        lambda request: "/exports" in request.url and request.post_data
    ) as asked:
        page.get_by_role("dialog").locator("button.primary").click()
    assert asked.value.post_data_json["shots"] == shots_in(results(page))


def test_every_declared_key_is_listed_and_none_acts_while_typing(page, sample_server):
    page.goto(sample_server.url)
    page.keyboard.type("?2r[")
    expect(page.get_by_role("searchbox")).to_have_value("?2r[")
    press(page, "Tab", "?")
    declared = page.evaluate(
        """async () => (await import("/static/js/keymap.js")).keyGroups
            .flatMap(group => group.bindings.map(binding => binding.label))"""
    )
    listed = page.get_by_role("dialog", name="Keys").get_by_role("term").all_text_contents()
    assert "Find similar" in listed
    assert "Go to your answers" not in listed
    assert sorted(listed) == sorted(declared)
    assert_accessible(page)
    press(page, "Escape", "4")
    expect(page).to_have_url(f"{sample_server.url}/library")
