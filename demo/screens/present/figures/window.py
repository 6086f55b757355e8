"""As much of a turn's cnet as fits on a slide, around the step that matters."""

from collections.abc import Sequence
from dataclasses import replace

from demo.screens.present.figures.parts import SMALL, fit
from tracker.figures.graph import MARGIN, NO_MARKS, Marks, cnet_drawing
from tracker.figures.layout import Column, Placed, columns_of, place
from tracker.figures.svg import Drawing, text
from tracker.figures.theme import Theme
from tracker.trace import Trace

MOST_ARCS = 4
_SMALLEST_SCALE, _LARGEST_SCALE = 1.25, 2.0
_MOST_STEPS = 12
_CUT = 30


def read_columns(trace: Trace, turn: int) -> list[Column]:
    """Only what the model read, with no ghosts."""
    columns = []
    for column in columns_of(trace, turn):
        if column.step is not None:
            arcs = tuple(arc for arc in column.arcs if not arc.dropped)
            hidden = len(trace.turns[turn].steps[column.step].hypotheses) - len(arcs)
            columns.append(replace(column, arcs=arcs, hidden=hidden))
    return columns


def window(
    columns: Sequence[Column], source: int | None, room: float, arc: int | None = None
) -> list[Placed]:
    """The steps around the source step, each with its best arcs and always the one with the id `arc`."""
    centre = next((at for at, column in enumerate(columns) if column.source == source), 0)
    first = max(centre - _MOST_STEPS, 0)
    near = place([trimmed(column, arc) for column in columns[first : centre + _MOST_STEPS + 1]])
    start, end = 0, len(near)

    def width() -> float:
        return near[end - 1].left + near[end - 1].width - near[start].left + 2 * MARGIN

    while end - start > 1 and width() * _SMALLEST_SCALE > room - 2 * _CUT:
        if centre - first - start > end - 1 - (centre - first):
            start += 1
        else:
            end -= 1
    return [replace(each, left=each.left - near[start].left) for each in near[start:end]]


def trimmed(column: Column, arc: int | None = None) -> Column:
    if len(column.arcs) <= MOST_ARCS:
        return replace(column, times=None)
    kept = sorted(column.arcs, key=lambda each: arc not in each.ids)[: MOST_ARCS - 1]
    arcs = tuple(each for each in column.arcs if each in kept)
    return replace(column, arcs=arcs, times=None, hidden=column.hidden + len(column.arcs) - len(arcs))


def window_drawing(
    placed: Sequence[Placed],
    columns: Sequence[Column],
    theme: Theme,
    box: tuple[float, float],
    marks: Marks = NO_MARKS,
) -> Drawing:
    """Centred in the box. An ellipsis stands on each side where `columns` goes on."""
    cut = (placed[0].column.source != columns[0].source, placed[-1].column.source != columns[-1].source)
    graph = fit(cnet_drawing(placed, theme, marks), box[0] - 2 * _CUT * any(cut), box[1], _LARGEST_SCALE)
    left = (box[0] - graph.width) / 2
    body = graph.at(left, (box[1] - graph.height) / 2)
    for is_cut, x in zip(cut, (left - _CUT / 2, left + graph.width + _CUT / 2), strict=True):
        body += text(x, box[1] * 0.6, "…", theme.muted, SMALL + 6, anchor="middle") * is_cut
    return Drawing(*box, body)
