"""Under each step of the graph: its write to each slot, and what it changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.beliefs import NONE, Beliefs
from tracker.figures.graph import MARGIN, NO_MARKS, Marks
from tracker.figures.layout import Placed
from tracker.figures.story import Reading, changes, written
from tracker.figures.svg import Drawing, belief_label, fitted, path, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Direction, Trace, TurnTrace

MOST_SLOTS = 8
ROW = 16
_TOP = 3
_METER = 28
_SIZE = 11.5
_VISIBLE_DRIFT = 0.05


class Bar(NamedTuple):
    """Its left end, its middle, and how full it is."""

    x: float
    y: float
    share: float
    strong: bool


def shown_slots(turn: TurnTrace) -> list[str]:
    """Every goal slot, then the requests. Of too many goal slots, those with a value are kept."""
    goals = goal_slots(turn.beliefs, None, MOST_SLOTS)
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
) -> Drawing:
    """A slot's read-out is named where the step wrote or changed it."""
    traced, changed = trace.turns[turn], changes(trace, turn)
    beliefs = {readout.step: readout.beliefs for readout in traced.readout}
    rows = [traced.steps[0].passes[0].lens.slots.index(slot) for slot in slots]
    height, parts = _height(slots), []
    for each in placed:
        step, left, width = each.column.step, MARGIN + each.left + 5, each.width - 10
        body = rect(left - 5, 0, each.width, height, theme.highlight, 6) if marks.is_lit(each.column) else ""
        moved = {}
        if step in beliefs:
            moved = {**written(traced.steps[step], Direction.FORWARD, beliefs[step]), **changed[step]}
        if step is None:
            body += text(left + width / 2, 15, "not read", theme.muted, 11, anchor="middle", italic=True)
        else:
            shares = traced.steps[step].writes()[rows].tolist()
            bars = [
                Bar(left, _TOP + (row + 0.5) * ROW, share, slot in moved and moved[slot].value != NONE)
                for row, (slot, share) in enumerate(zip(slots, shares, strict=True))
            ]
            # The requests' units turn over at most words, so their bar stays grey until it tells.
            quiet = [bars.pop()] if slots[-1] not in traced.beliefs.goals and not bars[-1].strong else []
            body += meters(bars, _METER, theme) + meters(quiet, _METER, theme, ramp=theme.gate_ramp)
        settled = _settled(traced.beliefs, changed) if step == len(traced.steps) - 1 else {}
        for row, slot in enumerate(slots):
            place = (left + _METER + 3, _TOP + row * ROW + 12)
            if slot in moved:
                body += _reading(moved[slot], *place, width - _METER + 1, theme)
            elif slot in settled:
                body += text(*place, f"→ {belief_label(settled[slot])}", theme.muted, _SIZE)
        parts.append(f'<g class="readout">{body}</g>')
    return Drawing(placed[-1].left + placed[-1].width + 2 * MARGIN, height, "".join(parts))


def writes_labels(slots: Sequence[str], theme: Theme) -> Drawing:
    labels = [fitted(slot, 80, _SIZE) for slot in slots]
    width = max(text_width(label, _SIZE) for label in labels) + 3
    body = "".join(
        text(width, _TOP + row * ROW + 12, label, theme.muted, _SIZE, anchor="end")
        for row, label in enumerate(labels)
    )
    return Drawing(width + 2, _height(slots), body)


def meters(
    bars: Sequence[Bar],
    length: float,
    theme: Theme,
    thickness: float = 10,
    *,
    pale: bool = False,
    ramp: tuple[str, ...] = (),
) -> str:
    """Three paths in all, to keep the SVG small. Text can stand on `pale` bars."""
    if not bars:
        return ""
    track, *shades = (ramp or theme.write_ramp)[:3]
    if not pale and not ramp:
        shades = [shades[1], theme.write]
    drawn = path("".join(f"M{x:.0f} {y:.0f}h{length:.0f}" for x, y, *_ in bars), track, thickness)
    for strong, colour in enumerate(shades):
        chosen = (bar for bar in bars if bar.strong == strong)
        if filled := "".join(f"M{x:.0f} {y:.0f}h{length * share:.2f}" for x, y, share, _ in chosen):
            drawn += path(filled, colour, thickness, 'class="writes"')
    return drawn


def _height(slots: Sequence[str]) -> float:
    return 2 * _TOP + ROW * len(slots)


def _settled(beliefs: Beliefs, changed: Mapping[int, Mapping[str, Reading]]) -> dict[str, float]:
    """The belief in each goal's last named value, where it has drifted since."""
    named = {slot: each for moved in changed.values() for slot, each in moved.items()}
    return {
        slot: belief
        for slot, each in named.items()
        if slot in beliefs.goals and each.value != NONE
        if abs((belief := beliefs.goals[slot][each.value]) - each.probability) >= _VISIBLE_DRIFT
    }


def _reading(reading: Reading, x: float, y: float, width: float, theme: Theme) -> str:
    """When room is short the probability goes first, and then the arrow."""
    room = 1.1 * width  # Widths are estimated generously.
    choices = (f"→ {reading}", f"→ {reading.name}")
    label = next(
        (each for each in choices if text_width(each, _SIZE) <= room), fitted(reading.name, room, _SIZE)
    )
    return text(x, y, label, theme.text if reading.is_held else theme.muted, _SIZE, bold=reading.is_held)
