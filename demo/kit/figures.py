"""What can be downloaded: figures that can be drawn again for either background."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import plotly.graph_objects as go

from tracker.figures.dot import cnet_dot
from tracker.figures.graph import NO_MARKS, Marks
from tracker.figures.pictures import graph_picture
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme
from tracker.figures.tikz import cnet_tikz
from tracker.trace import Trace


@dataclass(frozen=True)
class Figure:
    """`caption` goes under the saved picture. `dot` and `tikz` give the same cnet as source text."""

    title: str
    draw: Callable[[Theme], Drawing | go.Figure]
    dot: Callable[[Theme], str] | None = None
    caption: str = ""
    tikz: Callable[[Theme], str] | None = None


def graph_figure(trace: Trace, turn: int, marks: Marks = NO_MARKS, *, all_ghosts: bool = False) -> Figure:
    return Figure(
        f"Cnet of turn {turn + 1}",
        lambda theme: graph_picture(trace, turn, theme, marks, all_ghosts=all_ghosts),
        lambda theme: cnet_dot(trace, [turn], theme, all_ghosts=all_ghosts),
        marks.colouring.label if marks.colouring else "",
        lambda theme: cnet_tikz(trace, [turn], theme, all_ghosts=all_ghosts),
    )


def file_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:80].strip("-") or "dialog"
