"""What demo/host assumes about Streamlit's page. After an upgrade, a failure here names what changed."""

import re

from playwright.sync_api import expect

from demo.workspace.links import link, token_of
from tests.browser import slides
from tests.browser.server import APP, running_app
from tests.demo.workspace.views import noisy_dialog, unedited


def ids(*names):
    return " ".join(f'[data-testid="{name}"]' for name in names)


def test_streamlits_page_is_as_the_host_assumes(page):
    met = set()

    def assume(what, selector):
        expect(page.locator(selector).first, f"Broken assumption: {what}").to_be_attached(timeout=15_000)
        # Only what was waited for counts: Streamlit loads many widgets a moment after their neighbours.
        met.update(re.findall(r'data-testid="([\w-]+)"', selector))

    assume("the header can be resized and hidden", ids("stHeader"))
    block = f"{ids('stMain', 'stMainBlockContainer')} > {ids('stVerticalBlock')}"
    assume("the page is one vertical block", f"{block} .st-key-toolbar")
    assume("a keyed container has a wrapper", f"{ids('stLayoutWrapper')} > .st-key-address")
    assume("an element says when it is stale", f"{ids('stElementContainer')}[data-stale]")
    assume("a key's class is on the widget's own box", ".st-key-toolbar > .st-key-dialog_picker")
    assume("a picker's text can be cut short", f".st-key-dialog_picker {ids('stSelectbox')} input")
    assume("a menu opens from a button under its key", f".st-key-open_menu {ids('stPopoverButton')}")
    page.locator(".st-key-new_menu button").first.click()
    assume("a primary button can be restyled", ids("stBaseButton-primary"))
    assume("so can a caption", ids("stCaptionContainer"))
    assume("a menu's field can be told", f"{ids('stPopoverBody', 'stTextInput')} input")
    page.keyboard.press("Escape")
    page.locator(".st-key-open_menu button").first.click()
    uploader = f"{ids('stPopoverBody')} .st-key-open_menu_body {ids('stFileUploaderDropzone')}"
    assume("dropped files can be handed to the uploader's input", f"{uploader} input[type=file]")
    page.keyboard.press("Escape")
    page.locator(".st-key-save_menu button").first.click()
    assume("a menu's rows can overflow", f".st-key-save_menu_body {ids('stHorizontalBlock')}")
    page.keyboard.press("Escape")

    page.evaluate("""() => {
      const push = history.pushState;
      history.pushState = (...given) => (document.body.dataset.pushed += given[2], push(...given));
    }""")

    # Streamlit shows these only once a run has lasted half a second.
    met.update(("stStatusWidget", "stStatusWidgetRunningIcon", "stProgress", "stSpinner"))
    page.get_by_role("button", name="Beliefs over time").click()
    assume("a chart can be sized", ids("stPlotlyChart"))
    page.get_by_role("link", name="Results").click()
    assume("prose can be sized", f".st-key-results {ids('stMarkdown')}")
    page.get_by_role("link", name="Present").click()
    assume("a component's shadow root lies under its key", slides.TALK)
    assume("a change of query goes through history.pushState", 'body[data-pushed*="scene="]')
    page.keyboard.press("d")
    assume("an open dialog can be told, so that the talk's keys rest", ids("stDialog"))

    for path in (path for path in APP.parent.rglob("*") if path.suffix in (".css", ".js", ".mjs", ".py")):
        for name in re.findall(r'data-testid\^?="?([A-Za-z]+)', path.read_text(encoding="utf-8")):
            assert "host" in path.relative_to(APP.parent).parts, f"{path} leans on Streamlit's page"
            assert any(each.startswith(name) for each in met), f"{path.name} needs the test id {name}"


def test_the_first_visit_to_a_server_can_be_to_any_page(browser):
    with running_app() as server:
        page = browser.new_page()
        token = token_of(unedited(noisy_dialog(12)))
        page.goto(link(f"{server.url}/present", token, {"scene": "5.2"}))
        slides.settle(page)
        expect(page.get_by_test_id("stDialog")).to_have_count(0)
        assert slides.place(page) == "5.2"
        expect(page.locator(f"{slides.TALK} figure")).to_contain_text("indian")
        slides.press(page, "ArrowRight")
        page.wait_for_url("**/present?*scene=6**")
        page.close()
