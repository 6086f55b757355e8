"""What a value looks like as the result of a notebook's cell."""

import heapq
from typing import TYPE_CHECKING, cast

from tracker.beliefs import NONE, Beliefs, BeliefsByTurn
from tracker.dialog import Cnet, Dialog, Step, Turn
from tracker.dialog.acts import format_acts
from tracker.figures.beliefs import beliefs_drawing
from tracker.figures.documents import dialog_picture, heading
from tracker.figures.graph import MARGIN, cnet_drawing
from tracker.figures.layout import Arc, Column, place, wrap
from tracker.figures.pictures import gates_picture
from tracker.figures.plots import PROBABILITY_TICKS, Axis, Plot
from tracker.figures.portable import still
from tracker.figures.selection import most_telling_step, traced_step
from tracker.figures.svg import (
    Drawing,
    belief_label,
    beside,
    fitted,
    path,
    rect,
    score_label,
    signed_label,
    stack,
    text,
    text_width,
    word_label,
)
from tracker.figures.theme import LIGHT
from tracker.phrasing import counted, shortened
from tracker.trace import Part, Trace

if TYPE_CHECKING:
    from tracker.explanation import Explanation, ScoreCurve

# A picture brings its own white paper, since it cannot know the notebook's colours.
_THEME = LIGHT
_WIDTH = 880
# A cell's result is saved with the notebook, so it is a glance at a large value, and says what it leaves out.
_MOST_TURNS, _MOST_STEPS, _MOST_ARCS, _MOST_ROWS, _MOST_CURVES = 6, 40, 8, 12, 4
_NOTABLE_BELIEF = 0.1
_DASHES = ("", "7 3", "9 3 2 3", "2 3")


def svg_of(value: object) -> str:
    return still(_picture(value).svg(_THEME, repr(value), background=True, margin=12))


def _picture(value: object) -> Drawing:
    match value:
        case Cnet():
            return _cnet(value)
        case Turn():
            return _turn(value, "Turn")
        case Dialog():
            turns = [_turn(turn, f"Turn {n}") for n, turn in enumerate(value.turns[:_MOST_TURNS], 1)]
            return stack([*turns, *_left_out(len(value.turns), _MOST_TURNS, "turn")], gap=14)
        case Beliefs():
            return beliefs_drawing(value, _THEME, width=320)
        case BeliefsByTurn():
            return _beliefs_by_turn(value)
        case Trace():
            return _trace(value)
    # The last two are told apart by a field, since their classes' modules import torch.
    if hasattr(value, "crossovers"):
        return _curve(cast("ScoreCurve", value))
    return _explanation(cast("Explanation", value))


def _note(words: str) -> Drawing:
    return Drawing(text_width(words, 13), 18, text(0, 13, words, _THEME.muted, 13))


def _left_out(count: int, most: int, noun: str) -> list[Drawing]:
    if not count:
        return [_note(f"no {noun}s")]
    return [_note(f"and {counted(count - most, f'more {noun}')}")] if count > most else []


def _cnet(cnet: Cnet) -> Drawing:
    columns = [_column(index, step) for index, step in enumerate(cnet.steps[:_MOST_STEPS])]
    rows = [cnet_drawing(row, _THEME) for row in wrap(place(columns), _WIDTH - 2 * MARGIN)]
    return stack([*rows, *_left_out(len(cnet.steps), _MOST_STEPS, "step")], gap=8)


def _column(index: int, step: Step) -> Column:
    """No model has read this step, so it is drawn as its source has it."""
    best = heapq.nlargest(_MOST_ARCS, step.hypotheses, key=lambda each: each.score)
    arcs = tuple(Arc(each.word, each.score, hypothesis=None, source=each, ids=(each.id,)) for each in best)
    return Column(None, index, arcs, step.times, hidden=len(step.hypotheses) - len(arcs))


def _turn(turn: Turn, title: str) -> Drawing:
    acts = f"system: {format_acts(turn.acts)}" if turn.acts else ""
    return stack([heading(title, _THEME, acts, _WIDTH), _cnet(turn.cnet)])


def _beliefs_by_turn(turns: BeliefsByTurn) -> Drawing:
    """A row for each turn, with each slot's leading value over a bar of its belief."""
    if not turns:
        return _note("no turns")
    shown, columns = turns[: 2 * _MOST_ROWS], []

    def column(title: str, width: float, cells: list[str]) -> Drawing:
        head = text(0, 13, fitted(title, width, 12.5), _THEME.muted, 12.5, bold=True)
        return stack(Drawing(width, 20 + 8 * bool(row), body) for row, body in enumerate([head, *cells]))

    columns.append(column("turn", 30, [text(0, 15, str(n + 1), _THEME.muted) for n in range(len(shown))]))
    for slot in turns[0].goals:
        columns.append(column(slot, 150, [_leader(*each.ranked(slot)[0], 150) for each in shown]))
    asked = [", ".join(slot for slot, belief in each.requests.items() if belief > 0.5) for each in shown]
    if any(asked):
        cells = [text(0, 15, fitted(each, 200, 14), _THEME.text, 14) for each in asked]
        columns.append(column("requests", 200, cells))
    return stack([beside(columns, gap=18), *_left_out(len(turns), len(shown), "turn")], gap=4)


