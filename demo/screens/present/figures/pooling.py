"""The same step pooled in two ways, and what each tracker then believes."""

from collections.abc import Sequence

from demo.screens.present.figures.formulas import formula, hue
from demo.screens.present.figures.parts import BODY, HEADING, SMALL, WIDTH, bars, card, chip, label, ribbon
from demo.screens.present.figures.units import Units
from demo.screens.present.focus import Focus, rivals
from tracker.figures.svg import Drawing, path, score_label, text
from tracker.figures.theme import Theme
from tracker.trace import Quantity

_PANEL, _ROWS, _MIDDLE = 560, 208, 194
_STRIP, _STATE = 215, 132


def pooling_drawing(sides: Sequence[tuple[str, str, Focus]], word: str, slot: str, theme: Theme) -> Drawing:
    """Each side has a name, its equation, and its own model's view of the step."""
    body = path(f"M{WIDTH / 2} 0V452", theme.line)
    for left, (name, equation, focus) in zip((0, WIDTH - _PANEL), sides, strict=True):
        title = text(0, 26, name, theme.text, HEADING + 2, bold=True) + formula(
            _PANEL, 26, equation, theme, 25, "end"
        )
        belief = bars(focus.traced.beliefs, slot, theme, _PANEL, focus.source).at(0, 310)
        belief += text(_PANEL / 2, 331, "after the whole turn", theme.muted, SMALL, anchor="middle")
        body += Drawing(_PANEL, 452, title + _step(focus, word, slot, theme) + belief).at(left, 0)
    return Drawing(WIDTH, 452, body)


def _step(focus: Focus, word: str, slot: str, theme: Theme) -> str:
    step, forward = focus.step, focus.step.passes[0]
    shown, ink, units = rivals(step, word), hue("w", theme), Units(forward, slot, theme)
    left, end = 126, _PANEL - _STATE
    body, pitch = "", min(_ROWS / len(shown), 68)
    for row, index in enumerate(shown):
        y, hypothesis = _MIDDLE + pitch * (row - (len(shown) - 1) / 2), step.hypotheses[index]
        body += chip(0, y, 116, hypothesis.word, theme, chosen=hypothesis.word == word)
        body += units.computed(Quantity.STATE, index, _STRIP, 0.85 * pitch).at(left, y - 0.45 * pitch)
        body += text(388, y + 7, score_label(hypothesis.weight), ink, BODY + 1, anchor="end", bold=True)
        body += ribbon((392, y), (end, _MIDDLE), ink, 1.2 + 20 * hypothesis.weight)
    if hidden := len(step.hypotheses) - len(shown):
        body += text(_PANEL, 290, f"and {hidden:,} more", theme.muted, SMALL, anchor="end", italic=True)
    top = _MIDDLE - pitch * len(shown) / 2 - 28
    body += formula(left, top, "h_i", theme, 23) + formula(374, top, "w_i", theme, 23, "middle")
    body += label(left + 28, top, f"reads, for {slot}", theme.muted, SMALL, _STRIP - 28)
    body += units.labels(_STRIP).at(left, top + 6)
    body += card(end, _MIDDLE - 52, _STATE, 104, theme, hue("h", theme))
    body += formula(end + _STATE / 2, _MIDDLE - 24, "h_t", theme, 25, "middle")
    return body + units.carried(forward.pooled_state, Quantity.STATE, _STATE - 14, 58).at(
        end + 7, _MIDDLE - 15
    )
