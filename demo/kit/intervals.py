"""A dot chart: a row for each figure, with its interval and its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tracker.figures.svg import Drawing, escape, fitted, path, rect, text, text_width
from tracker.figures.theme import Theme

_MOST_TICKS = 6


@dataclass(frozen=True)
class Row:
    """`cells` are printed after the chart. A `reference` row is hollow, and a `featured` one bold."""

    label: str
    value: float
    low: float
    high: float
    cells: tuple[str, ...]
    reference: bool = False
    featured: bool = False


@dataclass(frozen=True)
class Chart:
    """`headings` name the cells' columns. `rule` is a value to draw a line at."""

    axis: str
    headings: tuple[str, ...]
    rows: Sequence[Row]
    rule: float | None = None

    def drawing(self, theme: Theme, width: float = 980, size: float = 15, pitch: float = 29) -> Drawing:
        """`size` is the type's, and `pitch` a row's height."""
        columns = zip(self.headings, *(row.cells for row in self.rows), strict=True)
        widths = [max(text_width(cell, size) for cell in column) + size for column in columns]
        left = min(max(text_width(row.label, size) for row in self.rows) + size, width * 0.4)
        right = width - sum(widths) - size
        values = [each for row in self.rows for each in (row.low, row.high)]
        ticks, digits = _ticks([*values, *([] if self.rule is None else [self.rule])])
        top = 1.8 * size
        bottom = top + pitch * len(self.rows)

        def x(value: float) -> float:
            return left + (right - left) * (value - ticks[0]) / (ticks[-1] - ticks[0])

        def cells(y: float, contents: Sequence[str], first: str, bold: bool = False) -> str:
            ends = (width - size / 2 - sum(widths[at + 1 :]) for at in range(len(widths)))
            return "".join(
                text(end, y, content, theme.muted if at else first, size, anchor="end", bold=bold and not at)
                for at, (end, content) in enumerate(zip(ends, contents, strict=True))
            )

        body = "".join(
            rect(0, top + pitch * at, width, pitch, theme.highlight, 6)
            for at, row in enumerate(self.rows)
            if row.featured
        )
        for tick in ticks:
            name = f"{tick:z.{digits}f}".replace("-", "−")
            body += path(f"M{x(tick):.1f} {top:.1f}V{bottom:.1f}", theme.line)
            body += text(x(tick), bottom + 1.3 * size, name, theme.muted, size, anchor="middle")
        if self.rule is not None:
            body += path(
                f"M{x(self.rule):.1f} {top:.1f}V{bottom:.1f}", theme.muted, 1.4, 'stroke-dasharray="5 4"'
            )
        body += cells(size, self.headings, theme.muted)
        for at, row in enumerate(self.rows):
            middle = top + pitch * (at + 0.5)
            y, name = middle + 0.34 * size, fitted(row.label, left, size)
            drawn = text(size / 2, y, name, theme.text, size, bold=row.featured)
            drawn += _mark(row, (x(row.low), x(row.value), x(row.high)), middle, size, theme)
            drawn += cells(y, row.cells, theme.text, row.featured)
            body += f'<g class="row" data-label="{escape(row.label)}">{drawn}</g>'
        half = text_width(self.axis, size) / 2
        centre = max(min((left + right) / 2, width - half), min(half, width / 2))
        body += text(centre, bottom + 2.8 * size, self.axis, theme.muted, size, anchor="middle")
        return Drawing(width, bottom + 3.2 * size, body)


def _mark(row: Row, places: tuple[float, float, float], y: float, size: float, theme: Theme) -> str:
    low, value, high = places
    colour, cap = theme.muted if row.reference else theme.accent, 0.4 * size
    ends = f"M{low:.1f} {y - cap:.1f}v{2 * cap:.1f}m0 {-cap:.1f}H{high:.1f}m0 {-cap:.1f}v{2 * cap:.1f}"
    fill = theme.background if row.reference else colour
    style = f'r="{0.28 * size:.1f}" fill="{fill}" stroke="{colour}" stroke-width="2"'
    return path(ends, colour, size / 9) * (high > low) + f'<circle cx="{value:.1f}" cy="{y:.1f}" {style}/>'


def _ticks(values: Sequence[float]) -> tuple[list[float], int]:
    """Round numbers that enclose the values, and the decimals that they need."""
    low, high = min(values), max(values)
    rough = max(high - low, 0.01) / (_MOST_TICKS - 1)
    power = math.floor(math.log10(rough))
    step = next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= rough)
    first, last = math.ceil(low / step) - 1, math.floor(high / step) + 1
    return [index * step for index in range(first, last + 1)], max(0, -math.floor(math.log10(step) + 1e-9))
