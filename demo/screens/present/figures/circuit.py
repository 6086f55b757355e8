"""One cell reading one word: its wiring with every real vector, and its equations with one unit's values."""

from collections.abc import Mapping
from dataclasses import dataclass

from demo.screens.present.figures.formulas import PREVIOUS, formula, hue
from demo.screens.present.figures.parts import (
    SMALL,
    WIDTH,
    Point,
    card,
    chip,
    operator,
    wire,
)
from demo.screens.present.figures.units import Units
from tracker.figures.svg import Drawing, escape, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Floats, PassTrace, Quantity

_BOX = (104, 92)
_RAIL, _GATES, _STATE_BUS, _WORD_BUS = 48, 232, 360, 400
_EQUATIONS = 690


@dataclass(frozen=True)
class CellValues:
    """One hypothesis's way through the cell. The unit's numbers go into the equations."""

    word: str
    traced: PassTrace
    hypothesis: int
    slot: str
    unit: int

    @property
    def previous(self) -> Mapping[Quantity, Floats]:
        return self.traced.previous

    @property
    def activations(self) -> dict[Quantity, Floats]:
        return {quantity: values[self.hypothesis] for quantity, values in self.traced.activations.items()}


def circuit_drawing(cell: CellValues, theme: Theme) -> Drawing:
    wiring = _lstm(cell, theme) if Quantity.CELL in cell.activations else _gru(cell, theme)
    word = chip(0, _WORD_BUS, 124, cell.word, theme, chosen=True) + formula(56, _WORD_BUS + 42, "x", theme)
    units = Units(cell.traced, cell.slot, theme)
    key = text(150, 446, "blocks of units:", theme.muted, SMALL - 1) + units.labels(300, SMALL - 1).at(
        276, 428
    )
    legend = units.legend()
    return Drawing(
        WIDTH, 454, wiring + word + _equations(cell, theme) + key + legend.at(WIDTH - legend.width, 428)
    )


def _gru(cell: CellValues, theme: Theme) -> str:
    z, r, candidate, reset = 186, 322, 482, 402
    top, bottom, middle = _GATES, _GATES + _BOX[1], _GATES + _BOX[1] / 2
    ink = {symbol: hue(symbol, theme) for symbol in ("z", "r", "h̃", "h")}
    body = _buses(theme, (52, 94), (z, r), candidate, [(reset, _STATE_BUS), (reset, middle + 16)])
    body += wire([(104, _RAIL), (z - 16, _RAIL)], theme.text)
    body += wire([(z + 16, _RAIL), (candidate - 16, _RAIL)], theme.text)
    body += wire([(candidate + 16, _RAIL), (546, _RAIL)], ink["h"], 3)
    body += wire([(z, top), (z, _RAIL + 16)], ink["z"], 3)
    body += wire([(z, 150), (candidate - 16, 150)], ink["z"], 3) + operator(r, 150, "1−", theme, 19)
    body += wire([(r + 52, middle), (reset - 14, middle)], ink["r"], 3, head=False)
    body += wire([(reset + 14, middle), (candidate - 52, middle)], theme.text)
    body += wire([(candidate, top), (candidate, 166)], ink["h̃"], 3)
    body += wire([(candidate, 134), (candidate, _RAIL + 16)], theme.text)
    body += operator(z, _RAIL, "⊙", theme) + operator(candidate, _RAIL, "+", theme)
    body += operator(candidate, 150, "⊙", theme) + operator(reset, middle, "⊙", theme, 13)
    body += text((z + candidate) / 2, _RAIL - 12, "what is kept", theme.muted, SMALL, anchor="middle")
    body += text(candidate - 12, 108, "what is written", theme.muted, SMALL, anchor="end")
    body += _box(52, 2, Quantity.STATE, cell, theme, previous=True) + _box(
        600, 2, Quantity.STATE, cell, theme
    )
    for x, quantity in ((z, Quantity.UPDATE), (r, Quantity.RESET), (candidate, Quantity.CANDIDATE)):
        body += _box(x, bottom - _BOX[1], quantity, cell, theme)
    return body


