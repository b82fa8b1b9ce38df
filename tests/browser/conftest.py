import os

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.numbered import numbered, write_numbered
from tests.commands import Server, Vire
from tests.recordings import hiss, write_sound

PATIENCE = 1000 * int(os.environ.get("VIRE_TEST_PATIENCE", 90))
"""Milliseconds. The variable, in seconds, makes a failing test fail sooner."""
_FLAGS = [
    "--autoplay-policy=no-user-gesture-required",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
]

expect.set_options(timeout=PATIENCE)


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = os.environ.get("VIRE_TEST_BROWSER")
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Pages poll, so they close before any fixture takes their server or their study away."""
    try:
        return (yield)
    finally:
        for context in item.funcargs["browser"].contexts if "browser" in item.funcargs else []:
            for page in context.pages:
                page.unroute_all(behavior="ignoreErrors")
            context.close()


@pytest.fixture
def complaints():
    """Console errors and requests to other hosts. A test removes those that it expects."""
    heard = []
    yield heard
    assert heard == []


@pytest.fixture
def another_page(browser, complaints):
    """Opens a page with cookies of its own."""

    def check_host(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")):
            complaints.append(f"request to {request.url}")

    def open_one():
        context = browser.new_context(
            viewport={"width": 1366, "height": 768},
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", check_host)
        return page

    return open_one


@pytest.fixture
def page(another_page):
    return another_page()


@pytest.fixture(scope="session")
def awkward_server(new_database, tmp_path_factory):
    """Serves numbered footage that starts late, is turned, or that browsers cannot play."""
    folder = tmp_path_factory.mktemp("awkward")
    write_numbered(folder / "plain.mp4", tracks=[(0, 6, [300, 500]), (0, 6, [700, 900])])
    write_numbered(folder / "late.mp4", late=10)
    write_numbered(folder / "after-sound.mp4", late=1, tracks=[(0, 7, [440])])
    write_numbered(folder / "late.webm", "libvpx", late=3)
    write_numbered(
        folder / "broadcast.ts", "mpeg2video", late=7, tracks=[(7, 9, [440])], sound="mp2"
    )
    write_numbered(folder / "surround.mp4", tracks=[(0, 6, [440])], sound="ac3")
    write_numbered(folder / "master.mov", "prores", pixels="yuv422p10le")
    write_numbered(folder / "phone.mp4", size=(180, 320), turn=1)
    cv2.imwrite(str(folder / "scan.tiff"), numbered(77)[..., ::-1])
    cv2.imwrite(str(folder / "photo.png"), numbered(78)[..., ::-1])
    write_sound(folder / "room.wav", np.tile(hiss(16_000 * 8), (2, 1)))
    for language, words in (("en", "🙂🙂 <3 the harbour & a < b"), ("de", "Der Hafen")):
        cue = f"1\n00:00:02,400 --> 00:00:03,800\n{words}\n"
        (folder / f"plain.{language}.srt").write_text(cue, encoding="utf-8")
    with Server(Vire(VIRE_DATABASE_URL=new_database()), folder, "--stages=picture") as server:
        server.wait_until_indexed()
        yield server
