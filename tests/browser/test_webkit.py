"""A short pass of the exported page in WebKit, the engine of every iPhone."""

import pytest
from typer.testing import CliRunner

import tracker
from demo.cli import app
from tests.browser.webdriver import ENTER, STRIP_ENDS
from tests.browser.webkit import WEBKIT, running_webkit
from tests.conftest import unavailable

# WebKitGTK's window goes no narrower.
PHONE = (450, 900)
TYPED = "(thai .8 | korean .2) food"
FOODS = """Object.fromEntries(
  all(".goal .belief[data-slot=food]").map(({ dataset }) => [dataset.value, Number(dataset.belief)]))"""


@pytest.fixture
def tab():
    if not WEBKIT:
        unavailable("WebKitWebDriver or Xvfb is not installed")
    with running_webkit() as tab:
        yield tab


def test_the_page_fits_a_phone_tracks_as_torch_does_and_follows_typing_and_a_drag(tab, tmp_path):
    source, page = tmp_path / "lunch.txt", tmp_path / "page.html"
    source.write_text("user: (italian .9 | indian .1) food")
    assert CliRunner().invoke(app, ["export", str(source), "-o", str(page)]).exit_code == 0

    def assert_tracks(dialog, leader):
        tab.until(f"({FOODS}).{leader} > 0.5")
        shown, foods = tab.value(FOODS), tracker.load_model().track(dialog)[0].goals["food"]
        assert shown == pytest.approx({value: foods[value] for value in shown}, abs=1e-4)

    tab.open(page, PHONE)
    assert_tracks(tracker.read(source)[0], "italian")
    assert tab.value("document.documentElement.scrollWidth <= innerWidth")
    assert tab.value(STRIP_ENDS) == [255, 0]

    tab.drag("[aria-label=Utterance]")
    tab.value("all('[aria-label=Utterance]')[0].select()")
    tab.type(TYPED + ENTER)
    assert_tracks(tracker.parse(TYPED), "thai")
    tab.drag('.arc[data-word="korean"]', *[(25, 0)] * 6)
    tab.until(f"({FOODS}).korean > 0.5")
    assert not tab.errors
