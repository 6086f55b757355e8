"""Whole figures with their legends, for slides, notebooks and downloads. `.svg()` makes a file of one."""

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
from tracker.figures.legends import belief_keys, caption, graph_keys, legend, write_key
from tracker.figures.story import reading_note, slot_in_question, top_writer, write_sentence
from tracker.figures.svg import Drawing, beside, stack, text
from tracker.figures.theme import Theme
from tracker.figures.writes import shown_slots, writes_drawing, writes_labels
from tracker.trace import Direction, StepTrace, Trace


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
) -> Drawing:
    """The turn's cnet, wrapped at `width`, with the system's tokens above and the writes below."""
    traced = trace.turns[turn]
    columns = columns_of(trace, turn, all_ghosts=all_ghosts)
    slots = shown_slots(traced)
    labels = writes_labels(slots, theme) if readout else Drawing(0, 0, "")
    placed = place(columns, CONTRIBUTION_WIDTH if marks.colouring else 0, marks.reference)
    parts = []
    if system and (tokens := tokens_drawing(traced, theme, marks, width - 50)).width:
        parts.append(beside([Drawing(46, 20, text(0, 15, "system", theme.muted, 12)), tokens]))
    for row in wrap(placed, width - labels.width - 2 * MARGIN):
        graph = beside([Drawing(labels.width, 0, ""), cnet_drawing(row, theme, marks)])
        below = [beside([labels, writes_drawing(trace, turn, row, slots, theme, marks)])] if readout else []
        parts.append(stack([graph, *below], gap=2))
    keys = [legend(graph_keys(columns, theme, marks)), *[write_key(theme)] * readout]
    parts.append(legend(keys) if legend(keys).width <= width else stack(keys, gap=2))
    return stack(parts, gap=12)


def gates_picture(
    step: StepTrace,
    theme: Theme,
    *,
    hypothesis: int | None = None,
    slot: str | None = None,
    order: Sequence[int] | None = None,
    unit: int | None = None,
    member: int | None = None,
) -> Drawing:
    """Every direction that the model has, with a sentence on one hypothesis: by default, the top writer.

    `unit` belongs to the forward pass, and `member` is for an ensemble.
    """
    slot = slot or slot_in_question(step, Direction.FORWARD, hypothesis)
    if hypothesis is None:
        hypothesis = top_writer(step, Direction.FORWARD, slot)
    parts = []
    for traced in step.passes:
        if len(step.passes) > 1:
            parts.append(Drawing(120, 16, text(0, 14, f"{traced.direction} pass", theme.text, 14, bold=True)))
        pointed = unit if traced.direction is Direction.FORWARD else None
        table = gates_drawing(step, theme, direction=traced.direction, slot=slot, order=order, unit=pointed)
        told = (
            f"{write_sentence(step, traced.direction, hypothesis, slot)} {reading_note(traced.lens, member)}"
        )
        parts += [table, caption(told, theme, table.width)]
    return stack([*parts, gates_legend(theme, list(step.passes[0].activations))], gap=10)


def beliefs_picture(beliefs: Beliefs, theme: Theme, marks: BeliefMarks = NO_BELIEF_MARKS) -> Drawing:
    keys = belief_keys(
        theme, ticks=marks.before is not None, spread=len(marks.members) > 1, gold=marks.has_gold
    )
    rows = [legend(keys[start : start + 2]) for start in range(0, len(keys), 2)]
    return stack([beliefs_drawing(beliefs, theme, marks, width=300), stack(rows, gap=2)], gap=10)
