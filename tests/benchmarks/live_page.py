"""The live page's size, its time to open and its time to paint a drag, beside the app's in the same run.

    python -m tests.benchmarks.live_page [--model NAME] [--edits N]

Both show the DSTC2 dev dialog with the median number of arcs, at its middle turn. Both are timed from a
slider's input event to the end of the first frame that shows new beliefs, which includes the wait for that
frame. The page is also timed for a drag in the graph, from the start of a frame to the end of its painting.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from msgspec.structs import replace

from demo.workspace.links import LinkWriter, link
from tests.benchmarks.edit_latency import median_dialog, timings
from tests.browser.screen import INSPECTOR, go_to_turn, settle
from tests.browser.server import running_app, running_browser
from tests.demo.workspace.views import unedited
from tracker.live.page import live_page
from tracker.model import DEFAULT_MODEL, load_model

WINDOW = {"width": 1280, "height": 720}
SLOWED = 4
OPENINGS = 3

# From the start of the navigation to the first frame that shows an edit.
FIRST_EDIT = """addEventListener("DOMContentLoaded", () => {
  const slider = document.querySelector(".hypothesis.selected .slider");
  slider.value = slider.value < 0.5 ? 0.9 : 0.1;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  window.edited = new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
    .then(() => performance.now());
})"""
# A browser hands over a pointer's moves at the start of a frame, and so does this.
DRAG = """async (count) => {
  const { left } = document.querySelector(".arc.selected").getBoundingClientRect();
  const start = Number(document.querySelector(".hypothesis.selected .slider").value);
  const point = (type, pixels) => document.querySelector(".arc.selected").dispatchEvent(
    new PointerEvent(type, { bubbles: true, isPrimary: true, pointerId: 1, clientX: left + pixels }));
  const shown = () => [...document.querySelectorAll(".belief")].map((each) => each.dataset.belief).join();
  const times = [];
  point("pointerdown", 0);
  for (let index = 0; index < count; index++) {
    const before = shown();
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    point("pointermove", (start < 0.5 ? 1 : -1) * (10 + 3 * (index % 15)));
    await new Promise((painted) => setTimeout(painted));
    times.push(performance.now() - began);
    if (shown() === before) throw new Error("The drag did not move the beliefs.");
  }
  point("pointerup", 0);
  return times;
}"""


def slowed_page(browser, rate):
    page = browser.new_page(viewport=WINDOW)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
    return page


def opening_time(browser, path, rate):
    page = slowed_page(browser, rate)
    page.add_init_script(FIRST_EDIT)
    page.goto(path.as_uri())
    time = page.evaluate("edited")
    page.close()
    return time


def page_times(browser, path, turn, rate, edits):
    opening = statistics.median(opening_time(browser, path, rate) for _ in range(OPENINGS))
    page = slowed_page(browser, rate)
    page.goto(path.as_uri())
    page.locator(".turns .list button").nth(turn).click()
    drags = page.evaluate(DRAG, 2 * edits)
    slides = timings(page, ".hypothesis.selected .slider", ".beliefs", edits)
    page.close()
    return opening, drags, slides


def app_times(browser, address, turn, rate, edits):
    page = slowed_page(browser, rate)
    page.goto(address)
    settle(page)
    go_to_turn(page, turn + 1)
    times = timings(page, f"{INSPECTOR} [data-here] [type=range]", f"{INSPECTOR} .bars", edits)
    page.close()
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--edits", type=int, default=30)
    options = parser.parse_args()
    dialog = median_dialog()
    turn, arcs = len(dialog.turns) // 2, sum(each.cnet.arc_count for each in dialog.turns)
    with tempfile.TemporaryDirectory() as folder, running_app() as app, running_browser() as browser:
        path = Path(folder) / "page.html"
        path.write_text(live_page([dialog], load_model(options.model)), encoding="utf-8")
        address = link(app.url, LinkWriter().token(replace(unedited(dialog), model=options.model)))
        print(f"{options.model} on {len(dialog.turns)} turns and {arcs} arcs")
        print(f"file                         {path.stat().st_size / 1e6:.2f} MB (aim: under 2)")
        for rate in (1, SLOWED):
            opening, drags, slides = page_times(browser, path, turn, rate, options.edits)
            in_page = statistics.median(slides)
            in_app = statistics.median(app_times(browser, address, turn, rate, options.edits))
            print("at full speed" if rate == 1 else f"with the browser's CPU slowed {rate} times")
            print(f"  opening to a painted edit  {opening:.0f} ms (aim: under 1000)")
            print(f"  a drag's frame             median {statistics.median(drags):.1f} ms (aim: under 16.7)")
            print(f"  slider to painted beliefs  page {in_page:.0f} ms, app {in_app:.0f} ms")
            print(f"  ratio of app to page       {in_app / in_page:.1f}")


if __name__ == "__main__":
    main()
