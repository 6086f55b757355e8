"""An audience editing at once, on loopback: latency, errors, and leaks from one visitor to another.

    python -m tests.benchmarks.audience [--visitors 20] [--seconds 120] [--interval 2] [--dstc2] [--costly]

Each visitor adds a word of its own, then keeps changing that word's score. Each address that the server
gives back must hold that visitor's dialog. `--dstc2` uses the median dev dialog, not the example.
With `--costly`, one more visitor keeps bringing `costly_inputs` to it, in Chromium, as a stranger.
"""

import argparse
import asyncio
import random
import statistics
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from urllib.parse import parse_qs

from demo.workspace.links import PARAMETER, read_token, token_of
from demo.workspace.resources import examples
from demo.workspace.session import Session
from tests.benchmarks import costly_inputs
from tests.benchmarks.edit_latency import median_dialog
from tests.benchmarks.visitor import visiting
from tests.browser.screen import settle
from tests.browser.server import running_app, running_browser
from tracker.dialog import Cnet, edits

AIM_MS = 500
PATIENCE_S = 60


@dataclass
class Visit:
    word: str
    dialogs: list = field(default_factory=list)
    queries: list = field(default_factory=list)
    latencies: list = field(default_factory=list)
    errors: list = field(default_factory=list)


def starting_session(dstc2):
    session = Session(median_dialog() if dstc2 else examples()[0], "cnet-gru")
    if dstc2:
        session.go_to(len(session.dialog.turns) // 2)
    return session


def query_of(session):
    return f"{PARAMETER}={token_of(session.snapshot())}"


def edits_of(session, word, draw):
    """The dialog with this word added, at one score after another."""
    steps = session.dialog.turns[session.turn].cnet.scores()
    while True:
        cnet = Cnet.from_scores([*steps, {word: round(draw.uniform(0.05, 0.95), 4)}])
        yield edits.with_cnet(session.dialog, session.turn, cnet)


async def visit(server, session, number, options, everyone):
    record, draw = Visit(f"visitor{number}x"), random.Random(number)
    async with visiting(server, query_of(session)) as visitor:
        dialogs = edits_of(session, record.word, draw)
        await everyone.wait()
        start = time.perf_counter() + draw.uniform(0, options.interval)
        for edit in range(round(options.seconds / options.interval)):
            # Timed from when the edit was due, so that a slow answer cannot hide the wait that it causes.
            due = start + edit * options.interval
            await asyncio.sleep(due - time.perf_counter())
            record.dialogs.append(next(dialogs))
            await asyncio.wait_for(visitor.edit(record.dialogs[-1]), PATIENCE_S)
            record.latencies.append(1000 * (time.perf_counter() - due))
            record.queries.append(visitor.query)
        record.errors = visitor.errors
    return record


def wrong_addresses(record):
    def cnets(dialog):
        return [turn.cnet.scores() for turn in dialog.turns]

    linked = (read_token(parse_qs(query)[PARAMETER][0]).dialog for query in record.queries)
    return sum(cnets(one) != cnets(other) for one, other in zip(linked, record.dialogs, strict=True))


def bring_costly_inputs(server, inputs, over):
    """Each in a new tab, with no pause. Returns how often each was shown or refused."""
    outcomes, url = Counter(), costly_inputs.as_stranger(server.url)
    with running_browser() as browser:
        for name, brought in cycle(inputs.items()):
            if over.is_set():
                break
            with browser.new_page() as page:
                if isinstance(brought, str):
                    page.goto(f"{url}/{brought}")
                else:
                    page.goto(url)
                    settle(page)
                    costly_inputs.drop(page, brought)
                outcomes[f"{name}: {costly_inputs.outcome(page)}"] += 1
    return outcomes


async def audience(server, session, options):
    async with visiting(server):  # The first visit imports the app.
        pass
    everyone, over, costly = asyncio.Barrier(options.visitors), threading.Event(), None
    if options.costly:
        inputs = costly_inputs.for_a_visitor()
        costly = asyncio.create_task(asyncio.to_thread(bring_costly_inputs, server, inputs, over))
    try:
        records = await asyncio.gather(
            *(visit(server, session, number, options, everyone) for number in range(options.visitors))
        )
    finally:
        over.set()
    return records, await costly if costly else {}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--interval", type=float, default=2)
    parser.add_argument("--dstc2", action="store_true")
    parser.add_argument("--costly", action="store_true")
    options = parser.parse_args()
    session = starting_session(options.dstc2)
    with running_app(("demo.cli",)) as server:
        records, brought = asyncio.run(audience(server, session, options))
        tracebacks = server.log.read_text().count("Traceback")
    latencies = [latency for record in records for latency in record.latencies]
    errors = [error for record in records for error in record.errors]
    wrong = sum(wrong_addresses(record) for record in records)
    slow = statistics.quantiles(latencies, n=20, method="inclusive")[-1]
    print(f"{options.visitors} visitors, an edit every {options.interval:g} s for {options.seconds:g} s")
    print("They are websocket clients, not browsers: the times leave out painting.")
    for outcome, count in brought.items():
        print(f"costly visitor   {outcome}, {count} times")
    print(f"edits            {len(latencies):,}")
    print(f"errors           {len(errors) + tracebacks}", *errors[:3], sep="\n  ")
    print(f"leaks            {wrong} addresses hold another dialog than their visitor's")
    print(f"latency          median {statistics.median(latencies):.0f} ms, slowest {max(latencies):.0f} ms")
    print(f"95th percentile  {slow:.0f} ms (aim: {AIM_MS} ms or less)")
    sys.exit(bool(errors or tracebacks or wrong))


if __name__ == "__main__":
    main()
