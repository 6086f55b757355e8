"""One step from the inside: what the cell computed for each hypothesis, and what that means for each slot."""

from collections.abc import Sequence
from itertools import accumulate

from tracker.figures.groups import BLOCK_SHARE, blocks, group_labels, grouped_order
from tracker.figures.legends import legend
from tracker.figures.story import Reading, pooling_sentence, readings, slot_in_question
from tracker.figures.strips import quantity_legend, quantity_strip
from tracker.figures.svg import Drawing, belief_label, fitted, score_label, text, word_label
from tracker.figures.theme import Theme
from tracker.figures.writes import Bar, meters
from tracker.trace import Direction, Floats, PassTrace, Quantity, StepTrace

_WORDS = 120
_WEIGHTS = 48
_GAP = 12
_ROW = 40
_STRIP = 13
_NARROWEST_STRIP = 200
_NARROWEST_BAR = 48


def readings_of(traced: PassTrace, quantity: Quantity, slot: str) -> list[Reading] | None:
    """One for each hypothesis, for the quantities that can be read out."""
    states = traced.read_as(quantity)
    return None if states is None else readings(traced, states, slot)


def gates_drawing(
    step: StepTrace,
    theme: Theme,
    *,
    direction: Direction = Direction.FORWARD,
    slot: str | None = None,
    order: Sequence[int] | None = None,
    unit: int | None = None,
) -> Drawing:
    """A row for each hypothesis, best first, and a column for each quantity that the cell has.

    The units are grouped by slot unless `order` is given.
    """
    traced = step.going(direction)
    slot = slot or slot_in_question(step, direction)
    count = len(blocks(traced.lens))
    bars = {each: traced.bars(each) for each in traced.activations}
    read = {each: readings_of(traced, each, slot) for each in traced.activations}
    widths = {
        each: max(_NARROWEST_STRIP, count * (20 if bars[each] is None else _NARROWEST_BAR)) for each in bars
    }
    left = dict(
        zip(widths, accumulate((each + _GAP for each in widths.values()), initial=_WORDS), strict=False)
    )
    right = left[Quantity.STATE] + widths[Quantity.STATE] + _WEIGHTS

    def cell(values: Floats, quantity: Quantity, y: float, reading: Reading | None = None) -> str:
        shown = order or grouped_order(traced.lens)
        drawn = quantity_strip(values, quantity, theme, widths[quantity], _STRIP, order=shown, unit=unit)
        label = _reading(slot, reading, left[quantity], y + 14, widths[quantity], theme) if reading else ""
        return label + drawn.at(left[quantity], y + 19)

    def carried(vectors: dict[Quantity, Floats], label: str, y: float, bold: bool) -> str:
        (reading,) = readings(traced, vectors[Quantity.STATE], slot)
        x = min(left[each] for each in vectors) - _GAP
        drawn = text(x, y + 24, fitted(label, x - 90), theme.text if bold else theme.muted, 13, anchor="end")
        return drawn + "".join(
            cell(values, each, y, reading if each is Quantity.STATE else None)
            for each, values in vectors.items()
        )

    body = text(right, 13, "weight", theme.muted, 13, anchor="end", bold=True)
    for quantity, x in left.items():
        verb = quantity.verb and f"{':' * quantity.is_gate} {quantity.verb}"
        body += text(x, 13, f"{quantity.label} {quantity.symbol}{verb}", theme.muted, 13, bold=True)
        if order is None or bars[quantity] is not None:
            body += group_labels(traced.lens, theme, widths[quantity], slot).at(x, 18 + _ROW)
    body += carried(dict(traced.previous), "before this step", 18, bold=False)

    y = 33.0
    ranked = sorted(enumerate(step.hypotheses), key=lambda pair: (-pair[1].score, pair[1].word))
    for index, hypothesis in ranked:
        y += _ROW
        body += text(0, y + 24, fitted(word_label(hypothesis.word), _WORDS - _GAP, 15), theme.text, 15)
        body += text(right, y + 24, score_label(hypothesis.weight), theme.text, 13, anchor="end")
        for quantity, values in traced.activations.items():
            body += cell(values[index], quantity, y, each[index] if (each := read[quantity]) else None)
            if (shares := bars[quantity]) is not None:
                body += _bars(
                    shares[index],
                    traced.lens.slots.index(slot),
                    left[quantity],
                    y,
                    widths[quantity] / count,
                    theme,
                )
    y += _ROW + 4
    body += carried(dict(traced.pooled), pooling_sentence(step), y, bold=True)
    return Drawing(right, y + _ROW - 4, body)


def gates_legend(theme: Theme, quantities: Sequence[Quantity] = (Quantity.UPDATE, Quantity.RESET)) -> Drawing:
    return legend(
        quantity_legend(each, theme)
        for each in (*(each for each in quantities if each.is_gate), Quantity.STATE)
    )


def _bars(shares: Floats, asked: int, x: float, y: float, pitch: float, theme: Theme) -> str:
    bars = [Bar(x + at * pitch, y + 9, share, at == asked) for at, share in enumerate(shares.tolist())]
    numbers = (
        text(bar.x + 3, y + 13.5, belief_label(bar.share), theme.text, 12.5, bold=bar.strong) for bar in bars
    )
    return meters(bars, pitch * BLOCK_SHARE, theme, 16, pale=True) + "".join(numbers)


def _reading(slot: str, reading: Reading, x: float, y: float, width: float, theme: Theme) -> str:
    label = fitted(f"{fitted(slot, width / 3)} = {reading.name}", width - 32)
    ink = theme.text if reading.is_held else theme.muted
    number = text(x + width - 2, y, belief_label(reading.probability), ink, 13, anchor="end")
    return text(x, y, label, ink, 13, bold=reading.is_held) + number
