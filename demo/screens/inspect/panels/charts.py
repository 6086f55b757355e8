"""Plotly charts of a trace over time, where zoom and hover pay."""

from collections.abc import Sequence
from itertools import accumulate, cycle, pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go

from demo.kit.charts import chart_layout, chart_text
from tracker.beliefs import NONE, Beliefs
from tracker.figures.beliefs import probability
from tracker.figures.selection import Belief
from tracker.figures.svg import word_label
from tracker.figures.theme import Theme
from tracker.trace import Direction, Part, Quantity, StepTrace, Trace

MOST_CURVES = 5
_MOST_LABELS = 40
_MARKERS = ("circle", "square", "diamond", "triangle-up", "x", "star")


def step_label(step: StepTrace) -> str:
    return word_label(step.best.word)


def beliefs_by_word(trace: Trace, turn: int, slot: str | None, theme: Theme, height: int = 200) -> go.Figure:
    """The read-out after each step of a turn. With no slot, the requests."""
    traced = trace.turns[turn]
    points = [readout.step for readout in traced.readout]
    labels = [step_label(traced.steps[step]) for step in points]
    figure = _curves(points, labels, [readout.beliefs for readout in traced.readout], slot, theme, height)
    if system := sum(step.part is Part.SYSTEM for step in traced.steps):
        figure.update_layout(shapes=[_band(-0.5, system - 0.5, theme.surface, "system", theme)])
    return figure


def beliefs_by_turn(trace: Trace, turn: int, slot: str | None, theme: Theme, height: int = 200) -> go.Figure:
    """The beliefs after each turn of the dialog, with `turn` shaded."""
    points = list(range(len(trace.turns)))
    beliefs = [each.beliefs for each in trace.turns]
    figure = _curves(points, [f"turn {index + 1}" for index in points], beliefs, slot, theme, height)
    return figure.update_layout(shapes=[_band(turn - 0.5, turn + 0.5, theme.highlight, "", theme)])


def pooled_states(
    trace: Trace,
    turns: range,
    theme: Theme,
    *,
    quantity: Quantity = Quantity.STATE,
    change: bool = False,
    direction: Direction = Direction.FORWARD,
    grouped: bool = True,
    height: int = 200,
) -> go.Figure:
    """A column for each step of those turns, and a row for each unit. `change` shows what each step added."""
    steps = [(turn, step) for turn in turns for step in trace.turns[turn].steps]
    passes = [step.going(direction) for _, step in steps]
    states = np.stack(
        [each.pooled_state - each.previous_state if change else each.pooled[quantity] for each in passes]
    )
    groups = passes[0].lens.groups if grouped else ()
    units = [unit for group in groups for unit in group.units] or list(range(states.shape[1]))
    borders = list(accumulate((len(group.units) for group in groups), initial=0))
    middles = [(top + bottom - 1) / 2 for top, bottom in pairwise(borders)]
    rows = (
        _ticks(middles, [chart_text(word_label(group.label)) for group in groups])
        if groups
        else {"nticks": 5}
    )
    words = [chart_text(step_label(step)) for _, step in steps]
    starts = [at for at, (turn, _) in enumerate(steps) if at == 0 or steps[at - 1][0] != turn]
    if len(turns) == 1 or len(steps) <= _MOST_LABELS:
        ticks = _ticks(range(len(steps)), words)
    else:
        ticks = _ticks(starts, [f"turn {steps[at][0] + 1}" for at in starts]) | {"tickangle": 0}
    heatmap = go.Heatmap(
        z=states[:, units].T,
        # Categories, so that hovering names the step and the unit with no text for each cell.
        x=[
            f"{at + 1}. turn {turn + 1}, {word}"
            for at, ((turn, _), word) in enumerate(zip(steps, words, strict=True))
        ],
        y=[f"unit {unit + 1}" for unit in units],
        zmin=-1,
        zmax=1,
        colorscale=list(theme.signed_ramp),
        colorbar={"thickness": 10, "outlinewidth": 0, "tickvals": [-1, 0, 1], "ypad": 4},
        hovertemplate="%{x}<br>%{y}: %{z:+.3f}<extra></extra>",
    )
    edge = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": theme.text, "width": 1}}
    gap = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": theme.faint, "width": 1}}
    layout = chart_layout(
        theme,
        height,
        xaxis={"type": "category", "showgrid": False, **ticks},
        yaxis={"type": "category", "autorange": "reversed", "showgrid": False, **rows},
        shapes=[edge | {"x0": at - 0.5, "x1": at - 0.5} for at in starts[1:]]
        + [gap | {"y0": at - 0.5, "y1": at - 0.5} for at in borders[1:-1]],
    )
    return go.Figure(heatmap, layout)


def _curves(
    points: Sequence[int],
    labels: Sequence[str],
    beliefs: Sequence[Beliefs],
    slot: str | None,
    theme: Theme,
    height: int,
) -> go.Figure:
    """The values that come highest at some point. Each has its own marker, as well as its own colour."""
    if slot is None:
        named = {name: Belief(name) for name in beliefs[0].requests}
    else:
        named = {value: Belief(slot, value) for value in beliefs[0].goals[slot]}
    courses = {name: [probability(each, belief) for each in beliefs] for name, belief in named.items()}
    leaders = sorted(courses, key=lambda name: -max(courses[name]))[:MOST_CURVES]
    shown = [name for rank, name in enumerate(leaders) if rank < 2 or max(courses[name]) >= 0.05]
    shown.sort(key=lambda name: name == NONE)
    words = [chart_text(label) for label in labels]
    curves = [
        go.Scatter(
            x=list(points),
            y=courses[name],
            name=chart_text(word_label(name)),
            text=words,
            mode="lines+markers",
            line={"color": theme.faint, "dash": "dot"} if name == NONE else {"color": colour, "width": 2.5},
            marker={"symbol": marker, "size": 8 if len(points) <= _MOST_LABELS else 4},
            hovertemplate="%{y:.3f} after %{text}",
        )
        for name, colour, marker in zip(shown, cycle(theme.series), cycle(_MARKERS))
    ]
    layout = chart_layout(
        theme,
        height,
        xaxis={"showgrid": False, "range": [points[0] - 0.5, points[-1] + 0.5], **_ticks(points, words)},
        yaxis={"range": [-0.06, 1.2], "fixedrange": True, "tickvals": [0, 0.5, 1]},
        showlegend=True,
        hovermode="x",
    )
    return go.Figure(curves, layout)


def _ticks(points: Sequence[float], labels: Sequence[str]) -> dict[str, Any]:
    stride = -(-len(points) // _MOST_LABELS)
    return {"tickvals": list(points[::stride]), "ticktext": list(labels[::stride])}


def _band(start: float, end: float, colour: str, label: str, theme: Theme) -> dict[str, Any]:
    caption = {"text": label, "textposition": "top center", "font": {"color": theme.muted}}
    box = {"type": "rect", "x0": start, "x1": end, "yref": "paper", "y0": 0, "y1": 1}
    return box | {"fillcolor": colour, "line": {"width": 0}, "layer": "below", "label": caption}
