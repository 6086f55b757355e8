"""One cnet, what two trackers make of it, and how each belief follows one word's score."""

from collections.abc import Sequence
from dataclasses import dataclass

from demo.screens.present.figures.parts import SMALL, WIDTH, bars, heading, label
from demo.screens.present.figures.window import read_columns, window, window_drawing
from demo.screens.present.focus import Focus
from demo.screens.present.phrases import brief, quote
from tracker.beliefs import Beliefs
from tracker.figures.graph import Marks
from tracker.figures.svg import Drawing, path, text
from tracker.figures.theme import Theme

_GRAPH = (740, 244)
_PANEL = 350
_LEFT, _RIGHT, _TOP, _BOTTOM = 836, 1146, 96, 392


@dataclass(frozen=True)
class Curves:
    """Each tracker's belief in `value` at each of `scores`, and at the score that the word has `now`."""

    value: str
    now: tuple[float, float]
    scores: Sequence[float]
    one_best: Sequence[float]
    cnet: Sequence[float]


def contest_drawing(
    focus: Focus, one_best: Beliefs, slot: str, curves: Curves | None, theme: Theme
) -> Drawing:
    columns = read_columns(focus.trace, focus.turn)
    placed = window(columns, focus.step.source, _GRAPH[0], focus.arc.id if focus.arc else None)
    body = window_drawing(placed, columns, theme, _GRAPH, Marks(focus.selection)).body
    sides = (("1-best", "reads the bold path", one_best), ("Cnet", "reads every arc", focus.traced.beliefs))
    for left, (name, reads, beliefs) in zip((0, _GRAPH[0] - _PANEL), sides, strict=True):
        body += heading(left + 6, 292, name, reads, theme)
        body += (
            f'<g data-tracker="{name}">{bars(beliefs, slot, theme, _PANEL, focus.source).at(left, 308)}</g>'
        )
    if curves is None or focus.arc is None:
        return Drawing(_GRAPH[0], 452, body)
    body += label(_LEFT - 36, 22, f"Belief in {brief(curves.value)}", theme.text, 23, 350, bold=True)
    body += _axes(quote(focus.arc.word), theme) + _curves(curves, min(focus.arc.score, 1), theme)
    return Drawing(WIDTH, 452, body)


def _x(score: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * score


def _y(belief: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * belief


def _axes(word: str, theme: Theme) -> str:
    body = label(_x(0.5), 446, f"score of {word}", theme.muted, SMALL + 1, 330, anchor="middle")
    for tick, name in ((0, "0"), (0.5, ".5"), (1, "1")):
        body += path(f"M{_LEFT} {_y(tick)}H{_RIGHT}", theme.line if tick else theme.faint)
        body += text(_LEFT - 14, _y(tick) + 6, name, theme.muted, SMALL, anchor="end")
        body += text(_x(tick), _BOTTOM + 27, name, theme.muted, SMALL, anchor="middle")
    return body


def _curves(curves: Curves, score: float, theme: Theme) -> str:
    body = path(f"M{_x(score):.1f} {_TOP}V{_BOTTOM}", theme.faint, 1.5)
    lines = (
        ("1-best", curves.one_best, theme.series[1], 'stroke-dasharray="8 6"'),
        ("cnet", curves.cnet, theme.accent, ""),
    )
    for index, (name, beliefs, colour, dashes) in enumerate(lines):
        points = (f"{_x(at):.1f} {_y(belief):.1f}" for at, belief in zip(curves.scores, beliefs, strict=True))
        body += path("M" + "L".join(points), colour, 3.5, f'stroke-linejoin="round" {dashes}')
        ring = f'fill="{colour if index else theme.background}" stroke="{colour}" stroke-width="3"'
        body += f'<circle cx="{_x(score):.1f}" cy="{_y(curves.now[index]):.1f}" r="7.5" {ring}/>'
        left = _LEFT - 36 + 140 * index
        body += path(f"M{left} 52h38", colour, 3.5, dashes) + text(
            left + 48, 59, name, colour, SMALL + 1, bold=True
        )
    return body
