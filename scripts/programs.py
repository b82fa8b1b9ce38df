"""Installs the system's programs that tests and benchmarks need, a browser among them."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

from environment import PYTHON, run

# The first of each is also the name of a package.
WHOLE_BROWSER = ("chromium", "chromium-browser", "google-chrome")
# A page costs this build an eighth of what it costs the whole browser.
LIGHT_BROWSER = ("chromium-headless-shell", *WHOLE_BROWSER)


def install_package(name: str) -> None:
    """Only where that can be done without asking."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "--no-install-recommends", name)


def install_browser(names: Sequence[str]) -> None:
    if os.environ.get("VIRE_TEST_BROWSER"):
        return
    if not shutil.which(names[0]):
        # Not every distribution has it.
        with suppress(SystemExit):
            install_package(names[0])
    if not _installed(names) and names[0] != WHOLE_BROWSER[0]:
        install_browser(WHOLE_BROWSER)


def choose_browser(names: Sequence[str]) -> None:
    """Pages are opened in VIRE_TEST_BROWSER, and without it in Playwright's own Chromium."""
    if os.environ.get("VIRE_TEST_BROWSER"):
        return
    if browser := _installed(names):
        os.environ["VIRE_TEST_BROWSER"] = browser
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _installed(names: Sequence[str]) -> "str | None":
    return next(filter(None, map(shutil.which, names)), None)
