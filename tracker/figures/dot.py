"""Cnets in Graphviz's DOT language."""

from collections.abc import Iterator, Sequence

from tracker.cli.common import printable
from tracker.dialog import EPSILON
from tracker.figures.layout import Arc, cnet_graph, columns_of
from tracker.figures.svg import score_label
from tracker.figures.theme import Theme
from tracker.trace import Trace

# Graphviz reads backslash sequences and HTML entities even inside quotation marks.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def cnet_dot(trace: Trace, turns: Sequence[int], theme: Theme, *, all_ghosts: bool = False) -> str:
    """The arcs of the app's graph. Each edge also has a `word` and a `score`, for scripts."""
    ink = f'color="{theme.text}", fontcolor="{theme.text}", fontname="Helvetica"'
    lines = [
        f'graph [rankdir=LR, bgcolor="{theme.background}", {ink}, labeljust=l, pencolor="{theme.line}"];',
        f'node [shape=circle, width=0.14, label="", {ink}];',
        f"edge [arrowsize=0.6, {ink}];",
    ]
    # Graphviz stacks clusters from the bottom up.
    for turn in reversed(turns):
        edges = list(_edges(trace, turn, theme, all_ghosts))
        if len(turns) > 1:
            edges = [f"subgraph cluster_{turn + 1} {{", f'label="turn {turn + 1}";', *edges, "}"]
        lines += edges
    return "digraph cnet {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _edges(trace: Trace, turn: int, theme: Theme, all_ghosts: bool) -> Iterator[str]:
    graph = cnet_graph(columns_of(trace, turn, all_ghosts=all_ghosts))
    for start, end, rank, arc in graph.edges(keys=True, data="arc"):
        yield f"t{turn + 1}_{start} -> t{turn + 1}_{end} [{_attributes(arc, rank == 0, theme)}];"


def _attributes(arc: Arc, leads: bool, theme: Theme) -> str:
    word = "ε" if arc.word == EPSILON else arc.word
    style = "dotted" if arc.dropped else "dashed" if arc.word == EPSILON else "solid"
    return (
        f"label={_quoted(f'{word} {score_label(arc.score)}')}, word={_quoted(arc.word)}, "
        f'score="{arc.score:.6g}", style={style}, penwidth={1 if arc.dropped else 1 + 2 * arc.score:.2f}, '
        f'color="{theme.text if leads and not arc.dropped else theme.faint}"'
    )


def _quoted(text: str) -> str:
    return f'"{printable(text).translate(_ESCAPES)}"'
