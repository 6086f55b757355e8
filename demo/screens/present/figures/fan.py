"""One cnet step: the cell copied for each hypothesis, and the copies' states pooled."""

from collections.abc import Sequence

from demo.screens.present.figures.formulas import PREVIOUS, formula, hue
from demo.screens.present.figures.parts import (
    BODY,
    SMALL,
    WIDTH,
    card,
    chip,
    operator,
    ribbon,
    wire,
)
from demo.screens.present.figures.units import Units
from tracker.figures.svg import Drawing, path, score_label, text
from tracker.figures.theme import Theme
from tracker.trace import PassTrace, Quantity, StepTrace

_LEFT, _RIGHT, _TOP = 160, 900, 52
_WORDS, _GAP = 132, 12
_SUM, _STATE = 990, 132
_HEIGHT = 326
_ROOM_FOR_LABELS = 200


def fan_drawing(step: StepTrace, shown: Sequence[int], slot: str, theme: Theme) -> Drawing:
    forward = step.passes[0]
    units, columns = Units(forward, slot, theme), _columns(forward)
    # An LSTM has a gate named i.
    index = "k" if Quantity.INPUT in forward.activations else "i"
    middle = _TOP + (_HEIGHT - _TOP) / 2 - 8
    row_height = min(256 / len(shown), 86)
    half = row_height / 2 - 3
    first = middle - row_height * (len(shown) - 1) / 2

    top = first - half - 30
    body = formula(_LEFT + _WORDS / 2, top, f"x_{index}", theme, 25, "middle")
    body += formula(_RIGHT + 28, top, f"w_{index}", theme, 25, "middle")
    for quantity, (x, width) in columns.items():
        if width >= _ROOM_FOR_LABELS:
            body += formula(x, top, f"{quantity.symbol}_{index}", theme, 25)
            body += text(x + 28, top, quantity.verb, theme.muted, SMALL) + units.labels(width).at(x, top + 7)
        else:
            body += formula(x + width / 2, top, f"{quantity.symbol}_{index}", theme, 25, "middle")
            body += text(x + width / 2, top + 24, quantity.verb, theme.muted, SMALL - 2, anchor="middle")
    for row, at in enumerate(shown):
        y, hypothesis = first + row * row_height, step.hypotheses[at]
        body += ribbon((_STATE, middle), (_LEFT, y), theme.text)
        body += card(_LEFT, y - half, _RIGHT - _LEFT, 2 * half, theme)
        body += chip(_LEFT + 8, y, _WORDS - 16, hypothesis.word, theme)
        for quantity, (x, width) in columns.items():
            body += units.computed(quantity, at, width, 2 * half - 10).at(x, y - half + 4)
        thickness, ink = 1.2 + 11 * hypothesis.weight, hue("w", theme)
        body += path(f"M{_RIGHT} {y}h44", ink, thickness)
        body += ribbon((_RIGHT + 44, y), (_SUM - 16, middle), ink, thickness)
        weight = score_label(hypothesis.weight)
        body += text(_RIGHT + 26, y - thickness / 2 - 6, weight, ink, BODY, anchor="middle", bold=True)
    if hidden := len(step.hypotheses) - len(shown):
        body += text(0, _HEIGHT - 10, f"and {hidden:,} more", theme.muted, SMALL, italic=True)

    body += operator(_SUM, middle, "Σ", theme, 20)
    body += wire([(_SUM + 20, middle), (WIDTH - _STATE, middle)], hue("h", theme), 3)
    for x, symbol, values in (
        (0, f"h_{PREVIOUS}", forward.previous_state),
        (WIDTH - _STATE, "h_t", forward.pooled_state),
    ):
        body += card(x, middle - 52, _STATE, 104, theme, hue("h", theme) if x else theme.text)
        body += formula(x + _STATE / 2, middle - 24, symbol, theme, 25, "middle")
        body += units.carried(values, Quantity.STATE, _STATE - 14, 58).at(x + 7, middle - 15)
    legend = units.legend()
    return Drawing(WIDTH, 452, body + _equations(step, index, theme) + legend.at(WIDTH - legend.width, 426))


def _columns(traced: PassTrace) -> dict[Quantity, tuple[float, float]]:
    """Each quantity's left edge and width. Those with something to read get the room."""
    shares = {each: 4.2 if each.has_bars else 2.4 if each.verb else 1 for each in traced.activations}
    room = _RIGHT - _LEFT - _WORDS - _GAP * len(shares)
    columns, left = {}, float(_LEFT + _WORDS)
    for quantity, share in shares.items():
        columns[quantity] = (left, width := room * share / sum(shares.values()))
        left += width + _GAP
    return columns


def _equations(step: StepTrace, index: str, theme: Theme) -> str:
    forward = step.passes[0]
    written = list(forward.cell.equations(index).values())
    pooled = ",   ".join(
        f"{each.symbol}_t = Σ_{index} w_{index} {each.symbol}_{index}" for each in forward.pooled
    )
    lines, rows = [*written, pooled], (len(written) + 2) // 2
    size, pitch = (24, 39) if rows == 3 else (21, 30)
    body = path(f"M0 {_HEIGHT}H{WIDTH}", theme.line)
    for at, line in enumerate(lines):
        column, row = divmod(at, rows)
        body += formula(90 + 570 * column, _HEIGHT + pitch * (row + 1) - 3, line, theme, size)
    return body
