"""Whole figures with their legends, for slides, downloads and the player. `.svg()` makes a file of one."""

from collections.abc import Sequence

from tracker.beliefs import Beliefs
from tracker.dialog import EPSILON, Turn
from tracker.dialog.references import reference_path
from tracker.dialog.words import normalise
from tracker.errors import InputError
from tracker.figures.beliefs import NO_BELIEF_MARKS, BeliefMarks, beliefs_drawing
from tracker.figures.gates import gates_drawing, gates_legend
from tracker.figures.graph import CONTRIBUTION_WIDTH, MARGIN, NO_MARKS, Marks, cnet_drawing, tokens_drawing
from tracker.figures.layout import columns_of, place, wrap
from tracker.figures.legends import belief_keys, graph_keys, legend
from tracker.figures.readout import readout_drawing, readout_labels, readout_requests, readout_slots
from tracker.figures.strips import scale_legend
from tracker.figures.svg import Drawing, beside, stack, text
from tracker.figures.theme import Theme
from tracker.trace import StepTrace, Trace


def reference_arcs(turn: Turn) -> frozenset[int]:
    """The arcs of the words on the transcript's path, for `Marks.reference`."""
    if turn.transcript is None:
        return frozenset()
    try:
        path = reference_path(turn.cnet, turn.transcript)
    except InputError:  # Too long to align. The graph is still worth drawing.
        return frozenset()
    arcs = (arc for step in turn.cnet.steps for arc in step.hypotheses if arc.id in path)
    return frozenset(arc.id for arc in arcs if normalise(arc.word) != EPSILON)


def graph_picture(
    trace: Trace,
    turn: int,
    theme: Theme,
    marks: Marks = NO_MARKS,
    *,
    width: float = 1200,
    system: bool = True,
    readout: bool = True,
    all_ghosts: bool = False,
    with_legend: bool = True,
) -> Drawing:
    """The turn's cnet, wrapped at `width`, with the system's tokens above and the read-out below."""
    traced = trace.turns[turn]
    columns = columns_of(trace, turn, all_ghosts=all_ghosts)
    slots, requests = readout_slots(traced.beliefs), readout_requests(traced.beliefs)
    labels = readout_labels(slots, theme, requests) if readout else Drawing(0, 0, "")
    placed = place(columns, CONTRIBUTION_WIDTH if marks.colouring else 0, marks.reference)
    parts = []
    if system and (tokens := tokens_drawing(traced, theme, marks, width - 50)).width:
        parts.append(beside([Drawing(46, 20, text(0, 15, "system", theme.muted, 12)), tokens]))
    for row in wrap(placed, width - labels.width - 2 * MARGIN):
        graph = beside([Drawing(labels.width, 0, ""), cnet_drawing(row, theme, marks)])
        below = (
            [beside([labels, readout_drawing(traced, row, slots, theme, marks, requests=requests)])]
            if readout
            else []
        )
        parts.append(stack([graph, *below], gap=2))
    if with_legend:
        scale = [scale_legend(theme, gate=False)] if readout else []
        parts.append(legend([*graph_keys(columns, theme, marks), *scale]))
    return stack(parts, gap=12)


def gates_picture(
    step: StepTrace, theme: Theme, *, order: Sequence[int] | None = None, unit: int | None = None
) -> Drawing:
    """Every direction that the model has. `order` and `unit` belong to the forward pass."""
    parts = []
    for index, traced in enumerate(step.passes):
        if len(step.passes) > 1:
            parts.append(Drawing(120, 16, text(0, 14, f"{traced.direction} pass", theme.text, 14, bold=True)))
        pointed = (order, unit) if index == 0 else (None, None)
        parts.append(gates_drawing(step, theme, direction=index, order=pointed[0], unit=pointed[1]))
    return stack([*parts, gates_legend(theme)], gap=10)


def beliefs_picture(beliefs: Beliefs, theme: Theme, marks: BeliefMarks = NO_BELIEF_MARKS) -> Drawing:
    keys = belief_keys(
        theme, ticks=marks.before is not None, spread=len(marks.members) > 1, gold=marks.has_gold
    )
    rows = [legend(keys[start : start + 2]) for start in range(0, len(keys), 2)]
    return stack([beliefs_drawing(beliefs, theme, marks, width=300), stack(rows, gap=2)], gap=10)
