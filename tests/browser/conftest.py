"""A real `burstein serve` and a real Chromium. Any error in the browser's console fails the test."""

import itertools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.organiser import Organiser
from tests.site.programs import Server

# The first has no window to draw, and so needs much less CPU.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
PATIENCE_MS = 60_000

_accounts = itertools.count(1)


# Playwright runs an event loop, inside which Django refuses to work: it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Server(BURSTEIN_DATA=tmp_path_factory.mktemp("site")) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture
def complaints():
    """What the browser complained of, CSP refusals included. A test that expects some takes them out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, site, complaints):
    """Each page is another device, with cookies of its own."""
    contexts = []

    def open_page(width=1280, height=800, **options):
        context = browser.new_context(
            base_url=site.url, viewport={"width": width, "height": height}, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        context.on("weberror", lambda failure: complaints.append(str(failure.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def organiser(new_page):
    someone = Organiser(new_page())
    someone.make_account("/signup/", f"organiser{next(_accounts)}@example.org")
    return someone
