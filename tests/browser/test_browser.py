import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    assert_accessible,
    expect_in_the_middle,
    focused_shot,
    press,
    shots_in,
    until,
    wait_beside,
)


def column(page):
    return page.locator("#columns [data-current=true]")


def requests_for_columns(page):
    asked = []
    page.on("request", lambda r: "/api/v1/browse" in r.url and asked.append(r.url))
    return asked


def ids(server, name):
    return [shot["id"] for shot in server.shots(name)]


@pytest.mark.parametrize("place", [0, 5, -1])
def test_any_shot_lies_in_the_middle_above_its_column(page, sample_server, place):
    shot = ids(sample_server, "textures.mp4")[place]
    asked = requests_for_columns(page)
    page.goto(f"{sample_server.url}/browse?shot={shot}")
    expect_in_the_middle(page, shot)
    expect(column(page).locator("[data-shot]")).to_have_count(8)
    [own] = sample_server.get("/browse", shot=shot, columns=1)["columns"]
    assert shots_in(column(page).locator("[data-shot]")) == [hit["shot"] for hit in own["hits"]]
    assert f"shot={shot}&" in asked[0]


@pytest.mark.parametrize(
    ("name", "place", "across"),
    [("textures.mp4", 0, 7), ("textures.mp4", -1, 7), ("old.avi", 0, 8), ("circle.png", 0, 7)],
)
def test_hits_fill_the_width_at_a_videos_ends_and_below_a_short_one(
    page, sample_server, name, place, across
):
    page.goto(f"{sample_server.url}/browse?shot={ids(sample_server, name)[place]}")
    expect(column(page).locator("[data-shot]").nth(7)).to_be_attached()
    lefts = page.locator("#columns [data-shot]").evaluate_all(
        "cards => cards.map(card => Math.round(card.getBoundingClientRect().x))"
    )
    in_sight = sorted({left for left in lefts if 0 <= left < 1340})
    assert in_sight == pytest.approx([5 + n * 1366 / across for n in range(across)], abs=2)


def test_nothing_waits_for_columns_that_were_asked_for_ahead(page, sample_server):
    shots, held = ids(sample_server, "textures.mp4"), []
    page.route(re.compile("/v1/browse.*ahead=true"), lambda route: held.append(route))
    page.goto(f"{sample_server.url}/browse?shot={shots[0]}")
    wait_beside(page, lambda: held, 50)
    press(page, "End")
    expect_in_the_middle(page, shots[-1])
    expect(column(page).locator("[data-shot]")).to_have_count(8)


def test_a_click_on_a_result_moves_there_and_back_needs_no_request(page, sample_server):
    circle = ids(sample_server, "shapes.mp4")[0]
    page.goto(f"{sample_server.url}/browse?shot={circle}")
    expect(page.locator("#timeline .said").first).to_have_text("Welcome to the lighthouse.")
    column(page).get_by_role("link", name="from here: circle.png").click()
    expect_in_the_middle(page, ids(sample_server, "circle.png")[0])
    expect(page.get_by_role("heading", name="circle.png")).to_be_visible()
    expect(column(page)).to_contain_text("Welcome to the lighthouse.")
    asked = requests_for_columns(page)
    page.go_back()
    expect_in_the_middle(page, circle)
    expect(column(page)).to_contain_text("circle.png")
    assert asked == []
    expect(column(page).get_by_role("link", name="from here: circle.png")).to_be_focused()
    assert_accessible(page)


def test_steps_along_the_row_find_their_columns_and_pictures_there(page, sample_server):
    shots = ids(sample_server, "textures.mp4")
    asked = requests_for_columns(page)
    page.goto(f"{sample_server.url}/browse?shot={shots[2]}")
    # Columns 0 to 6 come first, and the rest ahead of need.
    wait_beside(page, lambda: len(asked) == 2, 50)
    page.wait_for_load_state("networkidle")
    page.route(re.compile("/v1/(browse|shots)"), lambda route: asked.append(route.request.url))
    asked.clear()
    press(page, *["ArrowRight"] * 5)
    expect_in_the_middle(page, shots[7])
    last = page.locator("#columns [data-index='11'] img")
    expect(last).to_have_count(8)
    until(page, "() => [...document.querySelectorAll('#columns img')].every(i => i.naturalWidth)")
    assert asked == []


