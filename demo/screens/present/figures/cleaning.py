"""A cnet before and after cleaning, step under step."""

from collections.abc import Sequence
from dataclasses import replace

from demo.screens.present.figures.parts import BODY, SMALL, WIDTH, bars, heading, inert, scaled
from demo.screens.present.figures.window import read_columns, trimmed, window
from demo.screens.present.focus import Focus
from tracker.figures.graph import cnet_drawing
from tracker.figures.layout import Arc, Column, Placed
from tracker.figures.svg import Drawing, path, text
from tracker.figures.theme import Theme
from tracker.phrasing import counted
from tracker.trace import Part, Trace

_GRAPH, _ROW = 850, 226


def cleaning_drawing(trace: Trace, focus: Focus, theme: Theme, width: float = WIDTH) -> Drawing:
    """With no room beside the graphs, the belief is left to the slide's sentence."""
    turn, source, slot = focus.turn, focus.step.source, focus.slot
    heard, traced = focus.source, trace.turns[turn]
    read = {column.source: column for column in read_columns(trace, turn)}
    columns = _source_columns(trace, turn) or [read[None]]
    before = window(columns, source, _GRAPH + 50)
    after = _aligned(before, read)
    factor = min(1.5, _GRAPH / cnet_drawing(before, theme).width)
    steps = [step for step in traced.steps if step.part is Part.USER]
    kept = sum(len(step.hypotheses) for step in steps)

    size = _size(heard.cnet.arc_count, len(heard.cnet.steps))
    if len(before) < len(columns):
        size += f"; {len(before)} shown"
    body = heading(0, 20, "From the recogniser", size, theme)
    body += scaled(inert(cnet_drawing(before, theme)), factor).at(0, 28)
    body += heading(0, _ROW + 24, "What the model reads", _size(kept, len(steps)), theme)
    if after:
        body += scaled(inert(cnet_drawing(after, theme)), factor).at(0, _ROW + 32)
    else:
        body += text(0, _ROW + 120, "No word is left in these steps.", theme.muted, BODY, italic=True)
    left = _GRAPH + 30
    x, upper, lower = (left, 100, 134) if width > left else (width - 160, 20, _ROW + 24)
    body += _key(x, upper, "dropped", 'stroke-dasharray="0.1 6" stroke-linecap="round"', theme)
    body += _key(x, lower, "ε, no word", 'stroke-dasharray="9 6"', theme)
    if width > left:
        body += heading(left + 6, _ROW + 24, "What it finds", "", theme)
        body += bars(traced.beliefs, slot, theme, width - left, heard).at(left, _ROW + 56)
    return Drawing(width, 2 * _ROW + 4, body)


def _source_columns(trace: Trace, turn: int) -> list[Column]:
    reasons = {dropped.arc: dropped.reason for dropped in trace.turns[turn].dropped}
    columns = []
    for source, step in enumerate(trace.dialog.turns[turn].cnet.steps):
        ranked = sorted(step.hypotheses, key=lambda each: -each.score)
        arcs = (Arc(each.word, each.score, None, None, (), dropped=reasons.get(each.id)) for each in ranked)
        columns.append(Column(None, source, tuple(arcs)))
    return columns


def _aligned(before: Sequence[Placed], read: dict[int | None, Column]) -> list[Placed]:
    """Each step keeps its place, and reaches across the dropped steps after it."""
    kept = [each for each in before if each.column.source in read]
    ends = [*(each.left for each in kept[1:]), *(each.left + each.width for each in kept[-1:])]
    return [
        Placed(_all_known(trimmed(read[each.column.source])), each.left, end - each.left)
        for each, end in zip(kept, ends, strict=True)
    ]


def _all_known(column: Column) -> Column:
    """The sign for an unknown word has no room here, and no part in cleaning."""
    return replace(column, arcs=tuple(replace(arc, known=True) for arc in column.arcs))


def _size(hypotheses: int, steps: int) -> str:
    return f"{counted(hypotheses, 'hypothesis', 'hypotheses')} in {counted(steps, 'step')}"


def _key(x: float, y: float, meaning: str, dashes: str, theme: Theme) -> str:
    line = path(f"M{x + 6} {y - 6}h40", theme.faint, 2.4, dashes)
    return line + text(x + 58, y, meaning, theme.muted, SMALL + 1)
