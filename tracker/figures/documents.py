"""Pictures of whole turns, and any drawing as a file that stands alone."""

import math
import re
from collections.abc import Sequence

from tracker.errors import InputError
from tracker.figures.beliefs import BeliefMarks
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
_SIZE = re.compile(r' viewBox="0 0 (\d+) (\d+)"')
_CANDIDATE = re.compile("([hc])\u0303([^<>]{0,80})(?=</text>)")
# Four pixels to a unit print sharply. Viewers struggle past these sizes, and Acrobat stops at 200 inches.
_PNG_SCALE, _MOST_PIXELS, _LONGEST_PNG, _LONGEST_PDF = 4, 40e6, 32_000, 14_400
# The renderer takes about two seconds for each million characters of SVG.
_LONGEST_SVG = 5_000_000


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


def png_file(svg: str) -> bytes:
    """From `drawing_file`'s SVG. A large picture gets fewer pixels to a unit, but never less than one."""
    import vl_convert

    width, height = _size(svg)
    scale = min(_PNG_SCALE, _LONGEST_PNG / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
    if scale < 1 or len(svg) > _LONGEST_SVG:
        raise InputError("this picture is too large for a PNG; choose one turn, or write SVG")
    return vl_convert.svg_to_png(_with_plain_tildes(svg), scale=1, ppi=72 * scale)


def pdf_file(svg: str) -> bytes:
    """From `drawing_file`'s SVG: one page of the picture's size, with real text and its fonts inside."""
    import vl_convert

    if len(svg) > _LONGEST_SVG:
        raise InputError("this picture is too large for a PDF; choose one turn, or write SVG")
    width, height = _size(svg)
    if (scale := _LONGEST_PDF / max(width, height)) < 1:
        size = f'width="{width * scale:.2f}" height="{height * scale:.2f}"'
        svg = svg.replace(f'width="{width}" height="{height}"', size, 1)
    return vl_convert.svg_to_pdf(_with_plain_tildes(svg))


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


def _with_plain_tildes(svg: str) -> str:
    """Some sans-serif fonts lack the mark of h̃, and its whole label would then be set in another."""

    def placed(found: re.Match[str]) -> str:
        rise = 0.2 if found[1] == "h" else 0
        mark = f'<tspan dx="-.44em" dy="{-rise}em">˜</tspan>'
        return f'{found[1]}{mark}<tspan dx=".11em" dy="{rise}em">{found[2]}</tspan>'

    return _CANDIDATE.sub(placed, svg)


def _size(svg: str) -> tuple[int, int]:
    found = _SIZE.search(svg)
    assert found is not None
    return int(found[1]), int(found[2])


def _headed_graph(trace: Trace, turn: int, theme: Theme, width: float) -> Drawing:
    source = trace.dialog.turns[turn]
    said = f"“{source.system_text}”" if source.system_text else ""
    graph = graph_picture(trace, turn, theme, Marks(reference=reference_arcs(source)), width=width)
    return stack([heading(f"Turn {turn + 1}", theme, said, width), graph])
