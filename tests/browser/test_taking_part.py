"""The participant's page. Each test deletes its study, so the sample library stays as it was."""

import re

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.steps import act_on, asked_by, assert_accessible, press, results, until
from tests.commands import wait_for


@pytest.fixture
def server(sample_server):
    yield sample_server
    for kind, key in (("/studies", "studies"), ("/topic-sets", "sets")):
        for each in sample_server.get(kind)[key]:
            sample_server.api.delete(f"{kind}/{each['id']}").raise_for_status()


@pytest.fixture
def shots(server):
    red, square, triangle = (shot["id"] for shot in server.shots("shapes.mp4"))
    orange = server.shots("circle.png")[0]["id"]
    return {"red": red, "square": square, "triangle": triangle, "orange": orange}


def post(server, path, **body):
    return server.api.post(path, json=body).raise_for_status().json()


def start_study(server, topics, **plan):
    """Each topic is its text, and the shots that are its examples or its target."""
    path = f"/topic-sets/{post(server, '/topic-sets', name='Shapes')['id']}/topics"
    for text, examples, target in topics:
        topic = post(server, path, text=text, target=target and {"shot": target})
        if examples:
            post(server, f"{path}/{topic['id']}/examples", examples=[{"shot": n} for n in examples])
    plan = {"name": "Shapes", "topic_set": "Shapes", "participants": 1, "questionnaire": []} | plan
    study = f"/studies/{post(server, '/studies', **plan)['id']}"
    post(server, f"{study}/start")
    return study


def seats(server, study):
    return server.get(f"{study}/participants")["participants"]


def logged(server, study):
    return server.get(f"{study}/log.json")["actions"]


def let_pass(server, label, seconds):
    with psycopg.connect(server.vire.environment["VIRE_DATABASE_URL"]) as connection:
        connection.execute(
            "UPDATE attempts SET origin = origin - %s FROM participants "
            "WHERE participants.id = participant_id AND label = %s",
            [seconds, label],
        )


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_topic(page):
    click(page, "Open the topic")
    expect(page.locator("#task")).to_be_visible()


def begin(page, server, study):
    page.goto(server.url + seats(server, study)[0]["link"])
    click(page, "Begin")
    open_topic(page)


def finish(page):
    click(page, "Finish this topic")
    click(page, "Finish")


def card_of(page, shot):
    return page.locator(f"#results [data-shot='{shot}']")


def expect_answers(page, shots):
    expect(page.locator("#answers > li")).to_have_count(len(shots))
    expect(page.locator("#answers [data-state='not sent yet']")).to_have_count(0)
    for place, shot in enumerate(shots):
        expect(page.locator("#answers > li").nth(place)).to_have_attribute("data-shot", str(shot))
    wait_for(lambda: held(page) == shots, 30)


def held(page):
    screen = page.evaluate("async () => (await fetch('/api/v1/participation')).json()")
    return [answer["shot"] for answer in screen["task"]["answers"]]


def check_the_papers_tools(page, variant):
    """Leaves the search as it was."""
    offered = page.locator(":is(button, a, input):visible").evaluate_all(
        "all => all.map(each => each.ariaLabel || each.labels?.[0]?.innerText || each.innerText)"
    )
    barred = r"Collections|Library|Studies|API|DRES|Export|Filter|Then|Fold|Weights|Meaning|Motion"
    assert not [name for name in offered if re.search(barred, name)]
    expect(page.locator("#status")).to_be_hidden()
    expect(page.locator("#text")).to_be_visible(visible=variant == "B")
    expect(page.locator("#results .said").first).to_be_attached(attached=variant == "B")
    if variant == "A":
        expect(page.locator(".concept:visible")).to_have_count(15)
    else:
        asked = asked_by(page, lambda: page.locator("#task-text").get_by_text("lighthouse").click())
        assert (asked["words"], "text" in asked) == ("lighthouse", False)
        page.go_back()
    results(page).first.locator(".frame").focus()
    press(page, "c", "t", "d", "p", "v", "m", "h", "n", "2", "b")
    levels = page.locator("#browse-tools .switches label:visible")
    expect(levels).to_have_text(["Visual", "Conceptual", *["Lexical"] * (variant == "B")])
    expect(page.locator("#columns .card[data-shot]").first).to_be_visible()
    press(page, " ")
    expect(page.locator("#player-name")).to_have_text(re.compile(r"video \d"))
    expect(page.get_by_role("complementary", name="Transcript")).to_be_visible(
        visible=variant == "B"
    )
    expect(page.locator("#player > header button:visible")).to_have_text(
        ["Use as example", "Browse from here", "Add to answers", ""]
    )
    press(page, "Escape")
    page.locator("#to-results").click()


