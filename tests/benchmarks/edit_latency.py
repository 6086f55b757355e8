"""Time from an edit to painted beliefs, against an empty component's round trip in the same run.

    python -m tests.benchmarks.edit_latency [--colouring] [--model NAME] [--edits N]

It opens the DSTC2 dev dialog with the median number of arcs, at its middle turn, with the gates in view.
`--colouring` first clicks the leading food, which colours the graph by contribution.
"""

import argparse
import statistics
import sys
from pathlib import Path

from tests.browser.screen import INSPECTOR, go_to_turn, settle
from tests.browser.server import APP, running_app, running_browser
from tracker.corpora.dstc2.corpus import find_corpus

EMPTY_APP = Path(__file__).with_name("empty_component.py")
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


def open_from_corpus(page, dialog):
    page.get_by_role("button", name="DSTC2").click()
    box = page.get_by_role("combobox", name="One of its")
    box.click()
    box.fill(dialog.id)
    page.get_by_role("option", name=dialog.id).click()
    page.locator(".turns .about", has_text="DSTC2").wait_for()
    go_to_turn(page, len(dialog.turns) // 2 + 1)


def timings(page, acted, watched, count):
    page.bring_to_front()
    handles = [page.locator(acted).first.element_handle(), page.locator(watched).element_handle()]
    times = []
    for index in range(WARM_UP + count):
        times.append(page.evaluate(TIME_TO_PAINT, [*handles, 0.2 + 0.5 * (index % 2) + 0.01 * (index % 19)]))
        page.wait_for_timeout(120)
    return times[WARM_UP:]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--colouring", action="store_true")
    parser.add_argument("--model", default="cnet-gru")
    parser.add_argument("--edits", type=int, default=60)
    options = parser.parse_args()
    dialog = median_dialog()
    # Run from the app's folder, the empty app gets the same Streamlit settings.
    with (
        running_app(("demo.cli", "--model", options.model)) as app,
        running_app(("streamlit", "run", str(EMPTY_APP)), folder=APP.parent) as empty,
        running_browser() as browser,
    ):
        inspector, blank = (browser.new_page(viewport={"width": 1280, "height": 720}) for _ in range(2))
        inspector.goto(app.url)
        blank.goto(empty.url)
        settle(inspector)
        open_from_corpus(inspector, dialog)
        if options.colouring:
            inspector.locator('.belief[data-slot="food"]').first.click()
            settle(inspector)
            inspector.get_by_role("button", name="Gates and editing").click()
            settle(inspector)
            if not inspector.locator(".graph .contribution").count():
                sys.exit("The graph is not coloured.")
        edits, trips = [], []
        for _ in range(ROUNDS):
            count = options.edits // ROUNDS
            edits += timings(inspector, ".rows [data-here] [type=range]", f"{INSPECTOR} .bars", count)
            trips += timings(blank, "input[type=range]", "output", count)
    edit, trip = statistics.median(edits), statistics.median(trips)
    arcs = sum(turn.cnet.arc_count for turn in dialog.turns)
    print(f"{options.model} on {len(dialog.turns)} turns and {arcs} arcs, {len(edits)} edits")
    print(f"edit to painted beliefs  median {edit:.0f} ms, slowest {max(edits):.0f} ms")
    print(f"empty component          median {trip:.0f} ms")
    print(f"ratio                    {edit / trip:.2f} (aim: 3 or less)")


if __name__ == "__main__":
    main()
