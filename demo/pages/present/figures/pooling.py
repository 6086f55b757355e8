"""The same step pooled in two ways, and what each tracker then believes."""

from collections.abc import Sequence

from demo.pages.present.figures.formulas import formula, hue
from demo.pages.present.figures.parts import BODY, HEADING, SMALL, WIDTH, bars, card, chip, ribbon, vector
from demo.pages.present.focus import Focus, rivals
from tracker.figures.svg import Drawing, path, score_label, text
from tracker.figures.theme import Theme
from tracker.trace import Quantity

_PANEL, _ROW, _MIDDLE = 545, 52, 180


def pooling_drawing(sides: Sequence[tuple[str, str, Focus]], word: str, slot: str, theme: Theme) -> Drawing:
    """Each side has a name, its equation, and its own model's view of the step."""
    body = path(f"M{WIDTH / 2} 0V452", theme.line)
    for left, (name, equation, focus) in zip((0, WIDTH - _PANEL), sides, strict=True):
        title = text(0, 26, name, theme.text, HEADING + 2, bold=True) + formula(
            _PANEL, 26, equation, theme, 25, "end"
        )
        belief = bars(focus.traced.beliefs, slot, theme, _PANEL, focus.source).at(0, 310)
        body += Drawing(_PANEL, 452, title + _step(focus, word, theme) + belief).at(left, 0)
    return Drawing(WIDTH, 452, body)


def _step(focus: Focus, word: str, theme: Theme) -> str:
    step, forward = focus.step, focus.step.passes[0]
    shown, ink = rivals(step, word), hue("w", theme)
    states = forward.activations[Quantity.STATE]
    body = ""
    for row, index in enumerate(shown):
        y, hypothesis = _MIDDLE + _ROW * (row - (len(shown) - 1) / 2), step.hypotheses[index]
        body += chip(0, y, 128, hypothesis.word, theme, chosen=hypothesis.word == word)
        body += vector(states[index], theme, 136, 36).at(140, y - 18)
        body += text(328, y + 7, score_label(hypothesis.weight), ink, BODY + 1, anchor="end", bold=True)
        body += ribbon((338, y), (_PANEL - 120, _MIDDLE), ink, 1.2 + 20 * hypothesis.weight)
    if hidden := len(step.hypotheses) - len(shown):
        body += text(14, 292, f"and {hidden:,} more", theme.muted, SMALL, italic=True)
    top = _MIDDLE - _ROW * (len(shown) - 1) / 2 - 28
    body += formula(208, top, "h_i", theme, 23, "middle") + formula(314, top, "w_i", theme, 23, "middle")
    body += card(_PANEL - 120, _MIDDLE - 52, 120, 104, theme, hue("h", theme))
    body += formula(_PANEL - 60, _MIDDLE - 22, "h_t", theme, 25, "middle")
    return body + vector(forward.pooled_state, theme, 104, 52).at(_PANEL - 112, _MIDDLE - 8)