def do_part(part, pages, server, study, given, examples):
    """The first reloads and finishes early; the second runs out of time."""
    for own in pages:
        open_topic(own)
    at = [(seat["variant"], seat["topic"]) for seat in seats(server, study)]
    assert {variant for variant, _ in at} == {"A", "B"}
    for own, (variant, topic) in zip(pages, at, strict=True):
        expect(own.locator("#task-title")).to_have_text(f"Topic {part} of 2")
        expect(own).to_have_url(f"{server.url}/?example={examples[topic]}:colour,edges")
        expect_answers(own, [])
        if part == 2:
            check_the_papers_tools(own, variant)
        for shot in given[variant, topic]:
            card_of(own, shot).locator(".frame").press("a")
    pages[0].reload()
    for own, attempt in zip(pages, at, strict=True):
        expect_answers(own, given[attempt])
        expect(card_of(own, given[attempt][0])).to_contain_text("Answer 1")
    finish(pages[0])
    let_pass(server, "P2", 600)
    expect(pages[1].get_by_role("heading", name="Time is up")).to_be_visible()
    click(pages[1], "Go on")


def test_two_participants_go_through_both_variants_to_the_report(page, another_page, server, shots):
    red, square, triangle, orange = shots.values()
    topics = [("A circle by the lighthouse", [red], None), ("A square lighthouse", [square], None)]
    questions = [{"text": "It was easy.", "each_variant": True}, {"text": "Why?", "kind": "text"}]
    study = start_study(
        server, topics, participants=2, topics_each=2, time_limit=10, questionnaire=questions
    )
    given = {
        ("A", "1"): [red],
        ("A", "2"): [triangle, square],
        ("B", "1"): [red, triangle, orange],
        ("B", "2"): [square],
    }
    pages = [another_page(), another_page()]
    for own, seat in zip(pages, seats(server, study), strict=True):
        own.goto(server.url + seat["link"])
        click(own, "Begin")

    do_part(1, pages, server, study, given, {"1": red, "2": square})
    for own in pages:
        expect(own.get_by_role("heading", name="Time for a break")).to_be_visible()
        click(own, "Go on")
    do_part(2, pages, server, study, given, {"1": red, "2": square})

    for own in pages:
        for scale in range(2):
            own.get_by_role("radio", name="4").nth(scale).check()
        own.get_by_label("Why?").fill("Because")
        assert_accessible(own)
        click(own, "Hand in")
        expect(own.get_by_role("heading", name="Thank you")).to_be_visible()

    qrels = "1 0 shotshapes_1 1\n1 0 shotcircle_1 1\n2 0 shotshapes_2 1\n"
    server.api.post(f"{study}/qrels", content=qrels).raise_for_status()
    page.goto(f"{server.url}/report?study={study.rpartition('/')[2]}")
    a, b = (1 / 2 + 1 / 2) / 2, ((1 + 2 / 3) / 2 + 1) / 2
    plot = page.get_by_role("figure", name="MAP").get_by_role("img").first
    expect(plot).to_have_accessible_name(f"A: {a:.3f}, B: {b:.3f}")
    expect(page.get_by_text("Because").filter(visible=True)).to_have_count(2)


