"""Reading and working the Present page."""

from pathlib import Path

TALK = ".st-key-talk .surface"
_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


def settle(page):
    """Wait until every key has been applied, and the slide's widgets are there."""
    page.locator(f'{TALK}[data-busy="false"]').wait_for(timeout=90_000)
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()
    if page.locator(".st-key-talk_player").count():
        page.locator('.st-key-talk_player [data-busy="false"] .live[aria-busy="false"]').wait_for()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def place(page):
    return page.locator(f"{TALK} .body").get_attribute("data-place")


def finding(page):
    return page.locator(f"{TALK} .finding").inner_text()


def layout_faults(page, smallest_text=20):
    return page.evaluate(_LAYOUT_FAULTS, smallest_text)
