"""A short pass in Firefox: the labels fit, an edit reaches the beliefs, and the other pages draw."""

import json

import pytest

from demo.workspace.resources import examples, shared_model
from tests.browser.firefox import FIREFOX, running_firefox
from tests.browser.webdriver import ENTER, STRIP_ENDS
from tests.conftest import unavailable
from tracker.live.page import live_page

# A tenth of a pixel is enough for an ellipsis, so scrollWidth, which is rounded, would miss it.
CUT_LABELS = """all('.st-key-toolbar [data-testid="stPopoverButton"] p').filter((label) => {
  const range = document.createRange();
  range.selectNodeContents(label);
  const cuts = (box) => getComputedStyle(box).overflowX !== "visible"
    && box.getBoundingClientRect().width < range.getBoundingClientRect().width;
  return cuts(label) || cuts(label.parentElement);
}).map((label) => label.textContent)"""
TOP_FOOD = "all('.live .belief[data-slot=food]')[0]?.dataset.value"


@pytest.fixture(scope="module")
def tab(app_url):
    if FIREFOX is None:
        unavailable("Firefox is not installed")
    with running_firefox() as tab:
        yield tab


def test_the_toolbar_fits_and_typing_and_dragging_change_the_belief(tab, app_url):
    tab.open(app_url)
    tab.until(TOP_FOOD)
    tab.until("document.fonts.ready.then(() => all('[data-testid=stPopoverButton] p').length >= 6)")
    assert tab.value(CUT_LABELS) == []
    assert tab.value(STRIP_ENDS) == [255, 0]

    tab.drag("[aria-label=Utterance]")
    tab.value("all('[aria-label=Utterance]')[0].select()")
    tab.type(f"(thai .8 | korean .2) food{ENTER}")
    tab.until(f"{TOP_FOOD} === 'thai'")
    tab.drag('.graph .arc[data-word="korean"]', *[(60, 0)] * 4)
    tab.until(f"{TOP_FOOD} === 'korean'")
    assert not tab.errors


@pytest.mark.parametrize(
    ("path", "drawn"),
    [
        ("compare", ".card .arc"),
        ("play", ".chat p"),
        ("present?scene=1", "figure svg"),
        ("results", ".js-plotly-plot .point"),
    ],
)
def test_a_page_draws(tab, app_url, path, drawn):
    tab.open(f"{app_url}/{path}")
    tab.until(f"all({json.dumps(drawn)}).some((each) => each.getBoundingClientRect().width > 0)")
    assert not tab.errors


def test_an_exported_page_keeps_its_edits_after_the_browser_is_shut(browser, tmp_path):
    if FIREFOX is None:
        unavailable("Firefox is not installed")
    (path := tmp_path / "page.html").write_text(live_page(examples()[:1], shared_model("cnet-gru")), "utf-8")
    (profile := tmp_path / "profile").mkdir()
    with running_firefox(profile) as tab:
        tab.open(path.as_uri())
        tab.drag("[aria-label=Utterance]")
        tab.value("all('[aria-label=Utterance]')[0].select()")
        tab.type(f"korean food{ENTER}")
        tab.until(f"{TOP_FOOD} === 'korean'")
        tab.open(path.as_uri())
        tab.until(f"{TOP_FOOD} === 'korean'")
    with running_firefox(profile) as tab:
        tab.open(path.as_uri())
        tab.until(f"{TOP_FOOD} === 'korean'")
