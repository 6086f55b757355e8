"""Cnets in Graphviz's DOT language."""

from collections.abc import Iterator, Sequence

from tracker.dialog import EPSILON, Cnet, Hypothesis, Step
from tracker.figures.layout import Arc, columns_of
from tracker.figures.svg import score_label
from tracker.figures.theme import Theme
from tracker.phrasing import printable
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
    steps: list[Step] = []
    arcs: list[Arc] = []
    for column in columns_of(trace, turn, all_ghosts=all_ghosts):
        numbered = enumerate(column.arcs, len(arcs))
        steps.append(Step(tuple(Hypothesis(arc.word, arc.score, id) for id, arc in numbered)))
        arcs += column.arcs
    for start, end, id, edge in Cnet(tuple(steps)).to_networkx().edges(keys=True, data=True):
        leads, dropped = id == steps[start].hypotheses[0].id, bool(arcs[id].dropped)
        attributes = _attributes(edge["word"], edge["score"], leads, dropped, theme)
        yield f"t{turn + 1}_{start} -> t{turn + 1}_{end} [{attributes}];"


def _attributes(word: str, score: float, leads: bool, dropped: bool, theme: Theme) -> str:
    label = f"{'ε' if word == EPSILON else word} {score_label(score)}"
    style = "dotted" if dropped else "dashed" if word == EPSILON else "solid"
    return (
        f'label={_quoted(label)}, word={_quoted(word)}, score="{score:.6g}", style={style}, '
        f"penwidth={1 if dropped else 1 + 2 * score:.2f}, "
        f'color="{theme.text if leads and not dropped else theme.faint}"'
    )


def _quoted(text: str) -> str:
    return f'"{printable(text).translate(_ESCAPES)}"'
