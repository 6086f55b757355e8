"""Under each step of the graph: the pooled state, and the beliefs if the turn ended there."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.beliefs import NONE, Beliefs
from tracker.figures.beliefs import probability
from tracker.figures.graph import MARGIN, NO_MARKS, Marks
from tracker.figures.layout import Placed
from tracker.figures.selection import Belief
from tracker.figures.strips import strip
from tracker.figures.svg import Drawing, belief_label, fitted, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import TurnTrace

MOST_SLOTS = 3
MOST_REQUESTS = 2
_STATE = 23
_ROW = 16
_NOTABLE_MOVE = 0.1


def readout_slots(beliefs: Beliefs, first: str | None = None) -> list[str]:
    """The goal slots that get a row: all of a few, or else those with a value, and always `first`."""
    ranked = sorted(beliefs.goals, key=lambda slot: (slot != first, beliefs.top(slot) == NONE))
    return [slot for slot in beliefs.goals if slot in ranked[:MOST_SLOTS]]


def readout_requests(*beliefs: Beliefs) -> list[str]:
    """The requests that get a row: the first few that hold in any of these beliefs."""
    held = [slot for slot in beliefs[0].requests if any(each.requests[slot] > 0.5 for each in beliefs)]
    return held[:MOST_REQUESTS]


def readout_drawing(
    turn: TurnTrace,
    placed: Sequence[Placed],
    slots: Sequence[str],
    theme: Theme,
    marks: Marks = NO_MARKS,
    order: Sequence[int] | None = None,
    direction: int = 0,
    requests: Sequence[str] = (),
) -> Drawing:
    """A belief that the step moved stands out. `direction` indexes each step's passes."""
    beliefs = {readout.step: readout.beliefs for readout in turn.readout}
    earlier = {after.step: before.beliefs for before, after in pairwise(turn.readout)}
    height = _height(len(slots) + len(requests))
    parts = []
    for each in placed:
        step, left, width = each.column.step, MARGIN + each.left + 4, each.width - 8
        body = rect(left - 4, 0, each.width, height, theme.highlight, 6) if marks.is_lit(each.column) else ""
        if step is None:
            body += text(left + width / 2, 15, "not read", theme.muted, 11, anchor="middle", italic=True)
        else:
            state = turn.steps[step].passes[direction].pooled_state
            body += strip(state, theme, width, _STATE - 7, order=order, rows=2).at(left, 4)
        if step in beliefs:
            now = beliefs[step]
            shown = [*(Belief(slot, now.top(slot)) for slot in slots), *map(Belief, requests)]
            for row, belief in enumerate(shown):
                body += _cell(belief, now, earlier.get(step), left, _STATE + row * _ROW, width, theme)
        parts.append(f'<g class="readout" data-step="{"" if step is None else step}">{body}</g>')
    return Drawing(placed[-1].left + placed[-1].width + 2 * MARGIN, height, "".join(parts))


def readout_labels(slots: Sequence[str], theme: Theme, requests: Sequence[str] = ()) -> Drawing:
    names = [*slots, *("request" for _ in requests)]
    labels = [("pooled state", 16.0)]
    labels += [(fitted(name, 80, 11.5), _STATE + row * _ROW + 11.5) for row, name in enumerate(names)]
    width = max(text_width(label, 11.5) for label, _ in labels)
    body = "".join(text(width, y, label, theme.muted, 11.5, anchor="end") for label, y in labels)
    return Drawing(width + 2, _height(len(names)), body)


def _height(rows: int) -> float:
    return _STATE + _ROW * rows + 3


def _cell(
    belief: Belief, now: Beliefs, earlier: Beliefs | None, x: float, y: float, width: float, theme: Theme
) -> str:
    value = probability(now, belief)
    moved = abs(value - (probability(earlier, belief) if earlier else belief.value == NONE)) >= _NOTABLE_MOVE
    colour, ink = (theme.accent, theme.text) if moved else (theme.faint, theme.muted)
    return (
        rect(x, y, width * value, _ROW - 1.5, colour, 2, f'opacity="{0.26 if moved else 0.12}"')
        + text(x + 3, y + 11.5, fitted(belief.value or belief.slot, width - 26, 11.5), ink, 11.5, bold=moved)
        + text(x + width - 3, y + 11.5, belief_label(value), ink, 11, anchor="end")
    )
