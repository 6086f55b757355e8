"""Accuracies as dots, each with its range and its numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from demo.screens.present.figures.parts import WIDTH
from tracker.experiments.results import Spread
from tracker.figures.plots import Axis, Plot, fitted_axis
from tracker.figures.svg import Drawing, rect, text, text_width
from tracker.figures.theme import Theme

_SIZE = 22


class Row(NamedTuple):
    """`cells` are printed after the dots. A `reference` row is hollow, and a `featured` one bold."""

    label: str
    spread: Spread
    cells: tuple[str, ...]
    reference: bool
    featured: bool


def intervals_drawing(
    rows: Sequence[Row], title: str, headings: Sequence[str], rule: float | None, theme: Theme
) -> Drawing:
    """`headings` name the cells' columns, and `rule` is a value to draw a line at."""
    columns = zip(headings, *(row.cells for row in rows), strict=True)
    widths = [max(text_width(cell, _SIZE) for cell in column) + _SIZE for column in columns]
    left = max(text_width(row.label, _SIZE) for row in rows) + _SIZE
    across = fitted_axis(min(row.spread.low for row in rows), max(row.spread.high for row in rows))
    pitch = min(380 / len(rows), 64)
    plot = Plot(
        WIDTH,
        46 + pitch * len(rows),
        Axis(across.low, across.high),
        Axis(len(rows), 0),
        theme,
        left,
        sum(widths) + _SIZE,
        40,
    )

    def cells(y: float, contents: Sequence[str], first: str, bold: bool = False) -> str:
        ends = (WIDTH - _SIZE / 2 - sum(widths[at + 1 :]) for at in range(len(widths)))
        return "".join(
            text(end, y, content, theme.muted if at else first, _SIZE, anchor="end", bold=bold and not at)
            for at, (end, content) in enumerate(zip(ends, contents, strict=True))
        )

    body = "".join(
        rect(0, plot.y(at), WIDTH, pitch, theme.highlight, 6) for at, row in enumerate(rows) if row.featured
    )
    for tick, name in across.ticks:
        body += plot.upright(tick, theme.line)
        body += text(plot.x(tick), plot.bottom + 28, name, theme.muted, _SIZE, anchor="middle")
    body += ("" if rule is None else plot.upright(rule, theme.muted, "5 4")) + cells(
        _SIZE, headings, theme.muted
    )
    for at, row in enumerate(rows):
        colour, middle = theme.muted if row.reference else theme.accent, at + 0.5
        body += text(_SIZE / 2, plot.y(middle) + 7, row.label, theme.text, _SIZE, bold=row.featured)
        body += plot.line(((row.spread.low, middle), (row.spread.high, middle)), colour, 3)
        body += plot.dot((row.spread.mean, middle), colour, radius=7, hollow=row.reference)
        body += cells(plot.y(middle) + 7, row.cells, theme.text, row.featured)
    body += text(
        plot.x((across.low + across.high) / 2), plot.bottom + 60, title, theme.muted, _SIZE, anchor="middle"
    )
    return Drawing(WIDTH, plot.bottom + 70, body)
