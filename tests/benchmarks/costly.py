"""Time and peak memory for legal inputs that are costly. The targets are 15 s and 1.5 GB for each.

    python -m tests.benchmarks.costly [--only TEXT]

A command gets a process of its own, with its start-up. The app gets a fresh private server, which refuses
nothing for its cost, and is timed in Chromium until the beliefs are drawn. Its memory is read from /proc.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks import costly_inputs as inputs
from tests.browser.screen import settle
from tests.browser.server import running_app, running_browser

TARGET_SECONDS, TARGET_MB = 15, 1500


def command(module, content, line):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "input").write_bytes(content())
        arguments = [sys.executable, "-c", f"from {module} import main; main()", *line.split()]
        started = time.perf_counter()
        with subprocess.Popen(
            arguments, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as run:
            said = run.stderr.read().decode()
            _, status, usage = os.wait4(run.pid, 0)
        seconds = time.perf_counter() - started
    assert "Traceback" not in said, said
    return seconds, usage.ru_maxrss / 1000, f"refused: {said.splitlines()[-1]}" if status else "done"


def app(content=None, query=None):
    brought = (content or query)()
    with running_app(("demo.cli",)) as server, running_browser() as browser:
        page = browser.new_page()
        page.goto(server.url)
        settle(page)
        started = time.perf_counter()
        if query:
            page.goto(f"{server.url}/{brought}")
        else:
            inputs.drop(page, brought)
        result, seconds = inputs.outcome(page), time.perf_counter() - started
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        assert "Traceback" not in (log := server.log.read_text()), log
    return seconds, int(peak[1]) / 1000, result


def cases():
    tracker, demo = partial(command, "tracker.cli"), partial(command, "demo.cli")
    huge, explain = partial(inputs.many_hypotheses, 800_000), "explain input --slot food"
    yield "500,000 hypotheses, in the app", partial(app, partial(inputs.many_hypotheses, 500_000))
    yield (
        "a link with long system acts",
        partial(app, query=partial(inputs.query, "costly", inputs.LONG_ACTS)),
    )
    yield "explain, 800,000 hypotheses", partial(tracker, huge, explain)
    yield "the same, with --json", partial(tracker, huge, f"{explain} --json")
    yield "explain, a 2,000-word turn", partial(tracker, inputs.long_turn, explain)
    yield "the same, with --flip", partial(tracker, inputs.long_turn, f"{explain} --value korean --flip")
    yield "SVG export, 9,999 turns", partial(demo, inputs.many_turns, "export input -o out.svg")
    yield "an n-best list, 2,000 × 49 words", partial(tracker, inputs.long_nbest_list, "track input")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="Only the inputs whose name has this text.")
    only = parser.parse_args().only
    print(f"{'input':34}{'seconds':>8}{'of target':>10}{'MB':>6}{'of target':>10}  outcome")
    for name, measure in cases():
        if only in name:
            seconds, peak, result = measure()
            figures = f"{seconds:8.1f}{seconds / TARGET_SECONDS:10.2f}{peak:6.0f}{peak / TARGET_MB:10.2f}"
            print(f"{name:34}{figures}  {result[:150]}", flush=True)


if __name__ == "__main__":
    main()
