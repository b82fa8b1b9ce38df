import re

from playwright.sync_api import expect

from tests.browser.steps import asked_by, clipboard, results, shots_in, until


def test_typing_on_arrival_finds_a_shot_whose_place_can_be_copied(page, sample_server):
    page.goto(sample_server.url)
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.get_by_text("4 videos · 18 shots")).to_be_visible()
    page.keyboard.type("a blue square\n")
    first = results(page).first
    expect(first).to_have_attribute("data-shot", str(sample_server.shots("shapes.mp4")[1]["id"]))
    first.get_by_role("button", name="00:00:02:00", exact=True).click()
    assert clipboard(page) == "00:00:02:00"
    first.get_by_role("button", name="shapes.mp4", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("shapes.mp4")
    assert clipboard(page) == sample_server.video("shapes.mp4")["path"]


def test_the_manual_form_is_sent_whole_and_survives_a_reload(page, sample_server):
    page.goto(f"{sample_server.url}/?text=a+green+triangle")
    triangle = sample_server.shots("shapes.mp4")[2]["id"]
    asked_by(page, results(page).first.get_by_role("button", name="Example").click)
    form = page.get_by_role("complementary", name="Refine the search")
    form.get_by_label("Picture", exact=True).fill("a shape")
    form.get_by_label("Words", exact=True).fill("boats")
    expect(form.locator(".concept")).to_have_count(15)
    for control in (
        form.get_by_label("Spoken"),
        form.get_by_label("Motion"),
        form.get_by_label("Edges"),
        form.get_by_role("radiogroup", name="Outdoors").get_by_label("Required"),
        form.get_by_role("radiogroup", name="People").get_by_label("Unwanted"),
        form.get_by_label("Borda count"),
    ):
        query = asked_by(page, control.click)
    assert query == {
        "text": "a green triangle",
        "picture": "a shape",
        "words": "boats",
        "words_in": "speech",
        "concepts": {"outdoors": 1, "people": 0},
        "examples": [{"shot": triangle, "features": ["meaning", "colour", "motion"]}],
        "fusion": "borda",
        "group_by": "shot",
        "offset": 0,
        "limit": 60,
    }
    assert shots_in(results(page)) == [hit["shot"] for hit in sample_server.search(**query)]
    assert asked_by(page, page.reload) == query
    assert asked_by(page, form.get_by_title("Remove this example").click)["examples"] == []
    assert asked_by(page, page.go_back) == query


def test_results_are_grouped_by_scene_or_video(page, sample_server):
    page.goto(f"{sample_server.url}/?text=a+circle")
    expect(results(page)).to_have_count(18)
    for group in ("Scene", "Video"):
        asked_by(page, page.get_by_role("radio", name=group).click)
        hits = sample_server.search(text="a circle", group_by=group.lower())
        assert shots_in(results(page)) == [hit["shot"] for hit in hits]
    expect(page.get_by_role("heading", name="4 videos, best first")).to_be_visible()


def test_more_results_come_on_demand(page, sample_server):
    def ten_at_a_time(route):
        route.continue_(post_data=route.request.post_data_json | {"limit": 10})

    page.route("**/search", ten_at_a_time)
    page.goto(f"{sample_server.url}/?text=a+circle")
    expect(results(page)).to_have_count(10)
    page.get_by_role("button", name="More results").click()
    expect(results(page)).to_have_count(18)
    assert shots_in(results(page)) == [hit["shot"] for hit in sample_server.search(text="a circle")]
    expect(page.get_by_role("button", name="More results")).to_be_hidden()


def test_matching_words_are_highlighted_by_code_point(page, awkward_server):
    page.goto(f"{awkward_server.url}/?words=harbours")
    expect(results(page).first.locator(".said")).to_have_text("🙂🙂 <3 the harbour & a < b")
    expect(results(page).first.locator("mark")).to_have_text("harbour")


def test_text_stays_text_and_says_where_it_matched(page, sample_server):
    markup = "<img src=x onerror=alert(1)>"

    def marked_up(route):
        answer = route.fetch().json()
        answer["hits"][0]["video"]["name"] = markup
        answer["hits"][0]["match"] |= {
            "text": markup,
            "highlights": [[1, 4]],
            "source": "screen-text",
            "nearby": True,
        }
        route.fulfill(json=answer)

    page.route("**/search", marked_up)
    page.goto(f"{sample_server.url}/?words=boats+<b>")
    first = results(page).first
    expect(first.locator(".name")).to_have_text(markup)
    expect(first.locator(".tag")).to_have_text(["On screen", "Nearby"])
    expect(first.locator(".said")).to_contain_text(markup)
    expect(first.locator("img")).to_have_count(1)


def test_portrait_pictures_are_not_stretched_and_nothing_jumps(page, awkward_server):
    page.goto(f"{awkward_server.url}/?text=colours")
    phone = results(page).filter(has_text="phone.mp4").first.locator("img")
    expect(phone).to_have_css("object-fit", "contain")
    until(page, "() => [...document.images].every(i => i.complete || i.loading === 'lazy')")
    shift = """() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0);
    }"""
    assert page.evaluate(shift) < 0.01


def test_the_keyboard_goes_from_the_box_to_a_result_and_back(page, sample_server):
    page.goto(f"{sample_server.url}/?text=a+circle")
    expect(results(page)).to_have_count(18)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    second = results(page).nth(1).locator(".frame")
    expect(second).to_be_focused()
    expect(second).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page).not_to_have_url(re.compile("play="))
    expect(second).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_nothing_found_and_a_refusal_say_what_to_do(page, sample_server, complaints):
    page.goto(f"{sample_server.url}/?words=xylophone")
    expect(page.get_by_text("Try fewer or other words")).to_be_visible()
    page.goto(f"{sample_server.url}/?concepts=dragons")
    expect(page.get_by_role("alert")).to_contain_text("there is no concept 'dragons'")
    assert "422" in complaints.pop()


def test_the_theme_follows_the_system_until_it_is_chosen(page, sample_server):
    page.emulate_media(color_scheme="dark")
    page.goto(sample_server.url)
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 19, 21)")
    page.get_by_label("Dark or light").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 245, 246)")


def test_the_reference_has_every_operation_and_no_dead_link(page, sample_server):
    page.goto(sample_server.url)
    page.get_by_role("link", name="API").click()
    for path in page.request.get(f"{sample_server.url}/openapi.json").json()["paths"]:
        expect(page.locator("h2 code").get_by_text(path, exact=True).first).to_be_visible()
    dead = (
        "links => links.map(link => link.hash).filter(id => !document.getElementById(id.slice(1)))"
    )
    assert page.locator("a[href^='#']").evaluate_all(dead) == []