def _lstm(cell: CellValues, theme: Theme) -> str:
    f, i, candidate, o, end = 170, 282, 394, 506, 612
    ink = {symbol: hue(symbol, theme) for symbol in ("f", "i", "c̃", "o", "c")}
    body = _buses(theme, (52, 282), (f, i, candidate), o, [(o - 16, _STATE_BUS), (o - 16, _GATES + _BOX[1])])
    body += wire([(104, _RAIL), (f - 16, _RAIL)], theme.text) + wire(
        [(f + 16, _RAIL), (i - 16, _RAIL)], theme.text
    )
    body += wire([(i + 16, _RAIL), (342, _RAIL)], ink["c"], 3)
    body += wire([(f, _GATES), (f, _RAIL + 16)], ink["f"], 3) + wire([(i, _GATES), (i, 166)], ink["i"], 3)
    body += wire([(candidate, _GATES), (candidate, 150), (i + 16, 150)], ink["c̃"], 3)
    body += wire([(i, 134), (i, _RAIL + 16)], theme.text)
    body += wire([(446, _RAIL), (o, _RAIL), (o, 134)], ink["c"], 3) + operator(o, 90, "tanh", theme, 24)
    body += wire([(o, _GATES), (o, 166)], ink["o"], 3) + wire([(o + 16, 150), (end - 53, 150)], ink["c"], 3)
    for x, y, sign in ((f, _RAIL, "⊙"), (i, _RAIL, "+"), (i, 150, "⊙"), (o, 150, "⊙")):
        body += operator(x, y, sign, theme)
    body += _box(52, 2, Quantity.CELL, cell, theme, previous=True) + _box(394, 2, Quantity.CELL, cell, theme)
    body += _box(52, 190, Quantity.STATE, cell, theme, previous=True) + _box(
        end, 104, Quantity.STATE, cell, theme
    )
    gates = (Quantity.FORGET, Quantity.INPUT, Quantity.CELL_CANDIDATE, Quantity.OUTPUT)
    return body + "".join(
        _box(x, _GATES, each, cell, theme) for x, each in zip((f, i, candidate, o), gates, strict=True)
    )


def _buses(theme: Theme, state: Point, gates: tuple[int, ...], last: int, state_end: list[Point]) -> str:
    """The old state and the word both run along the bottom, and up into each gate."""
    bottom = _GATES + _BOX[1]
    body = wire([state, (state[0], _STATE_BUS), *state_end], theme.text)
    body += "".join(wire([(x - 16, _STATE_BUS), (x - 16, bottom)], theme.text) for x in gates)
    for x in (*gates, last):
        body += rect(x + 11, _STATE_BUS - 4, 10, 8, theme.background)
        body += wire([(124, _WORD_BUS), (x + 16, _WORD_BUS), (x + 16, bottom)], theme.faint)
    return body


def _box(
    centre: float, top: float, quantity: Quantity, cell: CellValues, theme: Theme, *, previous: bool = False
) -> str:
    (width, height), symbol = _BOX, quantity.symbol
    body = card(centre - width / 2, top, width, height, theme, theme.text if previous else hue(symbol, theme))
    body += formula(centre, top + 26, f"{symbol}_{PREVIOUS}" if previous else symbol, theme, 25, "middle")
    units, size = Units(cell.traced, cell.slot, theme, cell.unit), (width - 14, height - 38)
    if previous:
        drawn = units.carried(cell.previous[quantity], quantity, *size)
    else:
        drawn = units.computed(quantity, cell.hypothesis, *size)
    return body + drawn.at(centre - width / 2 + 7, top + 31)


def _equations(cell: CellValues, theme: Theme) -> str:
    written = cell.traced.cell.equations()
    pitch = min(306 / (len(written) - 1), 96)
    name = f"unit {cell.unit + 1}"
    body = text(WIDTH, 16, name, theme.muted, SMALL + 1, anchor="end")
    body += f'<circle cx="{WIDTH - text_width(name, SMALL + 1) - 6:.0f}" cy="10" r="3"/>'
    for row, (quantity, equation) in enumerate(written.items()):
        y, colour = 44 + row * pitch, hue(quantity.symbol, theme)
        body += text(_EQUATIONS, y, quantity.label, colour, SMALL + 1, bold=True)
        value = _number(cell.activations[quantity][cell.unit])
        body += text(WIDTH, y, value, colour, 24, anchor="end", bold=True)
        body += formula(_EQUATIONS, y + 29, equation, theme, 24)
    return body + _worked(cell, theme, 44 + (len(written) - 1) * pitch + 64)


def _worked(cell: CellValues, theme: Theme, y: float) -> str:
    """The last equation with the unit's numbers in it."""

    def term(quantity: Quantity, value: float | None = None) -> str:
        number = _factor(cell.activations[quantity][cell.unit] if value is None else value)
        return f'<tspan fill="{hue(quantity.symbol, theme)}" font-weight="600">{escape(number)}</tspan>'

    if Quantity.CELL in cell.activations:
        sum_ = f"{term(Quantity.OUTPUT)} × tanh {term(Quantity.CELL)}"
    else:
        old = _factor(cell.previous[Quantity.STATE][cell.unit])
        rest = term(Quantity.UPDATE, 1 - cell.activations[Quantity.UPDATE][cell.unit])
        sum_ = f"{term(Quantity.UPDATE)} × {old} + {rest} × {term(Quantity.CANDIDATE)}"
    return f'<text x="{_EQUATIONS + 20}" y="{y:.0f}" font-size="23">= {sum_}</text>'


def _factor(value: float) -> str:
    number = _number(value)
    return f"({number})" if number.startswith("−") else number


def _number(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")
