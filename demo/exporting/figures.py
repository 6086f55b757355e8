"""What can be downloaded: figures that can be drawn again for either background."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from tracker.figures.beliefs import BeliefMarks
from tracker.figures.dot import cnet_dot
from tracker.figures.graph import NO_MARKS, Marks
from tracker.figures.legends import caption
from tracker.figures.pictures import beliefs_picture, graph_picture, reference_arcs
from tracker.figures.portable import svg_file
from tracker.figures.svg import Drawing, beside, fitted, stack, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Trace

_MARGIN = 16
_NARROWEST_CAPTION = 300
_GRAPH_WIDTH = 1000


@dataclass(frozen=True)
class Figure:
    """`caption` goes under the saved picture. `dot` gives the same figure as a Graphviz graph."""

    title: str
    draw: Callable[[Theme], Drawing | go.Figure]
    dot: Callable[[Theme], str] | None = None
    caption: str = ""


def drawing_file(drawing: Drawing, theme: Theme, title: str, sentence: str = "") -> str:
    """A self-contained SVG document."""
    if sentence:
        drawing = stack([drawing, caption(sentence, theme, max(drawing.width, _NARROWEST_CAPTION))], gap=8)
    return svg_file(drawing.svg(theme, title, background=True, margin=_MARGIN))


def graph_figure(trace: Trace, turn: int, marks: Marks = NO_MARKS, *, all_ghosts: bool = False) -> Figure:
    return Figure(
        f"Cnet of turn {turn + 1}",
        lambda theme: graph_picture(trace, turn, theme, marks, all_ghosts=all_ghosts),
        lambda theme: cnet_dot(trace, [turn], theme, all_ghosts=all_ghosts),
        marks.colouring.label if marks.colouring else "",
    )


def dialog_picture(trace: Trace, turns: Sequence[int], theme: Theme) -> Drawing:
    """Each turn's graph, with the beliefs after it on the right."""
    graphs = [_headed_graph(trace, turn, theme) for turn in turns]
    width = max(graph.width for graph in graphs)
    rows = []
    for turn, graph in zip(turns, graphs, strict=True):
        traced = trace.turns[turn]
        marks = BeliefMarks(members=traced.member_beliefs, labels=trace.dialog.turns[turn])
        bars = stack(
            [_heading(f"Beliefs after turn {turn + 1}", theme), beliefs_picture(traced.beliefs, theme, marks)]
        )
        rows.append(beside([Drawing(width, graph.height, graph.body), bars], gap=32))
    return stack(rows, gap=36)


def _headed_graph(trace: Trace, turn: int, theme: Theme) -> Drawing:
    source = trace.dialog.turns[turn]
    said = fitted(f"“{source.system_text}”", _GRAPH_WIDTH - 100, 14) if source.system_text else ""
    prompt = Drawing(text_width(said, 14), 28, text(0, 16, said, theme.muted, 14))
    graph = graph_picture(trace, turn, theme, Marks(reference=reference_arcs(source)), width=_GRAPH_WIDTH)
    return stack([beside([_heading(f"Turn {turn + 1}", theme), prompt], gap=12), graph])


def _heading(title: str, theme: Theme) -> Drawing:
    return Drawing(text_width(title, 16), 28, text(0, 16, title, theme.text, 16, bold=True))
