"""One server and one browser for the whole run. Each page is a new visitor."""

from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from tests.conftest import needs_tool, unavailable

if find_spec("playwright"):
    from playwright.sync_api import expect

    from tests.browser.screen import settle
    from tests.browser.server import APP, CHROMIUM, running_app, running_browser

TIMEOUT_MS = 40_000


@pytest.fixture(scope="session")
def browser():
    needs_tool("playwright")
    if CHROMIUM is None:
        unavailable("Chromium is not installed")
    expect.set_options(timeout=TIMEOUT_MS)
    with running_browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with running_app(("tests.browser.slow_model", "run", str(APP))) as server:
        yield server


@pytest.fixture(scope="session")
def app_url(server):
    return server.url


@pytest.fixture
def open_page(browser, server):
    """Opens a path of the app, or a whole URL.

    An outside request, a console error or a traceback on the server fails the test.
    """
    contexts, faults = [], []
    logged = len(server.log.read_text())

    def is_outside(url):
        return urlsplit(url).scheme in ("http", "https") and not f".{urlsplit(url).hostname}".endswith(
            ".localhost"
        )

    def block(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    def on_console(message):
        # On a page below the root, Streamlit first looks for its endpoints there.
        # On a server's first visit it also takes that page for missing, until the app has run.
        expected = "/_stcore/" in message.location["url"] or "does not seem to exist" in message.text
        if message.type == "error" and not expected:
            faults.append(f"console: {message.text}")

    def open_page(path="", size=(1280, 720), dark=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, color_scheme="dark" if dark else "light", **options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.route(is_outside, block)
        page = context.new_page()
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.goto(path if "://" in path else f"{server.url}/{path.lstrip('/')}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
    assert "Traceback" not in (log := server.log.read_text()[logged:]), log


@pytest.fixture
def page(open_page):
    """The inspector on its first example, ready for use."""
    page = open_page()
    settle(page)
    return page