def test_answers_are_given_ordered_and_outlast_the_servers_absence(page, server, shots, complaints):
    red, square, triangle, orange = shots.values()
    study = start_study(server, [("Shapes", [red], None)], variants=["full"], strict=False)
    begin(page, server, study)
    act_on(card_of(page, red), "Answer")
    for shot in (square, triangle):
        card_of(page, shot).locator(".frame").press("x")
    page.get_by_role("region", name="Selection").get_by_role("button", name="Answer").click()
    card_of(page, orange).locator(".frame").click()
    expect(page.locator("#still")).to_be_visible()
    press(page, "a")
    expect(page.locator("#player-answer")).to_have_text("Remove answer")
    press(page, "Escape")
    expect_answers(page, [red, square, triangle, orange])
    assert_accessible(page)

    items = page.locator("#answers > li")
    items.nth(3).drag_to(items.nth(0))
    expect_answers(page, [orange, red, square, triangle])
    press(page, "g", "ArrowRight", "Alt+End")
    expect_answers(page, [orange, square, triangle, red])
    press(page, "ArrowLeft", "Delete")
    expect_answers(page, [orange, square, red])
    press(page, "Control+z")
    expect_answers(page, [orange, square, triangle, red])
    assert complaints == []

    page.route("**/api/v1/**", lambda route: route.abort())
    card_of(page, square).locator(".frame").press("a")
    card_of(page, square).locator(".frame").press("a")
    expect(page.locator("#task-note")).to_contain_text("The server is not answering")
    expect(items.last).to_contain_text("not sent yet")
    page.reload()
    expect(page.get_by_role("heading", name="One moment")).to_be_visible()
    page.unroute("**/api/v1/**")
    expect_answers(page, [orange, triangle, red, square])
    complaints[:] = [each for each in complaints if "ERR_FAILED" not in each]

    let_pass(server, "P1", 12 * 60)
    expect(page.locator("#task-note")).to_contain_text("The time is up")
    results(page).filter(has_not_text="Answer").first.locator(".frame").press("a")
    expect(items.last).to_contain_text("late")
    finish(page)
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    seen = {action["action"] for action in logged(server, study) if action["source"] == "page"}
    assert {"load", "view", "press"} <= seen


def test_a_known_item_is_shown_and_nothing_carries_into_the_next_topic(
    page, server, shots, complaints
):
    topics = [("Find this", [], shots["square"]), ("Anything", [], None)]
    study = start_study(server, topics, variants=["B"], practice=["1"], **{"break": 0})
    begin(page, server, study)
    expect(page.locator("#task-title")).to_have_text("Practice 1 of 1")
    until(page, "() => document.querySelector('#task-clip video')?.duration > 1.9")
    for words in ("keeper", "lighthouse"):
        page.locator("#text").fill(words)
        asked_by(page, lambda: press(page, "Enter"))
    card_of(page, shots["red"]).locator(".frame").press("a")
    expect(card_of(page, shots["red"])).to_contain_text("Tried")
    press(page, "b")
    assert complaints == []
    page.locator(f"#timeline [data-shot='{shots['square']}'] .frame").press("a")
    expect(page.get_by_role("heading", name="You found it")).to_be_visible()
    click(page, "Go on")
    open_topic(page)
    # Pictures that were on their way when the right answer closed the topic.
    complaints[:] = [each for each in complaints if "403" not in each]
    for _ in range(2):
        page.go_back()
        expect(page.locator("#welcome")).to_be_visible()
        expect(page).to_have_url(f"{server.url}/")
        expect(page.locator("#text")).to_have_value("")
        expect(page.locator(".card")).to_have_count(0)


def test_an_answer_that_arrives_too_late_is_named(page, server, shots, complaints):
    study = start_study(server, [("Red", [shots["red"]], None)], variants=["A"], time_limit=10)
    begin(page, server, study)
    expect(card_of(page, shots["red"])).to_be_visible()
    page.route("**/participation/answers", lambda route: route.abort())
    card_of(page, shots["red"]).locator(".frame").press("a")
    expect(page.locator("#answers")).to_contain_text("not sent yet")
    let_pass(server, "P1", 600)
    page.unroute("**/participation/answers")
    expect(page.locator("#interlude")).to_contain_text("1 answer could not be saved")
    expect(page.locator("#interlude")).to_contain_text("You gave 0 answers")
    assert "refused" in {action["action"] for action in logged(server, study)}
    complaints[:] = [each for each in complaints if not re.search("ERR_FAILED|403", each)]


def test_the_pages_own_clock_runs_out_with_the_servers(page, server):
    begin(page, server, start_study(server, [("Red", [], None)], variants=["A"], time_limit="4 s"))
    expect(page.get_by_role("heading", name="Time is up")).to_be_visible()
    press(page, "Escape", "Escape")
    click(page, "Go on")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
