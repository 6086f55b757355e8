"""Legal inputs that are small to send and costly to work on, and a visitor who brings them to the app."""

import gzip
import random

from demo.workspace.links import PARAMETER, token_of
from demo.workspace.view import View
from tests.browser.screen import INSPECTOR, settle
from tracker import Cnet, Dialog, Turn, write
from tracker.dialog import WELCOME
from tracker.model import DEFAULT_MODEL, load_model

WORDS = (
    *("thai", "indian", "italian", "chinese", "food", "cheap", "expensive", "moderate", "north", "south"),
    *("east", "west", "centre", "i", "want", "a", "restaurant", "in", "the", "part"),
)
LONG_ACTS = (Turn(Cnet.from_text("thai"), f"inform(food={'a ' * 4990})"),) * 49
PATIENCE_MS = 120_000


def dialog_file(name, turns):
    return gzip.compress(write([Dialog(name, turns)]).encode(), 1)


def many_hypotheses(count):
    """In turns of 1,000 steps of 20."""
    turn = Turn(Cnet.from_scores([dict.fromkeys(WORDS, 0.05)] * 1000), WELCOME)
    return dialog_file("costly", (turn,) * (count // 20_000))


def long_turn():
    """2,000 words, of which one near the end has a rival that can win."""
    steps = [{WORDS[4 + index % 16]: 1.0} for index in range(2000)]
    steps[1990] = {"thai": 0.8, "korean": 0.2}
    return dialog_file("costly", (Turn(Cnet.from_scores(steps), WELCOME),))


def many_turns():
    return dialog_file("costly", (Turn(Cnet.from_text("thai food"), WELCOME),) * 9999)


def long_nbest_list():
    """2,000 sentences of 49 words, no two alike."""
    draw = random.Random(0)
    lines = (f"{-rank / 100} {' '.join(draw.choices(WORDS, k=49))}\n" for rank in range(2000))
    return "".join(lines).encode()


def query(name, turns):
    dialog, count = Dialog(name, turns), len(turns)
    view = View(dialog, dialog, tuple(range(count)), DEFAULT_MODEL, load_model().cleaning, turn=count - 1)
    return f"?{PARAMETER}={token_of(view)}"


def for_a_visitor():
    """Files as bytes, and a link's query as text."""
    return {
        "500,000 hypotheses": many_hypotheses(500_000),
        "a link with long system acts": query("costly", LONG_ACTS),
        "1,000,000 hypotheses": many_hypotheses(1_000_000),
        "a 2,000-word turn": long_turn(),
        "9,999 turns": many_turns(),
        "an n-best list of 2,000 sentences": long_nbest_list(),
    }


def as_stranger(url):
    """The same loopback server under another name, by which the app knows that it is shared."""
    return url.replace("//localhost", "//guest.localhost")


def drop(page, content):
    page.locator(".st-key-open_menu button").first.click()
    page.locator("input[type=file]").set_input_files({"name": "costly", "mimeType": "", "buffer": content})


def outcome(page):
    """Wait for the costly dialog or for its refusal."""
    refusal = page.get_by_text("too large for a shared server")
    opened = page.locator('.st-key-dialog_picker:has-text("costly"), .st-key-dialog_picker [value*="costly"]')
    refusal.or_(opened).first.wait_for(timeout=PATIENCE_MS)
    if refusal.count():
        return "refused"
    page.locator(f"{INSPECTOR} .belief").first.wait_for(timeout=PATIENCE_MS)
    settle(page)
    return "shown"
