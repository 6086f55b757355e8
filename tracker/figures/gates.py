"""One step from the inside: what the cell computed for each hypothesis, and the pooled state."""

from collections.abc import Sequence

from tracker.figures.legends import legend
from tracker.figures.strips import scale_legend, strip
from tracker.figures.svg import Drawing, fitted, score_label, text, word_label
from tracker.figures.theme import Theme
from tracker.trace import Floats, Quantity, StepTrace

_LABELS = 190
_GAP = 10
_ROW = 26


def heading(quantity: Quantity) -> str:
    return f"{quantity.label} {quantity.symbol}"


def gates_drawing(
    step: StepTrace,
    theme: Theme,
    *,
    direction: int = 0,
    order: Sequence[int] | None = None,
    unit: int | None = None,
    strip_width: float = 256,
    most: int | None = None,
) -> Drawing:
    """A row for each hypothesis, best first, and a column for each quantity that the cell has.

    `direction` indexes the step's passes. `most` limits the rows, and the rest are counted.
    """
    traced = step.passes[direction]
    left = {
        quantity: _LABELS + index * (strip_width + _GAP) for index, quantity in enumerate(traced.activations)
    }

    def cell(values: Floats, quantity: Quantity, y: float) -> str:
        drawn = strip(values, theme, strip_width, _ROW - 6, gate=quantity.is_gate, order=order, unit=unit)
        return drawn.at(left[quantity], y)

    body = "".join(text(x, 13, heading(quantity), theme.muted, 13, bold=True) for quantity, x in left.items())
    body += text(_LABELS - 14, 13, "weight", theme.muted, 13, anchor="end", bold=True)
    y = 22.0
    body += text(left[Quantity.STATE] - _GAP, y + 15, "previous state", theme.muted, 13, anchor="end")
    body += cell(traced.previous_state, Quantity.STATE, y)
    ranked = sorted(enumerate(step.hypotheses), key=lambda pair: -pair[1].score)
    for index, hypothesis in ranked[:most]:
        y += _ROW
        body += text(0, y + 15, fitted(word_label(hypothesis.word), _LABELS - 56, 15), theme.text, 15)
        body += text(_LABELS - 14, y + 15, score_label(hypothesis.weight), theme.muted, 13, anchor="end")
        body += "".join(cell(values[index], quantity, y) for quantity, values in traced.activations.items())
    y += _ROW + 4
    if hidden := len(ranked) - len(ranked[:most]):
        body += text(0, y + 15, f"and {hidden} more", theme.muted, 13, italic=True)
    first = min(left[quantity] for quantity in traced.pooled)
    body += text(first - _GAP, y + 15, "pooled", theme.text, 13, anchor="end", bold=True)
    body += "".join(cell(values, quantity, y) for quantity, values in traced.pooled.items())
    return Drawing(max(left.values()) + strip_width, y + _ROW - 4, body)


def gates_legend(theme: Theme) -> Drawing:
    return legend([scale_legend(theme, gate=True), scale_legend(theme, gate=False)])
