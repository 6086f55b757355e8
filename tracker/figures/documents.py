"""Pictures of whole turns, and any drawing as a file that stands alone."""

from collections.abc import Sequence

from tracker.figures.beliefs import BeliefMarks
from tracker.figures.conversion import pdf_file, png_file
from tracker.figures.dot import cnet_dot
from tracker.figures.graph import Marks
from tracker.figures.legends import caption
from tracker.figures.pictures import beliefs_picture, graph_picture, reference_arcs
from tracker.figures.portable import svg_file
from tracker.figures.svg import Drawing, beside, fitted, stack, text, text_width
from tracker.figures.theme import Theme
from tracker.figures.tikz import cnet_tikz
from tracker.trace import Trace

_MARGIN = 16
_NARROWEST_CAPTION = 300


def dialog_file(trace: Trace, turns: Sequence[int], theme: Theme, kind: str) -> bytes:
    """The picture of those turns as `svg`, `png` or `pdf`, or their cnets as `tex` or `dot`."""
    if kind in ("tex", "dot"):
        return (cnet_tikz if kind == "tex" else cnet_dot)(trace, turns, theme).encode()
    svg = drawing_file(dialog_picture(trace, turns, theme), theme, trace.dialog.id)
    return svg.encode() if kind == "svg" else {"png": png_file, "pdf": pdf_file}[kind](svg)


def drawing_file(drawing: Drawing, theme: Theme, title: str, sentence: str = "") -> str:
    """A self-contained SVG document."""
    if sentence:
        drawing = stack([drawing, caption(sentence, theme, max(drawing.width, _NARROWEST_CAPTION))], gap=8)
    return svg_file(drawing.svg(theme, title, background=True, margin=_MARGIN))


def dialog_picture(trace: Trace, turns: Sequence[int], theme: Theme, graph_width: float = 1000) -> Drawing:
    """Each turn's graph, with the beliefs after it on the right."""
    graphs = [_headed_graph(trace, turn, theme, graph_width) for turn in turns]
    width = max(graph.width for graph in graphs)
    rows = []
    for turn, graph in zip(turns, graphs, strict=True):
        traced = trace.turns[turn]
        marks = BeliefMarks(members=traced.member_beliefs, labels=trace.dialog.turns[turn])
        bars = stack(
            [heading(f"Beliefs after turn {turn + 1}", theme), beliefs_picture(traced.beliefs, theme, marks)]
        )
        rows.append(beside([Drawing(width, graph.height, graph.body), bars], gap=32))
    return stack(rows, gap=36)


def heading(title: str, theme: Theme, aside: str = "", width: float = 1000) -> Drawing:
    """A bold title, with a quieter remark after it."""
    title = fitted(title, width, 16)
    parts = [Drawing(1.05 * text_width(title, 16), 28, text(0, 16, title, theme.text, 16, bold=True))]
    if aside:
        aside = fitted(aside, width - parts[0].width - 12, 14)
        parts.append(Drawing(text_width(aside, 14), 28, text(0, 16, aside, theme.muted, 14)))
    return beside(parts, gap=12)


def _headed_graph(trace: Trace, turn: int, theme: Theme, width: float) -> Drawing:
    source = trace.dialog.turns[turn]
    said = f"“{source.system_text}”" if source.system_text else ""
    graph = graph_picture(trace, turn, theme, Marks(reference=reference_arcs(source)), width=width)
    return stack([heading(f"Turn {turn + 1}", theme, said, width), graph])
