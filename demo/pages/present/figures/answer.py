"""An utterance, and all that the tracker believes after it."""

from collections.abc import Sequence

from demo.pages.present.figures.parts import WIDTH, bars, inert, label, scaled
from demo.pages.present.figures.window import read_columns, trimmed, window, window_drawing
from tracker.beliefs import Beliefs, Ontology
from tracker.figures.graph import MARGIN, cnet_drawing
from tracker.figures.layout import Column, place, wrap
from tracker.figures.readout import readout_slots
from tracker.figures.selection import most_telling
from tracker.figures.svg import Drawing, belief_label, beside, path, rect, stack, text
from tracker.figures.theme import Theme
from tracker.trace import Trace

_GRAPH = (WIDTH, 270)
_SCALES = (2.2, 2.0, 1.8, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1)
_LARGEST_WRAPPED = 1.4
_MOST_STEPS = 50
_PANEL, _GAP = 272, 24
_MOST_REQUESTS = 3


def answer_drawing(trace: Trace, ontology: Ontology, theme: Theme) -> Drawing:
    turn, beliefs = len(trace.turns) - 1, trace.turns[-1].beliefs
    columns = read_columns(trace, turn)
    if (graph := _whole(columns, theme)) is None:
        telling = most_telling(trace.dialog.turns[turn].cnet, ontology)
        placed = window(columns, telling.index if telling else None, WIDTH)
        graph = window_drawing(placed, columns, theme, _GRAPH)
    panels = [bars(beliefs, slot, theme, _PANEL, None) for slot in readout_slots(beliefs)]
    row = beside([*panels, *([_requests(beliefs, theme)] if beliefs.requests else [])], _GAP)
    return Drawing(WIDTH, 440, inert(graph).body + row.at((WIDTH - row.width) / 2, _GRAPH[1] + 16))


def _whole(columns: Sequence[Column], theme: Theme) -> Drawing | None:
    """All of the utterance, wrapped and as large as it can be, or None if that is too small to read."""
    if len(columns) > _MOST_STEPS:
        return None
    placed = place([trimmed(column) for column in columns])
    for factor in _SCALES:
        rows = wrap(placed, WIDTH / factor - 2 * MARGIN)
        graph = scaled(stack(cnet_drawing(row, theme) for row in rows), factor)
        if graph.height <= _GRAPH[1] and (len(rows) == 1 or factor <= _LARGEST_WRAPPED):
            return Drawing(*_GRAPH, graph.at((WIDTH - graph.width) / 2, (_GRAPH[1] - graph.height) / 2))
    return None


def _requests(beliefs: Beliefs, theme: Theme) -> Drawing:
    """The likeliest few, in line with the goals' bars. The inspector's two columns are too small here."""
    body = text(6, 21, "requests", theme.muted, 20, bold=True) + path(
        f"M6 29.6H{_PANEL - 6}", theme.line, 1.6
    )
    likeliest = sorted(beliefs.requests.items(), key=lambda pair: -pair[1])[:_MOST_REQUESTS]
    for row, (slot, belief) in enumerate(likeliest):
        y, asked = 57 + 35.2 * row, belief > 0.5
        body += label(6, y, slot, theme.text, 22, 122, bold=asked)
        body += rect(128, y - 15, 90, 16, theme.line, 3, 'opacity=".55"')
        body += rect(128, y - 15, 90 * belief, 16, theme.accent if asked else theme.faint, 3)
        body += text(_PANEL - 6, y, belief_label(belief), theme.text, 20, anchor="end", bold=asked)
    return Drawing(_PANEL, 138, body)
