"""One cnet step: the cell copied for each hypothesis, and the copies' states pooled."""

from collections.abc import Sequence

from demo.pages.present.figures.equations import equations, is_lstm
from demo.pages.present.figures.formulas import PREVIOUS, formula, hue
from demo.pages.present.figures.parts import (
    BODY,
    SMALL,
    WIDTH,
    card,
    chip,
    operator,
    ribbon,
    scales,
    vector,
    wire,
)
from tracker.figures.svg import Drawing, path, score_label, text
from tracker.figures.theme import Theme
from tracker.phrasing import counted
from tracker.trace import StepTrace

_LEFT, _RIGHT, _TOP = 170, 850, 40
_SUM, _END = 985, 1040
_HEIGHT = 326


def fan_drawing(step: StepTrace, shown: Sequence[int], theme: Theme) -> Drawing:
    forward = step.passes[0]
    # An LSTM has a gate named i.
    index = "k" if is_lstm(forward.activations) else "i"
    pitch = (_RIGHT - _LEFT - 152) / len(forward.activations)
    middle = _TOP + (_HEIGHT - _TOP) / 2 - 6
    row_height = min(264 / len(shown), 88)
    half = row_height / 2 - 5
    first = middle - row_height * (len(shown) - 1) / 2
    columns = {quantity: _LEFT + 152 + at * pitch for at, quantity in enumerate(forward.activations)}

    body = formula(_LEFT + 76, first - half - 12, f"x_{index}", theme, 25, "middle")
    body += formula(_RIGHT + 36, first - half - 12, f"w_{index}", theme, 25, "middle")
    for quantity, x in columns.items():
        body += formula(
            x + pitch / 2 - 6, first - half - 12, f"{quantity.symbol}_{index}", theme, 25, "middle"
        )
    for row, at in enumerate(shown):
        y, hypothesis = first + row * row_height, step.hypotheses[at]
        body += ribbon((120, middle), (_LEFT, y), theme.text)
        body += card(_LEFT, y - half, _RIGHT - _LEFT, 2 * half, theme) + chip(
            _LEFT + 12, y, 128, hypothesis.word, theme
        )
        for quantity, x in columns.items():
            body += path(f"M{x:.0f} {y + half - 8:.0f}h{pitch - 12:.0f}", hue(quantity.symbol, theme), 3)
            values = forward.activations[quantity][at]
            body += vector(values, theme, pitch - 12, 2 * half - 20, gate=quantity.is_gate).at(
                x, y - half + 8
            )
        thickness, ink = 1.2 + 11 * hypothesis.weight, hue("w", theme)
        body += path(f"M{_RIGHT} {y}h62", ink, thickness) + ribbon(
            (_RIGHT + 62, y), (_SUM - 16, middle), ink, thickness
        )
        weight = score_label(hypothesis.weight)
        body += text(_RIGHT + 36, y - thickness / 2 - 6, weight, ink, BODY, anchor="middle", bold=True)
    if hidden := len(step.hypotheses) - len(shown):
        more = f"and {counted(hidden, 'more copy', 'more copies')}"
        body += text(_LEFT + 14, _HEIGHT - 5, more, theme.muted, SMALL, italic=True)

    body += operator(_SUM, middle, "Σ", theme, 20) + wire(
        [(_SUM + 20, middle), (_END, middle)], hue("h", theme), 3
    )
    for x, symbol, values in (
        (0, f"h_{PREVIOUS}", forward.previous_state),
        (_END, "h_t", forward.pooled_state),
    ):
        body += card(x, middle - 52, 120, 104, theme, hue("h", theme) if x else theme.text)
        body += formula(x + 60, middle - 22, symbol, theme, 25, "middle")
        body += vector(values, theme, 104, 52).at(x + 8, middle - 8)
    return Drawing(WIDTH, 452, body + _equations(step, index, theme))


def _equations(step: StepTrace, index: str, theme: Theme) -> str:
    forward = step.passes[0]
    written = list(equations(forward.activations, index).values())
    pooled = ",   ".join(
        f"{each.symbol}_t = Σ_{index} w_{index} {each.symbol}_{index}" for each in forward.pooled
    )
    lines, rows = [*written, pooled], (len(written) + 2) // 2
    size, pitch = (24, 39) if rows == 3 else (21, 30)
    body = path(f"M0 {_HEIGHT}H{WIDTH}", theme.line)
    for at, line in enumerate(lines):
        column, row = divmod(at, rows)
        body += formula(90 + 570 * column, _HEIGHT + pitch * (row + 1) - 3, line, theme, size)
    return body + scales(theme).at(660, _HEIGHT + pitch * rows - 22)
