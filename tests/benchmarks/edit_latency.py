"""Time from a slider to painted beliefs in the app and the exported page, beside a component's round trip.

    python -m tests.benchmarks.edit_latency [--model NAME] [--edits N] [--slowed RATE]

Both show the DSTC2 dev dialog with the median number of arcs, at its middle turn. Each time runs from the
slider's input event to the end of the first frame that shows new beliefs.
"""

import argparse
import statistics
import sys
import tempfile
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from demo.workspace.links import link, token_of
from tests.browser.screen import settle, turns
from tests.browser.server import APP, running_app, running_browser
from tests.demo.workspace.views import unedited
from tracker.corpora.dstc2.corpus import find_corpus
from tracker.live.page import live_page
from tracker.model import DEFAULT_MODEL, load_model

EMPTY_APP = Path(__file__).with_name("empty_component.py")
SLIDER, BELIEFS = ".hypothesis.selected .slider", ".beliefs"
WARM_UP = 5
ROUNDS = 4

# Resolves just after the first frame that shows a change in `watched`.
TIME_TO_PAINT = """async ([acted, watched, value]) => {
  const changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => (observer.disconnect(), resolve()));
    observer.observe(watched, { attributes: true, childList: true, subtree: true });
  });
  const start = performance.now();
  acted.value = value;
  acted.dispatchEvent(new Event("input", { bubbles: true }));
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}"""


def median_dialog():
    corpus = find_corpus()
    if corpus is None:
        sys.exit("This needs DSTC2: set DSTC2_DIR, or run `cnet-tracker download`.")
    dialogs = sorted(
        corpus.dialogs("dev"), key=lambda dialog: sum(turn.cnet.arc_count for turn in dialog.turns)
    )
    return dialogs[len(dialogs) // 2]


def timings(page, acted, watched, count):
    page.bring_to_front()
    handles = [page.locator(acted).first.element_handle(), page.locator(watched).element_handle()]
    times = []
    for index in range(WARM_UP + count):
        times.append(page.evaluate(TIME_TO_PAINT, [*handles, 0.2 + 0.5 * (index % 2) + 0.01 * (index % 19)]))
        # A fixed pause would lock each edit to one phase of the screen's frames.
        page.wait_for_timeout(120 + 7 * index % 17)
    return times[WARM_UP:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--edits", type=int, default=240)
    parser.add_argument("--slowed", type=int, default=1, help="slow the browser's CPU this many times")
    options = parser.parse_args()
    dialog = median_dialog()
    # Run from the app's folder, the empty app gets the same Streamlit settings.
    with (
        tempfile.TemporaryDirectory() as folder,
        running_app() as server,
        running_app(("streamlit", "run", str(EMPTY_APP)), folder=APP.parent) as empty,
        running_browser() as browser,
    ):
        path = Path(folder) / "page.html"
        size = path.write_text(live_page([dialog], load_model(options.model)), encoding="utf-8")
        token = token_of(replace(unedited(dialog), model=options.model))
        addresses = (link(server.url, token), path.as_uri(), empty.url)
        app, page, blank = tabs = [
            browser.new_page(viewport={"width": 1280, "height": 720}) for _ in addresses
        ]
        for tab, address in zip(tabs, addresses, strict=True):
            tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": options.slowed})
            tab.goto(address)
        for tab in (app, page):
            turns(tab).nth(len(dialog.turns) // 2).click()
        settle(app)
        watched = ((app, SLIDER, BELIEFS), (page, SLIDER, BELIEFS), (blank, "input[type=range]", "output"))
        rounds = [[timings(*each, options.edits // ROUNDS) for each in watched] for _ in range(ROUNDS)]
    in_app, in_page, trip = (statistics.median(chain(*each)) for each in zip(*rounds, strict=True))
    arcs = sum(turn.cnet.arc_count for turn in dialog.turns)
    print(f"{options.model} on {len(dialog.turns)} turns and {arcs} arcs; the page has {size / 1e6:.2f} MB")
    print(
        f"medians                 app {in_app:.1f} ms, page {in_page:.1f} ms, empty component {trip:.1f} ms"
    )
    print(f"app to page             {in_app / in_page:.2f}")
    print(f"app to empty component  {in_app / trip:.2f}")


if __name__ == "__main__":
    main()