def _leader(value: str, belief: float, width: float) -> str:
    ink, bar = (_THEME.muted, _THEME.faint) if value == NONE else (_THEME.text, _THEME.accent)
    return (
        text(0, 15, fitted(value, width - 34, 14), ink, 14, bold=value != NONE)
        + text(width, 15, belief_label(belief), ink, 12.5, anchor="end")
        + rect(0, 20, width, 3, _THEME.line, 1.5)
        + rect(0, 20, width * belief, 3, bar, 1.5)
    )


def _trace(trace: Trace) -> Drawing:
    """The first turns, and the gates of the last one's most telling step."""
    turns = range(min(len(trace.turns), _MOST_TURNS))
    parts = []
    if turns:
        parts.append(dialog_picture(trace, turns, _THEME, _WIDTH - 230))
        last = trace.turns[turns[-1]]
        selection = most_telling_step(last)
        if selection and (step := traced_step(last, selection)) is not None:
            title = heading(f"Gates of turn {len(turns)}, step {selection.index + 1}", _THEME)
            parts.append(stack([title, gates_picture(last.steps[step], _THEME)]))
    return stack([*parts, *_left_out(len(trace.turns), _MOST_TURNS, "turn")], gap=20)


def _explanation(found: "Explanation") -> Drawing:
    """The largest contributions as bars, which with the rest and the bias sum to the logit."""
    listed = heapq.nlargest(_MOST_ROWS, found.hypotheses, key=lambda each: abs(each.contribution))
    rows = [
        (
            str(each.turn + 1),
            word_label(each.word),
            "system" if each.part is Part.SYSTEM else score_label(each.score),
            each.contribution,
            "" if each.removal_effect is None else signed_label(each.removal_effect),
        )
        for each in listed
    ]
    if rest := len(found.hypotheses) - len(listed):
        total = found.logit - found.bias - sum(each.contribution for each in listed)
        rows.append(("", counted(rest, "other"), "", total, ""))
    rows.append(("", "the bias", "", found.bias, ""))
    low, high = min(0.0, *(row[3] for row in rows)), max(1.0, *(row[3] for row in rows))
    scale = 230 / (high - low)
    zero = 300 - low * scale

    def cells(y: float, words: tuple[str, ...], ink: str, size: float) -> str:
        places = ((0, "start"), (40, "start"), (235, "end"), (290, "end"), (640, "end"))
        return "".join(
            text(x, y, fitted(word, 150, size), ink, size, anchor=anchor)
            for (x, anchor), word in zip(places, words, strict=True)
        )

    body = cells(12, ("turn", "hypothesis", "score", "", "removal effect"), _THEME.muted, 12.5)
    body += text(256, 12, "contribution, in logits", _THEME.muted, 12.5)
    for index, (turn, word, score, amount, effect) in enumerate(rows):
        y, colour = 22 * (index + 1), _THEME.positive if amount >= 0 else _THEME.negative
        body += cells(y + 13, (turn, word, score, signed_label(amount), effect), _THEME.text, 13.5)
        body += rect(zero + min(amount, 0) * scale, y + 3, abs(amount) * scale, 11, colour, 2)
    height = 22 * (len(rows) + 1)
    body += path(f"M{zero:.1f} 20V{height}", _THEME.faint)
    title = f"Why {shortened(found.slot, 20)} = {shortened(found.value, 30)}"
    title += f", not {shortened(found.against, 30)}" if found.against else ""
    aside = f"belief {belief_label(found.belief)} after turn {found.turn + 1}"
    return stack([heading(title, _THEME, aside), Drawing(640, height, body)], gap=4)


def _curve(curve: "ScoreCurve") -> Drawing:
    peaks = {value: max(beliefs) for value, beliefs in curve.beliefs.items()}
    leaders = heapq.nlargest(_MOST_CURVES, peaks, key=peaks.__getitem__)
    shown = leaders[:2] + [value for value in leaders[2:] if peaks[value] >= _NOTABLE_BELIEF]
    across = Axis(0, 1, PROBABILITY_TICKS, f"score of “{word_label(curve.word)}”")
    plot = Plot(
        560, 300, across, Axis(0, 1, PROBABILITY_TICKS, f"Belief in {curve.slot}"), _THEME, 28, 130, 40
    )
    marks, labels = [], []
    for each in curve.crossovers:
        marks.append(plot.upright(each.score, _THEME.faint, "3 2"))
        marks.append(text(plot.x(each.score), 35, belief_label(each.score), _THEME.text, 12, anchor="middle"))
    for value, colour, dashes in zip(shown, _THEME.series, _DASHES, strict=False):
        marks.append(plot.line(zip(curve.scores, curve.beliefs[value], strict=True), colour, 2.2, dashes))
        labels.append((curve.beliefs[value][-1], value, colour))
    return plot.drawing([*marks, plot.end_labels(labels)])
