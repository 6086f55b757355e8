"""An utterance, and all that the tracker believes after it."""

from collections.abc import Sequence

from demo.screens.present.figures.parts import WIDTH, bars, inert, scaled
from demo.screens.present.figures.window import read_columns, trimmed, window, window_drawing
from tracker.figures.graph import MARGIN, cnet_drawing
from tracker.figures.layout import Column, place, wrap
from tracker.figures.selection import most_telling_step
from tracker.figures.svg import Drawing, beside, stack
from tracker.figures.theme import Theme
from tracker.figures.writes import goal_slots
from tracker.trace import Trace

_SCALES = (2.2, 2.0, 1.8, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1)
_LARGEST_WRAPPED = 1.6
_MOST_STEPS = 50
_PANEL, _GAP = 272, 24
_MOST_SLOTS = 3


def answer_drawing(trace: Trace, theme: Theme, width: float = WIDTH) -> Drawing:
    """Where the panels do not fit side by side, the requests go under the goals."""
    turn, beliefs = len(trace.turns) - 1, trace.turns[-1].beliefs
    columns, is_wide = read_columns(trace, turn), width == WIDTH
    box, slots = (width, 290 if is_wide else 270), goal_slots(beliefs, None, _MOST_SLOTS)
    if (graph := _whole(columns, box, theme)) is None:
        telling = most_telling_step(trace.turns[turn])
        graph = window_drawing(
            window(columns, telling.index if telling else None, width), columns, theme, box
        )
    panels = [bars(beliefs, slot, theme, _PANEL, None, rows=3 if is_wide else 2) for slot in slots]
    asking = [each for each in trace.turns[turn].steps[0].passes[0].lens.slots if each not in beliefs.goals]
    requests = [bars(beliefs, each, theme, _PANEL, None, 3 if is_wide else 1) for each in asking]
    below = beside([*panels, *requests], _GAP) if is_wide else stack([beside(panels, _GAP), *requests], 8)
    return Drawing(
        width,
        box[1] + 12 + below.height,
        inert(graph).body + below.at((width - below.width) / 2, box[1] + 12),
    )


def _whole(columns: Sequence[Column], box: tuple[float, float], theme: Theme) -> Drawing | None:
    """All of the utterance, wrapped and as large as it can be, or None if that is too small to read."""
    if len(columns) > _MOST_STEPS:
        return None
    placed, (width, height) = place([trimmed(column) for column in columns]), box
    for factor in _SCALES:
        rows = wrap(placed, width / factor - 2 * MARGIN)
        graph = scaled(stack(cnet_drawing(row, theme) for row in rows), factor)
        if graph.height <= height and (len(rows) == 1 or factor <= _LARGEST_WRAPPED):
            return Drawing(*box, graph.at((width - graph.width) / 2, (height - graph.height) / 2))
    return None