def test_the_levels_are_switched_and_show_the_decisive_concepts(page, sample_server):
    shot = ids(sample_server, "textures.mp4")[3]
    page.goto(f"{sample_server.url}/browse?shot={shot}&levels=lexical")
    expect(column(page)).to_contain_text("No words in common")
    page.get_by_label("Lexical").click()
    expect(page.get_by_label("Lexical")).to_be_checked()
    page.get_by_label("Conceptual").click()
    page.get_by_label("Lexical").click()
    expect(page).to_have_url(re.compile("levels=conceptual$"))
    [own] = sample_server.get("/browse", shot=shot, columns=1, levels="conceptual")["columns"]
    names = [("" if on else "not ") + n.replace("-", " ") for n, on in own["concepts"].items()]
    assert len(names) == 3
    expect(column(page).locator(".concepts span")).to_have_text(names)


def test_the_second_view_ranks_videos_by_their_count_of_results(page, sample_server):
    shot = ids(sample_server, "shapes.mp4")[1]
    page.goto(f"{sample_server.url}/browse?shot={shot}")
    page.get_by_role("radio", name="Videos").click()
    rows = sample_server.get("/browse", shot=shot, rows=16)["videos"]
    expect(page.locator("#video-rows h2")).to_have_text([row["video"]["name"] for row in rows])
    assert shots_in(page.locator("#video-rows .card")) == [s for r in rows for s in r["shots"]]
    page.locator("#video-rows .frame").first.click()
    expect_in_the_middle(page, rows[0]["shots"][0])
    expect(page.get_by_role("radio", name="Videos")).to_be_checked()


def test_keys_buttons_and_the_wheel_move_along_the_row(page, sample_server):
    shots = ids(sample_server, "textures.mp4")
    page.goto(f"{sample_server.url}/browse?shot={shots[0]}")
    expect_in_the_middle(page, shots[0])
    page.keyboard.press("ArrowRight")
    expect_in_the_middle(page, shots[1])
    expect(column(page).locator("[data-shot]")).to_have_count(8)
    press(page, "ArrowDown", "ArrowRight")
    assert focused_shot(page) == shots_in(page.locator("#columns [data-index='2'] [data-shot]"))[0]
    press(page, "k", "j")
    assert focused_shot(page) == shots[1]
    page.get_by_role("button", name="Next shot").click()
    expect_in_the_middle(page, shots[2])
    expect(page).to_have_url(re.compile(f"shot={shots[2]}$"))
    page.locator("#timeline [aria-current=true]").hover()
    page.mouse.wheel(0, 9000)
    expect_in_the_middle(page, shots[-4])


def test_a_timeline_of_5000_shots_keeps_only_what_is_near(page, sample_server):
    real = sample_server.get(f"/videos/{sample_server.video('textures.mp4')['id']}/shots")
    first = real["shots"][0]
    shots = [
        first | {"id": first["id"] + n, "start": 2 * n, "end": 2 * n + 2, "scene": n // 20}
        for n in range(5000)
    ]
    page.route("**/videos/*/shots", lambda route: route.fulfill(json=real | {"shots": shots}))
    page.route("**/api/v1/browse?*", lambda route: route.fulfill(json={"columns": []}))
    page.goto(f"{sample_server.url}/browse?shot={first['id']}")
    expect(page.locator("#overview-scenes span")).to_have_count(250)
    strip = page.get_by_role("slider", name="The whole video")
    strip.click()
    expect(strip).to_have_attribute("aria-valuenow", re.compile(r"^(249\d|250\d)$"))
    strip.press("End")
    expect_in_the_middle(page, shots[-1]["id"])
    for _ in range(3):
        strip.press("PageUp")
    expect(page.locator("#timeline .opens")).to_have_text("Scene 250")
    strip.press("J")
    expect_in_the_middle(page, shots[4960]["id"])
    kept = Counter(page.locator(".slot").evaluate_all("all => all.map(s => s.parentNode.id)"))
    assert max(kept.values()) <= 15


def test_a_shot_that_is_gone_is_explained(page, sample_server, complaints):
    page.goto(f"{sample_server.url}/browse?shot=999999")
    expect(page.get_by_role("alert")).to_contain_text("999999")
    assert "404" in complaints.pop()
