"""Small line plots in SVG, for what must follow an edit or be clicked."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tracker.figures.svg import Drawing, escape, fitted, path, text
from tracker.figures.theme import Theme

Point = tuple[float, float]

_SIZE = 12
_LABEL_SIZE = 13
_LABEL_HEIGHT = 14


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()
    title: str = ""

    def fraction(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


PROBABILITY_TICKS = ((0, "0"), (0.5, ".5"), (1, "1"))


def fitted_axis(low: float, high: float) -> Axis:
    """A range that holds both values, and ends on round numbers."""
    span = max(high - low, 0.02)
    power = 10 ** math.floor(math.log10(span / 4))
    step = next(power * each for each in (1, 2, 5, 10) if span / (power * each) <= 4.5)
    last = math.ceil(round(high / step, 6))
    first = min(math.floor(round(low / step, 6)), last - 1)
    if first < 0 <= low:
        first, last = 0, max(last, 1)
    values = [index * step for index in range(first, last + 1)]
    labels = (f"{each:,g}".replace("-", "−") for each in values)
    return Axis(values[0], values[-1], list(zip(values, labels, strict=True)))


@dataclass(frozen=True)
class Plot:
    """Turns data into marks. `left`, `right` and `top` are the room outside the axes."""

    width: float
    height: float
    across: Axis
    up: Axis
    theme: Theme
    left: float = 38
    right: float = 12
    top: float = 8

    @property
    def bottom(self) -> float:
        return self.height - (38 if self.across.title else 19 if self.across.ticks else 6)

    def x(self, value: float) -> float:
        return self.left + self.across.fraction(value) * (self.width - self.left - self.right)

    def y(self, value: float) -> float:
        return self.bottom - self.up.fraction(value) * (self.bottom - self.top)

    def drawing(self, marks: Iterable[str], behind: str = "") -> Drawing:
        theme, end = self.theme, self.width - self.right
        body = behind
        for value, label in self.up.ticks:
            body += path(f"M{self.left} {self.y(value):.1f}H{end}", theme.line)
            body += text(self.left - 6, self.y(value) + 4, label, theme.muted, _SIZE, anchor="end")
        for value, label in self.across.ticks:
            body += text(self.x(value), self.bottom + 15, label, theme.muted, _SIZE, anchor="middle")
        if title := self.across.title:
            body += text((self.left + end) / 2, self.height - 4, title, theme.muted, 13, anchor="middle")
        if title := self.up.title:
            body += text(0, 13, fitted(title, self.width, 14), theme.text, 14, bold=True)
        return Drawing(self.width, self.height, body + "".join(marks))

    def line(self, points: Iterable[Point], colour: str, width: float = 2.2, dashes: str = "") -> str:
        commands = "L".join(f"{self.x(x):.1f} {self.y(y):.1f}" for x, y in points)
        more = 'stroke-linejoin="round"' + (f' stroke-dasharray="{dashes}"' if dashes else "")
        return path(f"M{commands}", colour, width, more) if commands else ""

    def upright(self, value: float, colour: str, dashes: str = "") -> str:
        return self.line(((value, self.up.low), (value, self.up.high)), colour, 1, dashes)

    def dot(self, point: Point, colour: str, tip: str = "", radius: float = 3.8, hollow: bool = False) -> str:
        fill, edge = (self.theme.background, colour) if hollow else (colour, self.theme.background)
        place = f'cx="{self.x(point[0]):.1f}" cy="{self.y(point[1]):.1f}" r="{radius:.1f}"'
        title = f"<title>{escape(tip)}</title>" if tip else ""
        return f'<circle {place} fill="{fill}" stroke="{edge}" stroke-width="1.5">{title}</circle>'

    def end_labels(self, lines: Iterable[tuple[float, str, str]]) -> str:
        """Each line's last value, name and colour. The names stand to its right, moved apart as needed."""
        ordered = sorted(lines, key=lambda line: -line[0])
        body, y = "", self.top - _LABEL_HEIGHT
        for rank, (value, name, colour) in enumerate(ordered):
            lowest = self.bottom - _LABEL_HEIGHT * (len(ordered) - 1 - rank)
            y = min(max(self.y(value), y + _LABEL_HEIGHT), lowest)
            label = fitted(name, self.right - 8, _LABEL_SIZE)
            body += text(self.width - self.right + 7, y + 4, label, colour, _LABEL_SIZE, bold=True)
        return body
