"""A recurrent cell, and then one cnet step with the cell copied for each hypothesis."""

from functools import partial

import numpy as np

from demo.kit.controls import stepper
from demo.screens.present.controls import score_slider, undo_button, word_button
from demo.screens.present.figures.circuit import CellValues, circuit_drawing
from demo.screens.present.figures.fan import fan_drawing
from demo.screens.present.focus import Focus, focus_of, rivals
from demo.screens.present.phrases import brief, quote, reads
from demo.screens.present.scene import Slide
from demo.workspace.talk import Talk
from tracker.figures.story import readings
from tracker.figures.svg import command
from tracker.model.config import CellKind, Pooling
from tracker.phrasing import counted
from tracker.trace import POOLINGS, Floats, Quantity


def one_cell(talk: Talk) -> Slide:
    focus = focus_of(talk)
    forward, word = focus.step.passes[0], focus.hypothesis.word
    activations = {quantity: values[focus.index] for quantity, values in forward.activations.items()}
    old, new = forward.previous_state, activations[Quantity.STATE]
    unit = talk.stage.unit
    if unit is None or not 0 <= unit < len(new):
        unit = _telling_unit(focus, next(iter(activations.values())), new - old)
    if focus.network.config.cell is CellKind.GRU:
        title = "A GRU cell decides what to keep and what to write"
        rule = (
            "Where the update gate is near 1 a unit keeps its old state, and near 0 it takes the candidate."
        )
    else:
        title = "An LSTM cell decides what to keep and what to write"
        rule = "The forget gate keeps the old cell state, and the input gate writes the candidate into it."
    move = f"from {old[unit]:z.2f} to {new[unit]:z.2f}".replace("-", "−")
    before, after = (readings(forward, state, focus.slot)[0] for state in (old, new))
    finding = (
        f"{quote(word)} takes unit {unit + 1} {move}, and what the state reads for {brief(focus.slot)} "
        f"from {reads(before)} to {reads(after)}."
    )
    controls = stepper(
        "Unit", str(unit + 1), command(do="stage_unit"), unit + 1, (1, len(new)), 1
    ) + word_button(focus)
    figure = partial(circuit_drawing, CellValues(word, forward, focus.index, focus.slot, unit))
    return Slide(title, rule, finding, figure, _note(focus), controls)


def one_step(talk: Talk) -> Slide:
    focus = focus_of(talk)
    config, count = focus.network.config, len(focus.step.hypotheses)
    pooling = focus.model.passes[focus.trace.member].changes.pooling
    weights = POOLINGS[pooling].by
    if pooling == Pooling.WEIGHTED and config.score_power != 1:
        weights = f"the scores to the power {config.score_power:g}"
    lead = "Every copy has the same parameters, and starts from the same previous state."
    (pooled,) = readings(focus.step.passes[0], focus.step.passes[0].pooled_state, focus.slot)
    finding = (
        f"Pooling {counted(count, 'state')} by {weights} gives one that reads "
        f"{brief(focus.slot)} = {reads(pooled)}."
    )
    controls = score_slider(focus) + word_button(focus) + undo_button(talk.is_edited)
    figure = partial(fan_drawing, focus.step, rivals(focus.step, focus.hypothesis.word), focus.slot)
    return Slide(
        "For a cnet, copy the cell for each hypothesis", lead, finding, figure, _note(focus), controls
    )


def _telling_unit(focus: Focus, keep_gate: Floats, move: Floats) -> int:
    """One that moves, bears on the slot, and has its gate part open, so that both terms of the sum show."""
    lens = focus.step.passes[0].lens
    bearing = np.sqrt(lens.bearings[lens.slots.index(focus.slot)])
    return int(np.argmax(np.abs(move) * bearing * np.sqrt(keep_gate * (1 - keep_gate))))


def _note(focus: Focus) -> str:
    step = "" if focus.step.source is None else f", step {focus.step.source + 1}"
    others = " and ".join(focus.step.passes[0].lens.others)
    caveat = f"; read-outs leave out {others}" * bool(others)
    return f"{focus.caveat}{focus.label}, turn {focus.turn + 1}{step}{caveat}"
