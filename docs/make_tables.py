"""Rewrites the tables of results in the README and the docs from the results file.

python -m docs.make_tables
"""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.experiments.results import Figures, GridRow, Results, recorded_results
from tracker.storage import write_whole

ROOT = Path(__file__).parent.parent
PAGES = (ROOT / "README.md", ROOT / "docs/models.md", ROOT / "docs/results.md")

_MARKED = re.compile(r"(<!-- table: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def grid(results: Results, split: str) -> str:
    def cell(row: GridRow, figure: str) -> str:
        return "{:.3f} ({:.3f}–{:.3f})".format(*row.spread(split, figure))

    rows = (
        (row.label, str(len(row.runs)), *(cell(row, each) for each in Figures._fields))
        for row in results.grid
    )
    return table(("Model", "Seeds", "Joint accuracy", "Joint L2", "Request accuracy"), rows)


def intervals(results: Results) -> str:
    cells: dict[str, list[str]] = {}
    for each in results.comparisons:
        cells.setdefault(each.name, []).append(
            f"{each.difference:+.3f} ({each.low:+.3f} to {each.high:+.3f})"
        )
    rows = ((row.label, *cells[row.name]) for row in results.grid if row.name in cells)
    return table(("Model", "Dev", "Test"), rows)


def shipped(results: Results, input: Input) -> str:
    def cells(figures: Figures | None) -> list[str]:
        return [f"{each:.3f}" for each in figures] if figures else ["seen"] * 3

    rows = (
        (f"`{row.name}`", cells(row.figures("dev", input))[0], *cells(row.figures("test", input)))
        for row in results.shipped
    )
    title = f"From the {DSTC2_INPUT_NAMES[input]}"
    return table((title, "Dev joint", "Test joint", "Test L2", "Test requests"), rows)


def typed(results: Results) -> str:
    rows = ((f"`{row.name}`", f"{row.woz:.3f}") for row in results.shipped if row.woz is not None)
    return table(("Model", "Joint accuracy on WOZ 2.0 validate"), rows)


def sizes(results: Results) -> str:
    rows = (
        (f"`{row.name}`", str(len(row.recipes)), f"{row.parameters:,}", f"{row.file_bytes / 1e6:.1f} MB")
        for row in results.shipped
    )
    return table(("Model", "Networks", "Parameters", "File"), rows)


def headline(results: Results) -> str:
    rows = (
        (f"`{row.name}`", *(f"{figures.joint:.3f}" for figures in each if figures), f"{row.woz:.3f}")
        for row in results.shipped
        if row.name in ("cnet-gru-everyday", "1best-gru-everyday", "cnet-gru", "ensemble")
        for each in [(row.figures("test", Input.CNET), row.figures("test", Input.FUSED))]
    )
    header = (
        "Joint goal accuracy",
        "DSTC2 test, batch cnet",
        "DSTC2 test, fused cnet",
        "WOZ 2.0 validate, typed",
    )
    return table(header, rows)


TABLES: dict[str, Callable[[Results], str]] = {
    "grid-dev": lambda results: grid(results, "dev"),
    "grid-test": lambda results: grid(results, "test"),
    "intervals": intervals,
    "shipped-cnet": lambda results: shipped(results, Input.CNET),
    "shipped-fused": lambda results: shipped(results, Input.FUSED),
    "typed": typed,
    "sizes": sizes,
    "headline": headline,
}


def with_tables(page: str) -> str:
    return _MARKED.sub(lambda match: match[1] + TABLES[match[2]](recorded_results()) + match[3], page)


if __name__ == "__main__":
    for path in PAGES:
        write_whole(path, with_tables(path.read_text("utf-8")).encode())
