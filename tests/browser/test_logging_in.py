import pytest
from playwright.sync_api import expect

from tests.browser.steps import assert_accessible, clipboard, results
from tests.commands import Server, Vire
from tests.footage import write_video
from tests.sample_library import RED_CIRCLE, shots_of


@pytest.fixture(scope="module")
def server(new_database, tmp_path_factory):
    """`link` is the one that it printed at its first start; `api` is the owner's."""
    folder = tmp_path_factory.mktemp("locked")
    write_video(folder / "circle.mp4", shots_of(RED_CIRCLE))
    vire = Vire(VIRE_DATABASE_URL=new_database())
    with Server(vire, folder, "--stages=picture", "--login") as server:
        server.link = next(line for line in server.process.stdout if "#" in line).strip()
        server.api.headers["Authorization"] = f"Bearer {server.link.partition('#')[2]}"
        server.wait_until_indexed()
        yield server


def post(server, path, **body):
    return server.api.post(path, json=body).raise_for_status().json()


def forget_refusals(complaints):
    complaints[:] = [each for each in complaints if "401" not in each]


def test_the_printed_link_logs_in_and_the_button_logs_out(page, server, complaints):
    asked = []
    page.on("request", lambda request: asked.append(request.url + str(request.headers)))
    page.goto(server.link)
    expect(page.locator("body")).to_have_attribute("data-role", "owner")
    expect(page).to_have_url(f"{server.url}/")
    assert not any(server.link.partition("#")[2] in each for each in asked)
    assert page.evaluate("document.cookie") == ""
    page.wait_for_load_state()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    page.goto(f"{server.url}/library")
    expect(page).to_have_url(f"{server.url}/login?next=%2Flibrary")
    forget_refusals(complaints)


def test_a_viewer_logs_in_searches_and_is_revoked(page, server, complaints):
    token = post(server, "/access/tokens", name="Ada")["token"]
    page.goto(f"{server.url}/?text=circle")
    field = page.get_by_label("Token")
    field.fill("wrong")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("wrong, or has been revoked")
    assert_accessible(page)
    field.fill(f" {token} ")
    field.press("Enter")
    expect(results(page)).to_have_count(1)
    expect(page.get_by_role("link", name="Library")).to_be_hidden()
    # As on a page from another machine over plain HTTP.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { configurable: true })")
    results(page).locator(".frame").press("p")
    page.evaluate("delete navigator.clipboard")
    assert clipboard(page) == "circle.mp4"
    page.goto(f"{server.url}/video?id=1")
    expect(page.locator("#video-title")).to_have_text("circle.mp4")
    expect(page.locator("#video-remove")).to_be_hidden()
    server.api.delete("/access/tokens/Ada").raise_for_status()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()
    forget_refusals(complaints)


def test_logging_in_never_leads_to_another_site(page, server):
    elsewhere = server.url.replace("http://127.0.0.1", "//localhost")
    page.goto(server.link.replace("#", f"?next={elsewhere}#"))
    expect(page).to_have_url(f"{server.url}/")


def test_a_participant_needs_only_their_link(page, server):
    study = post(server, "/studies", name="S", topics=["a circle", "a box"], participants=2)
    path = f"/studies/{study['id']}"
    post(server, f"{path}/start")
    page.goto(server.url + server.get(f"{path}/participants")["participants"][0]["link"])
    expect(page.locator("body")).to_have_attribute("data-role", "participant")
    page.goto(f"{server.url}/studies")
    expect(page).to_have_url(f"{server.url}/")
    page.goto(f"{server.url}/login")
    page.get_by_role("button", name="Leave the study").click()
    expect(page.get_by_role("button", name="Leave the study")).to_be_hidden()
    assert page.context.cookies() == []
