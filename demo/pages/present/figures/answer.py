"""An utterance, and all that the tracker believes after it."""

from collections.abc import Sequence

from demo.pages.present.figures.parts import WIDTH, bars, inert, label, scaled
from demo.pages.present.figures.window import read_columns, trimmed, window, window_drawing
from tracker.beliefs import Beliefs
from tracker.figures.graph import MARGIN, cnet_drawing
from tracker.figures.layout import Column, place, wrap
from tracker.figures.selection import most_telling_step
from tracker.figures.svg import Drawing, belief_label, beside, path, rect, stack, text
from tracker.figures.theme import Theme
from tracker.figures.writes import goal_slots
from tracker.trace import Trace

_SCALES = (2.2, 2.0, 1.8, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1)
_LARGEST_WRAPPED = 1.6
_MOST_STEPS = 50
_PANEL, _GAP = 272, 24
_MOST_SLOTS = _MOST_REQUESTS = 3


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
    requests = [_requests(beliefs, theme, _MOST_REQUESTS if is_wide else 1)] if beliefs.requests else []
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


def _requests(beliefs: Beliefs, theme: Theme, rows: int) -> Drawing:
    """The likeliest few, in line with the goals' bars. The inspector's two columns are too small here."""
    body = text(6, 21, "requests", theme.muted, 20, bold=True) + path(
        f"M6 29.6H{_PANEL - 6}", theme.line, 1.6
    )
    likeliest = sorted(beliefs.requests.items(), key=lambda pair: -pair[1])[:rows]
    for row, (slot, belief) in enumerate(likeliest):
        y, asked = 57 + 35.2 * row, belief > 0.5
        body += label(6, y, slot, theme.text, 22, 122, bold=asked)
        body += rect(128, y - 15, 90, 16, theme.line, 3, 'opacity=".55"')
        body += rect(128, y - 15, 90 * belief, 16, theme.accent if asked else theme.faint, 3)
        body += text(_PANEL - 6, y, belief_label(belief), theme.text, 20, anchor="end", bold=asked)
    return Drawing(_PANEL, 33 + 35 * rows, body)
