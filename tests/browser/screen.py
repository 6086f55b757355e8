"""The inspector in the app, where a step also waits for the server."""

import re

from playwright.sync_api import expect

from tests.browser.live import view
from tests.browser.live.view import arc as arc
from tests.browser.live.view import leading as leading

INSPECTOR = ".st-key-inspector .live"

# Until a choice has been answered, the page looks settled but is still the old one.
NOTE_A_RUN = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  window.hasRun = false;
  window.runs?.disconnect();
  window.runs = new MutationObserver(() => (window.hasRun ||= app.dataset.testScriptState === "notRunning"));
  window.runs.observe(app, { attributeFilter: ["data-test-script-state"] });
}"""


def settle(page):
    """Wait until every command has been applied and drawn."""
    page.locator('.st-key-inspector [data-busy="false"] .live[aria-busy="false"]').wait_for(timeout=90_000)
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()


def shown_beliefs(page):
    """The bars on screen, as {(slot, value): belief}. A request's value is the empty string."""
    settle(page)
    rows = page.locator(".live .belief").evaluate_all(view.BARS)
    return {(slot, value): round(belief, 5) for slot, value, belief in rows}


def assert_shows(page, beliefs):
    settle(page)
    view.assert_shows(page, beliefs)


def enter(page, label, text):
    view.enter(page, label, text)
    settle(page)


def score(page, word):
    """As its arc shows it, such as ".08"."""
    return arc(page, word).locator(".number")


def turns(page):
    return page.locator(".turns .list button")


def go_to_turn(page, number):
    turns(page).nth(number - 1).click()
    settle(page)


def choose(page, picker, option):
    """Pick from the toolbar's "Dialog" or "Model" box."""
    box = page.get_by_role("combobox", name=picker)
    is_change = box.input_value().removeprefix("✎ ") != option
    box.click()
    box.fill(option)
    page.evaluate(NOTE_A_RUN)
    page.get_by_role("option").filter(has_text=re.compile(f"^(✎ )?{re.escape(option)}$")).click()
    expect(page.get_by_role("listbox")).to_have_count(0)
    if is_change:
        page.wait_for_function("window.hasRun")
    settle(page)
