"""Rewrites the tables of results in the README and the docs from the results file.

python -m docs.make_tables
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path

from tracker.corpora.inputs import Input
from tracker.experiments.results import Figures, Results, ShippedScore, recorded_results
from tracker.storage import write_whole

ROOT = Path(__file__).parent.parent
PAGES = (ROOT / "README.md", ROOT / "docs/models.md", ROOT / "docs/conversations.md")
INPUTS, SPLITS = (Input.CNET, Input.FUSED), ("dev", "test")

_MARKED = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def grid(results: Results) -> str:
    gains = {
        each.name: f"{each.difference:+.3f} ({each.low:+.3f} to {each.high:+.3f})"
        for each in results.comparisons
        if each.split == "test"
    }
    rows = (
        (row.label, *(f"{row.spread(split, 'joint').mean:.3f}" for split in SPLITS), gains.get(row.name, ""))
        for row in results.grid
    )
    return table(("Model", "Dev", "Test", "Gain on test"), rows)


def shipped(results: Results) -> str:
    def row_of(name: str, scores: Sequence[ShippedScore], *rest: str) -> tuple[str, ...]:
        joints = {(each.input, each.split): f"{Figures.of(each.scores).joint:.3f}" for each in scores}
        return (f"`{name}`", *(joints.get(each, "seen") for each in product(INPUTS, SPLITS)), *rest)

    rows = [
        row_of(row.name, row.scores, f"{row.woz:.3f}", f"{row.woz_test:.3f}", f"{row.file_bytes / 1e6:.1f}")
        for row in results.shipped
    ]
    header = ("Model", "Batch dev", "Batch test", "Fused dev", "Fused test", "WOZ validate", "WOZ test", "MB")
    return table(header, [*rows, row_of("keywords", results.keywords, "", "", "")])


def calls(results: Results) -> str:
    rows = (
        (
            f"{each.confirm_below:g}",
            f"{each.own.success:.3f} / {each.twin.success:.3f}",
            f"{each.own.turns:.2f} / {each.twin.turns:.2f}",
            f"{each.own.first_offer_right:.3f} / {each.twin.first_offer_right:.3f}",
            f"{each.difference:+.3f} ({each.low:+.3f} to {each.high:+.3f})",
        )
        for each in results.calls
    )
    return table(("Threshold", "Success", "Turns", "First offer right", "Lead"), rows)


def headline(results: Results) -> str:
    rows = (
        (f"`{row.name}`", *(f"{figures.joint:.3f}" for figures in each if figures), f"{row.woz_test:.3f}")
        for row in results.shipped
        if row.name in ("cnet-gru-everyday", "1best-gru-everyday", "cnet-gru", "ensemble")
        for each in [[row.figures("test", input) for input in INPUTS]]
    )
    header = ("Joint goal accuracy on test", "DSTC2, batch cnet", "DSTC2, fused cnet", "WOZ 2.0, typed")
    return table(header, rows)


TABLES: dict[str, Callable[[Results], str]] = {
    "grid": grid,
    "shipped": shipped,
    "calls": calls,
    "headline": headline,
}


def with_tables(page: str) -> str:
    return _MARKED.sub(lambda match: match[1] + TABLES[match[2]](recorded_results()) + match[3], page)


if __name__ == "__main__":
    for path in PAGES:
        write_whole(path, with_tables(path.read_text("utf-8")).encode())
