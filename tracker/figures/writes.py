"""Under each step of the graph: its write to each slot, and what it changed."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.beliefs import NONE, Beliefs
from tracker.figures.graph import MARGIN, NO_MARKS, Marks
from tracker.figures.layout import Placed
from tracker.figures.story import Reading, changes, leading
from tracker.figures.svg import Drawing, fitted, path, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Direction, Trace, TurnTrace

MOST_SLOTS = 8
ROW = 16
_TOP = 3
_METER = 28
_SIZE = 11.5


class Bar(NamedTuple):
    """Its left end, its middle, and how full it is."""

    x: float
    y: float
    share: float
    strong: bool


def shown_slots(turn: TurnTrace, first: str | None = None) -> list[str]:
    """Every goal slot, then the requests. Of too many goal slots, `first` and those with a value are kept."""
    goals = goal_slots(turn.beliefs, first, MOST_SLOTS)
    return [*goals, *turn.steps[0].passes[0].lens.slots[len(turn.beliefs.goals) :]]


def goal_slots(beliefs: Beliefs, first: str | None, most: int) -> list[str]:
    ranked = sorted(beliefs.goals, key=lambda slot: (slot != first, beliefs.top(slot) == NONE))
    return [slot for slot in beliefs.goals if slot in ranked[:most]]


def writes_drawing(
    trace: Trace,
    turn: int,
    placed: Sequence[Placed],
    slots: Sequence[str],
    theme: Theme,
    marks: Marks = NO_MARKS,
    *,
    direction: Direction = Direction.FORWARD,
    followed: str | None = None,
) -> Drawing:
    """A slot's read-out is named where the step changed it, and at every step for the slot `followed`."""
    traced, changed = trace.turns[turn], changes(trace, turn)
    beliefs = {readout.step: readout.beliefs for readout in traced.readout}
    rows = [traced.steps[0].passes[0].lens.slots.index(slot) for slot in slots]
    height, parts = _height(slots), []
    for each in placed:
        step, left, width = each.column.step, MARGIN + each.left + 5, each.width - 10
        body = rect(left - 5, 0, each.width, height, theme.highlight, 6) if marks.is_lit(each.column) else ""
        moved = {} if step is None else changed.get(step, {})
        if step is None:
            body += text(left + width / 2, 15, "not read", theme.muted, 11, anchor="middle", italic=True)
        else:
            shares = traced.steps[step].writes(direction)[rows].tolist()
            bars = [
                Bar(left, _TOP + (row + 0.5) * ROW, share, slot in moved and moved[slot].value != NONE)
                for row, (slot, share) in enumerate(zip(slots, shares, strict=True))
            ]
            body += meters(bars, _METER, theme)
        for row, slot in enumerate(slots):
            if step in beliefs and (slot in moved or slot == followed):
                reading = moved.get(slot) or leading(beliefs[step], slot)
                place = (left + _METER + 4, _TOP + row * ROW + 12, width - _METER - 2)
                body += _reading(reading, slot in moved, *place, theme)
        parts.append(f'<g class="readout" data-step="{"" if step is None else step}">{body}</g>')
    return Drawing(placed[-1].left + placed[-1].width + 2 * MARGIN, height, "".join(parts))


def writes_labels(slots: Sequence[str], theme: Theme, followed: str | None = None) -> Drawing:
    labels = [fitted(slot, 80, _SIZE) for slot in slots]
    width = max(text_width(label, _SIZE) for label in labels) + 3
    body = "".join(
        text(
            width,
            _TOP + row * ROW + 12,
            label,
            theme.text if slot == followed else theme.muted,
            _SIZE,
            anchor="end",
            bold=slot == followed,
        )
        for row, (slot, label) in enumerate(zip(slots, labels, strict=True))
    )
    return Drawing(width + 2, _height(slots), body)


def meters(
    bars: Sequence[Bar], length: float, theme: Theme, thickness: float = 10, *, pale: bool = False
) -> str:
    """Three paths in all, to keep the SVG small. Text can stand on `pale` bars."""
    shades = theme.write_ramp[1:3] if pale else (theme.write_ramp[2], theme.write)
    drawn = path(
        "".join(f"M{x:.0f} {y:.0f}h{length:.0f}" for x, y, *_ in bars), theme.write_ramp[0], thickness
    )
    for strong, colour in enumerate(shades):
        chosen = (bar for bar in bars if bar.strong == strong)
        if filled := "".join(f"M{x:.0f} {y:.0f}h{length * share:.2f}" for x, y, share, _ in chosen):
            drawn += path(filled, colour, thickness, 'class="writes"')
    return drawn


def _height(slots: Sequence[str]) -> float:
    return 2 * _TOP + ROW * len(slots)


def _reading(reading: Reading, moved: bool, x: float, y: float, width: float, theme: Theme) -> str:
    """The value's name matters more than its probability, which goes first when room is short."""
    strong, label = moved and reading.is_held, str(reading)
    if text_width(label, _SIZE) > 1.08 * width:
        label = fitted(reading.name, 1.08 * width, _SIZE)
    return text(x, y, label, theme.text if strong else theme.muted, _SIZE, bold=strong)
