from playwright.sync_api import expect

from tests.browser.steps import act_on, expect_in_the_middle, results, shots_in, until
from tests.commands import Server


def test_a_white_parrot_is_found_played_and_browsed_from(page, vire, data):
    with Server(vire, data / "clips", "--stages=picture") as server:
        server.wait_until_indexed()
        page.goto(server.url)
        expect(page.get_by_role("searchbox")).to_be_focused()
        page.keyboard.type("a white parrot\n")
        expect(results(page).first).to_contain_text("cockatoo.mp4")
        found = server.get(f"/shots/{shots_in(results(page))[0]}")

        results(page).first.locator(".frame").click()
        until(page, "() => document.querySelector('#player video').played.length > 0")
        began = page.locator("#player video").evaluate("video => video.played.start(0)")
        assert abs(began - found["video"]["origin"] - found["start"]) < 0.02

        page.keyboard.press("Escape")
        act_on(results(page).first, "Browse")
        expect_in_the_middle(page, found["id"])
        similar = page.locator("#columns [data-current=true] [data-shot]")
        elsewhere = similar.filter(has_not_text="cockatoo.mp4").first
        expect(elsewhere).to_be_attached()
        [next_shot] = shots_in(elsewhere)
        elsewhere.locator(".frame").click()
        expect_in_the_middle(page, next_shot)
        page.goto("about:blank")
