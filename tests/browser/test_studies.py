import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible
from tests.studying import TOPICS, Person, client, fill, ok, serving
from vire.studies.plan_files import read_plan


@pytest.fixture
def site(database, tmp_path):
    library, shots = fill(database, tmp_path)
    with serving(library) as url:
        yield url, shots


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_study_is_planned_in_the_form_and_followed_live(page, site):
    url, shots = site
    page.goto(f"{url}/studies")
    page.get_by_role("link", name="Plan a study").click()
    form = page.get_by_role("form", name="Plan")
    form.get_by_label("Name", exact=True).fill("<b>Coast</b>")
    form.get_by_label("Topics, one on each line").fill("\n".join(TOPICS))
    form.get_by_label("Participants").fill("Ada, Grace")
    form.get_by_label("Minutes for a topic").fill("1:30")
    form.get_by_text("Tools:").first.click()
    form.get_by_label("The browser of similar shots").first.uncheck()
    form.get_by_label("Remove the question").first.click()
    form.get_by_label("Preset", exact=True).last.select_option("full")
    rows = ["AdaA1 2full3 4", "Gracefull1 2A3 4"]
    expect(page.locator("#study-preview tbody tr")).to_have_text(rows)
    assert_accessible(page)
    with page.expect_download() as saved:
        press(page, "Export")
    plan = read_plan(saved.value.path().read_bytes())
    assert (plan.time_limit, plan.variants[0].disable) == (1.5, ["browsing"])
    assert len(plan.questionnaire) == 4

    press(page, "Start")
    expect(page.locator("#study-title")).to_have_text("<b>Coast</b>")
    expect(page).to_have_title("<b>Coast</b> · VIRE")
    expect(page.get_by_text("only on this machine")).to_be_visible()
    ada = page.locator("#study-people tr").first
    expect(ada).to_contain_text("Not begun")
    ada.get_by_label("Copy the link").click()
    expect(page.locator("#toast")).to_have_text("Copied the link")
    person = Person(url, page.evaluate("navigator.clipboard.readText()").removeprefix(url))
    person.go_to("topic")
    ok(person.send("answers", shots=shots[0][:3]))
    expect(ada).to_contain_text("Topic 1, variant A")
    expect(ada.get_by_role("cell", name="3", exact=True)).to_be_visible()
    assert_accessible(page)

    ada.get_by_label("More").click()
    page.get_by_role("menuitem", name="Delete their data").click()
    press(page, "Delete")
    expect(ada).to_contain_text("P1Not begun")
    press(page, "End…")
    press(page, "End the study")
    expect(page.locator("#study-state")).to_have_text("Ended")


def test_a_plan_is_imported_and_takes_topics_from_a_set(page, site, complaints):
    url, _ = site
    api = client(url)
    ok(api.post("/topic-sets/import?name=Coast", content="\n".join(TOPICS)))
    page.goto(f"{url}/studies?id=new")

    def choose(written):
        with page.expect_file_chooser() as chooser:
            press(page, "Import…")
        chooser.value.set_files({"name": "a.yaml", "mimeType": "text/plain", "buffer": written})

    choose(b"name: Gale\ntopic_set: coast\ntime_limit: soon")
    expect(page.locator("#toast")).to_contain_text("line 3, time_limit")
    assert "422" in complaints.pop()
    choose(b"name: Gale\ntopic_set: coast\npractice: 4")
    page.get_by_label("Use of topic 2").select_option("Left out")
    expect(page.locator("#study-preview")).to_contain_text("2 topics in 3 videos")
    press(page, "Save")
    expect(page.locator("#study-title")).to_have_text("Gale")
    plan = ok(api.get("/studies/1"))["plan"]
    assert (plan["topics"], plan["practice"]) == (["1", "3"], ["4"])
