"""The server's resident memory over a long run of edits by one visitor, a websocket client.

    python -m tests.benchmarks.edit_memory [--edits 2000] [--dstc2] [--panel TITLE]

The undo history and the caches fill first, so growth is measured over the second half.
"""

import argparse
import asyncio
import random
import subprocess
import sys

from tests.benchmarks.audience import edits_of, query_of, starting_session
from tests.benchmarks.visitor import visiting
from tests.browser.server import running_app

READINGS = 10
FLAT_RATIO = 1.01


def resident_mb(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


async def readings(server, session, edits):
    async with visiting(server, query_of(session)) as visitor:
        dialogs = edits_of(session, "visitor", random.Random(0))
        await visitor.edit(next(dialogs))
        sizes = []
        for reading in range(READINGS + 1):
            for _ in range(edits // READINGS if reading else 0):
                await visitor.edit(next(dialogs))
            sizes.append(resident_mb(server.pid))
            print(f"{reading * (edits // READINGS):6,} edits  {sizes[-1]:6.1f} MB", flush=True)
        if visitor.errors:
            sys.exit(visitor.errors[0])
    return sizes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=2000)
    parser.add_argument("--dstc2", action="store_true", help="edit the median dev dialog")
    parser.add_argument("--panel", help="keep the panel with this title open")
    options = parser.parse_args()
    session = starting_session(options.dstc2)
    session.panel = options.panel
    with running_app(("demo.cli",)) as server:
        sizes = asyncio.run(readings(server, session, options.edits))
    middle, last = sizes[READINGS // 2], sizes[-1]
    print(f"whole run    {last - sizes[0]:+.1f} MB")
    print(f"second half  {last - middle:+.1f} MB, ratio {last / middle:.3f} (flat: {FLAT_RATIO} or less)")


if __name__ == "__main__":
    main()
