from playwright.sync_api import expect

from tests.browser.steps import results, shots_in
from tests.commands import Server, wait_for
from tests.footage import write_video
from tests.sample_library import BLUE_SQUARE, GREEN_TRIANGLE, RED_CIRCLE, shots_of


def test_results_arrive_during_indexing_but_never_under_the_pointer(page, vire, tmp_path):
    def arrives(name, *images):
        before = server.get("/status")["shots"]
        write_video(tmp_path / name, shots_of(*images)).rename(watched / name)
        # On a busy machine the worker comes last, and takes longer than a page is waited for.
        wait_for(lambda: server.get("/status")["shots"] > before, seconds=900, pause=0.4)

    watched = tmp_path / "watched"
    watched.mkdir()
    with Server(vire, watched, "--stages=picture") as server:
        page.goto(f"{server.url}/?text=a+red+circle")
        expect(page.get_by_role("heading", name="The library is empty")).to_be_visible()

        (watched / "broken.mp4").write_bytes(b"not a video" * 100)
        arrives("others.mp4", BLUE_SQUARE, GREEN_TRIANGLE)
        expect(results(page)).to_have_count(2)

        results(page).first.hover()
        before = shots_in(results(page))
        arrives("circle.mp4", RED_CIRCLE)
        newer = page.get_by_role("button", name="Show new results")
        expect(newer).to_be_visible()
        assert shots_in(results(page)) == before
        newer.click()
        expect(results(page).first).to_contain_text("circle.mp4")

        expect(page.get_by_role("link", name="1 failed")).to_have_attribute("href", "/library")
        page.goto("about:blank")


def test_a_model_download_shows_its_progress(page, sample_server):
    note = {"name": "a.mp4", "stage": "picture", "state": "running", "share": 0.4}
    downloading = {"shots": 0, "pending": 3, "running": [note | {"message": "downloading a model"}]}
    page.route("**/status", lambda route: route.fulfill(json=route.fetch().json() | downloading))
    page.goto(sample_server.url)
    expect(page.get_by_role("link", name="Indexing: 3 to go")).to_be_visible()
    expect(page.get_by_role("main")).to_contain_text("downloading a model, 40%")
    expect(page.get_by_role("progressbar", name="a.mp4")).to_have_attribute("value", "0.4")


def test_a_lost_server_is_named_and_the_search_can_be_repeated(page, sample_server, complaints):
    page.route("**/api/v1/**", lambda route: route.abort())
    page.goto(f"{sample_server.url}/?text=a+circle&fold=off")
    expect(page.get_by_role("alert")).to_contain_text("Check that vire serve is still running")
    expect(page.get_by_role("link", name="No connection")).to_be_visible()
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(results(page)).to_have_count(18)
    complaints[:] = [text for text in complaints if "ERR_FAILED" not in text]
