"""Times to a painted result, beside an edit's: `python -m tests.benchmarks.responses`.

They are an edit of the opening example, the same among 500 edited dialogs, a typed turn of a call, a change
of slide in the exported talk, and the default recogniser's reply after Stop on a recording of three seconds.
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import expect

from demo.workspace.commands import handle
from demo.workspace.resources import examples
from demo.workspace.session import File, Session
from demo.workspace.talks.files import STOCK
from tests.benchmarks.edit_latency import BELIEFS, SLIDER, timings
from tests.browser.screen import settle
from tests.browser.server import running_app, running_browser
from tests.browser.test_opening import upload
from tests.demo.workspace.views import workspace_file
from tests.speech.test_recogniser import CHEAP_THAI
from tracker.model import DEFAULT_MODEL

WINDOW = {"width": 1280, "height": 720}
CALL = ("thai food", "in the north", "something cheap", "indian instead", "their number", "and the address")

# Resolves just after the frame that follows a key.
AFTER_KEY = """async (target, key) => {
  const start = performance.now();
  target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, composed: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def crowded_workspace():
    first = examples()[0]
    session, many = Session(first, DEFAULT_MODEL), tuple(replace(first, id=str(each)) for each in range(500))
    session.open(File("many.json", many))
    for dialog in many:
        session.show(dialog)
        handle(session, {"do": "score", "turn": 0, "arc": 0, "value": "0.7"})
    session.go_to(1)
    return workspace_file(session)


def edits(browser, url):
    plain, crowded = pages = [browser.new_page(viewport=WINDOW) for _ in range(2)]
    for page in pages:
        page.goto(url)
        settle(page)
    upload(crowded, {"workspace.json": crowded_workspace()})
    expect(crowded.get_by_role("combobox", name="Dialog")).to_have_value(re.compile("499"), timeout=60_000)
    settle(crowded)
    rounds = [[timings(page, SLIDER, BELIEFS, 15) for page in (plain, crowded)] for _ in range(3)]
    return [statistics.median(chain(*each)) for each in zip(*rounds, strict=True)]


def typed_turn(browser, url):
    (page := browser.new_page(viewport=WINDOW)).goto(f"{url}/play")
    field, times = page.get_by_label("Say something"), []
    for count, text in enumerate(CALL * 2, 2):
        field.fill(text)
        page.wait_for_timeout(400)
        times.append(field.evaluate(AFTER_KEY, "Enter"))
        assert page.locator(".system").count() == count
    return statistics.median(times)


def slowest_slide(browser):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "talk.html"
        subprocess.run([sys.executable, "-m", "demo.cli", "export", "--talk", STOCK, "-o", path], check=True)
        (page := browser.new_page(viewport=WINDOW)).goto(path.as_uri())
    page.locator('main[data-busy="false"]').wait_for()
    times, seen = [], None
    while seen != (seen := page.url):
        page.wait_for_timeout(400)
        times.append(page.locator("body").evaluate(AFTER_KEY, "PageDown"))
    return max(times)


def spoken_turn(browser, url):
    """The median of three, after one that loads the recogniser."""
    (page := browser.new_page(viewport=WINDOW)).goto(f"{url}/play")
    times = []
    for count in range(1, 5):
        page.get_by_role("button", name="Record").click()
        page.get_by_role("button", name="Stop").wait_for()
        page.wait_for_timeout(3000)
        start = time.perf_counter()
        page.locator(".microphone").click()
        page.locator(".system").nth(count).wait_for(timeout=120_000)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def main():
    speaking = f"--use-file-for-fake-audio-capture={CHEAP_THAI}"
    with running_app() as server, running_browser(speaking) as browser:
        edit, among_many = edits(browser, server.url)
        figures = {
            "an edit": edit,
            "an edit among 500 dialogs": among_many,
            "a typed turn": typed_turn(browser, server.url),
            "the slowest change of slide": slowest_slide(browser),
            "a spoken turn": spoken_turn(browser, server.url),
        }
    for name, figure in figures.items():
        print(f"{name:28} {figure:7.1f} ms, {figure / edit:.2f} edits")


if __name__ == "__main__":
    main()
