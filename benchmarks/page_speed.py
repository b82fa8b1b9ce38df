"""How much later the page shows its thumbnails than the REST call alone returns, on MSR-VTT."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

import httpx2
import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import argument_parser, print_table
from benchmarks.contenders import Contenders
from benchmarks.serving import milliseconds, served

WARM_UPS = 3
# Between actions, in milliseconds. What the page fetches ahead is not the next action's cost.
PAUSE = 1000

Captions = Sequence[tuple[str, str]]
"""Two captions of each clip: a text that was asked before would be answered from a cache."""
Times = list[tuple[float, float]]
"""Milliseconds of the page, and of the REST call alone."""


@contextmanager
def serving_msrvtt(data: Path) -> Iterator[str]:
    contenders = Contenders("msrvtt", data)
    contenders.run_vire()
    with served(contenders.library) as server:
        yield server.url


@contextmanager
def opened(url: str, width: int, height: int) -> Iterator[Page]:
    program = os.environ.get("VIRE_TEST_BROWSER")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": width, "height": height})
        page.goto(url)
        page.evaluate(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
        yield page


def in_page(page: Page, watcher: str, action: Callable[[], object], pause: int = PAUSE) -> float:
    page.evaluate(f"() => {{ window.measured = {watcher}; }}")
    action()
    limit = "new Promise((_, fail) => setTimeout(fail, 30000, 'nothing was shown'))"
    taken: float = page.evaluate(f"() => Promise.race([measured, {limit}])")
    page.wait_for_timeout(pause)
    return taken


def over_rest(api: httpx2.Client, method: str, path: str, **request: Any) -> float:
    return milliseconds(lambda: api.request(method, path, **request).raise_for_status())


def search(page: Page, text: str) -> tuple[float, dict[str, Any]]:
    """Also returns the request that the page made."""
    page.locator("#text").fill(text)
    with page.expect_request("**/api/v1/search") as asked:
        watcher = "untilPainted('keydown', '#results-scroller')"
        taken = in_page(page, watcher, lambda: page.keyboard.press("Enter"))
    return taken, json.loads(asked.value.post_data or "")


def searching(page: Page, api: httpx2.Client, captions: Captions) -> Times:
    times = []
    for text, other in captions:
        taken, request = search(page, text)
        times.append((taken, over_rest(api, "POST", "/search", json=request | {"text": other})))
    return times


def playing(page: Page, captions: Captions) -> list[float]:
    times = []
    for text, _ in captions:
        search(page, text)
        page.locator("#results .frame").first.hover()
        times.append(in_page(page, "untilPlaying()", lambda: click(page)))
        page.keyboard.press("Escape")
    return times


def browsing(page: Page, api: httpx2.Client, captions: Captions) -> Iterator[tuple[float, float]]:
    """Each click leads to a video that has not been browsed, so none of its columns is cached."""
    visited = set()
    for text, _ in captions:
        search(page, text)
        page.locator("#results .frame").first.press("b")
        hits = page.locator("#columns [data-current=true] [data-shot]")
        hits.first.wait_for()
        visited.add(page.locator("#browse-name").inner_text())
        names = hits.locator(".name").all_text_contents()
        if name := next((name for name in names if name not in visited), None):
            visited.add(name)
            hits.nth(names.index(name)).locator(".frame").hover()
            page.wait_for_timeout(PAUSE)
            yield browse(page, api)
        page.locator("#to-search").click()


def browse(page: Page, api: httpx2.Client) -> tuple[float, float]:
    with page.expect_request("**/api/v1/browse?*") as asked:
        taken = in_page(page, "untilPainted('click', '#board')", lambda: click(page))
    # With a row less, the same columns are not found in the server's cache.
    own = dict(httpx2.URL(asked.value.url).params)
    return taken, over_rest(api, "GET", "/browse", params=own | {"rows": int(own["rows"]) - 1})


def click(page: Page) -> None:
    page.mouse.down()
    page.mouse.up()


def spread(times: Sequence[float]) -> list[int]:
    return [round(value) for value in np.percentile(times[WARM_UPS:], [50, 95])]


def compared(name: str, times: Times) -> list[object]:
    page, rest = (spread(own) for own in zip(*times, strict=True))
    return [name, *page, *rest, page[0] - rest[0]]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--url", help="a running server of MSR-VTT that has not been asked yet")
    parser.add_argument("--runs", type=int, default=40, help="of each action")
    parser.add_argument("--window", type=int, nargs=2, default=[1366, 768], metavar=("W", "H"))
    given = parser.parse_args()
    queries = json.loads((given.data / "msrvtt" / "queries.json").read_bytes())
    captions = [(q["text"], next(o for o in q["others"] if o != q["text"])) for q in queries]
    runs = WARM_UPS + given.runs
    with (
        nullcontext(given.url) if given.url else serving_msrvtt(given.data) as url,
        httpx2.Client(base_url=f"{url}/api/v1", timeout=120, trust_env=False) as api,
        opened(url, *given.window) as page,
    ):
        rows = [
            compared("Enter, to thumbnails painted", searching(page, api, captions[:runs])),
            ["A click on a hit, to playing", *spread(playing(page, captions[-runs:]))],
            compared(
                "A click in the browser, to painted",
                list(islice(browsing(page, api, captions[runs:]), runs)),
            ),
        ]
    columns = ["", "Page: median", "95%", "REST: median", "95%", "Medians differ by"]
    print_table(f"Milliseconds, {given.runs} times each", columns, rows)


if __name__ == "__main__":
    main()
