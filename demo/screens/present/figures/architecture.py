"""The network from words to beliefs. Each layer is its real vector, as tall as it has units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from demo.screens.present.figures.formulas import formula
from demo.screens.present.figures.parts import BODY, HEADING, SMALL, WIDTH, card, chip, label, wire
from tracker.beliefs import NONE, Beliefs
from tracker.figures.story import leading
from tracker.figures.strips import strip
from tracker.figures.svg import Drawing, belief_label, path, rect, text
from tracker.figures.theme import Theme
from tracker.phrasing import counted
from tracker.trace import Floats

_MIDDLE, _TALLEST, _BAR = 232, 280, 17
_CENTRES = (240, 385, 540, 700, 830)
_OUTPUTS = 915
_MOST_SLOTS = 3


@dataclass(frozen=True)
class Layer:
    """`vectors` are drawn side by side, over `symbol`."""

    name: str
    size: str
    symbol: str
    vectors: Sequence[Floats]


def architecture_drawing(
    words: Sequence[str], vocabulary: int, layers: Sequence[Layer], beliefs: Beliefs, theme: Theme
) -> Drawing:
    body = _title(68, "Words", f"{vocabulary:,} known", theme)
    for row, word in enumerate(words):
        body += chip(0, _MIDDLE + 46 * (row - (len(words) - 1) / 2), 136, word, theme)
    longest = max(len(layer.vectors[0]) for layer in layers)
    right = 136.0
    for centre, layer in zip(_CENTRES, layers, strict=True):
        height = max(_TALLEST * len(layer.vectors[0]) / longest, 24)
        width = len(layer.vectors) * (_BAR + 5) - 5
        left, top = centre - width / 2, _MIDDLE - height / 2
        body += wire([(right + 12, _MIDDLE), (left - 12, _MIDDLE)], theme.faint)
        body += _title(centre, layer.name, layer.size, theme)
        for index, values in enumerate(layer.vectors):
            shades = values / max(float(np.abs(values).max()), 1e-6)
            body += strip(shades, theme, _BAR, height, rows=len(values)).at(left + index * (_BAR + 5), top)
        body += formula(centre, _MIDDLE + _TALLEST / 2 + 32, layer.symbol, theme, 25, "middle", plain=True)
        right = left + width
    body += wire([(right + 12, _MIDDLE), (_OUTPUTS - 12, _MIDDLE)], theme.faint)
    body += _title((_OUTPUTS + WIDTH) / 2, "Softmax", "one for each goal", theme) + _outputs(beliefs, theme)
    body += _span(0, 615, "for each hypothesis, pooled after each step", theme)
    body += _span(640, WIDTH, "once a turn", theme)
    return Drawing(WIDTH, 478, body)


def _title(x: float, name: str, size: str, theme: Theme) -> str:
    return text(x, 24, name, theme.text, HEADING, anchor="middle", bold=True) + text(
        x, 52, size, theme.muted, SMALL + 1, anchor="middle"
    )


def _outputs(beliefs: Beliefs, theme: Theme) -> str:
    rows = [
        (slot, counted(len(values), "value"), leading(beliefs, slot).name, values[beliefs.top(slot)])
        for slot, values in list(beliefs.goals.items())[:_MOST_SLOTS]
    ]
    if beliefs.requests:
        request, belief = max(beliefs.requests.items(), key=lambda pair: pair[1])
        asked = (
            (request, belief)
            if belief > 0.5
            else (NONE, math.prod(1 - each for each in beliefs.requests.values()))
        )
        rows.append(("requests", counted(len(beliefs.requests), "sigmoid"), *asked))
    body, width = "", WIDTH - _OUTPUTS
    for row, (slot, size, value, belief) in enumerate(rows):
        top = _MIDDLE + 12 + 84 * (row - len(rows) / 2)
        body += card(_OUTPUTS, top, width, 76, theme)
        body += label(_OUTPUTS + 14, top + 27, slot, theme.muted, SMALL + 1, 120)
        body += text(WIDTH - 14, top + 27, size, theme.muted, SMALL + 1, anchor="end")
        body += label(_OUTPUTS + 14, top + 54, value, theme.text, BODY + 1, 170, bold=True)
        body += text(WIDTH - 14, top + 54, belief_label(belief), theme.text, BODY, anchor="end")
        body += rect(_OUTPUTS + 14, top + 62, (width - 28) * belief, 5, theme.accent, 2)
    return body


def _span(left: float, right: float, meaning: str, theme: Theme) -> str:
    bracket = path(f"M{left + 1} 430v10H{right - 1}v-10", theme.faint, 1.5)
    return bracket + text((left + right) / 2, 468, meaning, theme.muted, BODY, anchor="middle")
