"""A recurrent cell, and then one cnet step with the cell copied for each hypothesis."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from demo.kit.controls import stepper
from demo.pages.present.controls import score_slider, undo_button, word_button
from demo.pages.present.figures.circuit import CellValues, circuit_drawing
from demo.pages.present.figures.fan import fan_drawing
from demo.pages.present.focus import Focus, focus_of, rivals
from demo.pages.present.phrases import brief, quote
from demo.pages.present.scene import Scene, Slide
from demo.workspace.talk import Talk
from tracker.explanation import unit_bearing
from tracker.figures.svg import command
from tracker.model.config import CellKind, Pooling
from tracker.phrasing import counted
from tracker.trace import Floats, Quantity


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
    finding = f"Reading {quote(word)} takes unit {unit + 1} of {len(new)} {move}."
    controls = stepper(
        "Unit", str(unit + 1), command(do="stage_unit"), unit + 1, (1, len(new)), 1
    ) + word_button(focus)
    figure = partial(circuit_drawing, CellValues(word, _previous(focus), activations, unit))
    return Slide(title, rule, finding, figure, f"{_note(focus)}; one square for each unit", controls)


def one_step(talk: Talk) -> Slide:
    focus = focus_of(talk)
    config, count = focus.network.config, len(focus.step.hypotheses)
    weights = "the recogniser’s scores"
    if config.pooling is Pooling.AVERAGE:
        weights = "all equal"
    elif config.score_power != 1:
        weights = f"the scores to the power {config.score_power:g}, rescaled"
    lead = "Every copy has the same parameters, and starts from the same previous state."
    finding = (
        f"Here {counted(count, 'state is', 'states are')} pooled into one, and the weights are {weights}."
    )
    controls = score_slider(focus) + word_button(focus) + undo_button(talk.session.is_edited)
    figure = partial(fan_drawing, focus.step, rivals(focus.step, focus.hypothesis.word))
    return Slide(
        "For a cnet, copy the cell for each hypothesis", lead, finding, figure, _note(focus), controls
    )


def _telling_unit(focus: Focus, keep_gate: Floats, move: Floats) -> int:
    """One that moves, bears on the slot, and has its gate part open, so that both terms of the sum show."""
    bearing = unit_bearing(focus.model, focus.slot, member=focus.trace.member)
    return int(np.argmax(np.abs(move) * bearing * np.sqrt(keep_gate * (1 - keep_gate))))


def _previous(focus: Focus) -> Mapping[Quantity, Floats]:
    if focus.position:
        return focus.traced.steps[focus.position - 1].passes[0].pooled
    if focus.turn:
        return focus.trace.turns[focus.turn - 1].steps[-1].passes[0].pooled
    return {quantity: np.zeros_like(values) for quantity, values in focus.step.passes[0].pooled.items()}


def _note(focus: Focus) -> str:
    member = f", member {focus.trace.member + 1}" * (len(focus.model.members) > 1)
    direction = ", forward" * focus.network.config.bidirectional
    step = "" if focus.step.source is None else f", step {focus.step.source + 1}"
    return f"{brief(focus.model.name, 30)}{member}{direction}, turn {focus.turn + 1}{step}"


SCENE = Scene("The cell", (one_cell, one_step))
