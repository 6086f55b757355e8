"""Whether a value's word writes to its own slot, and whether the belief depends on those gates."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tracker import Cnet, Dialog, Hold, Turn
from tracker.dialog import WELCOME
from tracker.trace import Direction


class Rates(NamedTuple):
    """Shares of the one-word values. The last two are among those that the network believes to begin with."""

    own_goal: float
    own_with_requests: float
    goes: float
    stays: float


def one_word_values(model):
    return {
        value: slot
        for slot, values in model.ontology.goals.items()
        for value in values[2:]
        if " " not in value
    }


def sentence(value):
    return Dialog(value, (Turn(Cnet.from_text(f"i want {value} please"), WELCOME),))


def rates(model, member=0):
    single, values = replace(model, members=(model.members[member],)), one_word_values(model)
    slots = single.members[0].lenses[Direction.FORWARD].slots
    own = np.array([slots.index(slot) for slot in values.values()])
    writes = np.array([single.trace(sentence(value)).turns[0].steps[-2].writes() for value in values])
    believed = held(single, lambda owner, slot: False)
    return Rates(
        np.mean(writes[:, : len(model.ontology.goals)].argmax(1) == own),
        np.mean(writes.argmax(1) == own),
        1 - held(single, lambda owner, slot: owner == slot)[believed].mean(),
        held(single, lambda owner, slot: owner != slot)[believed].mean(),
    )


def held(model, is_shut):
    """Which values are believed, if at the value's word the units of each chosen slot keep what they had."""
    network, values = model.members[0], one_word_values(model)
    holds = [
        Hold(gate, gate.shut, group.units, words, direction=direction)
        for direction, lens in network.lenses.items()
        for group in lens.groups
        if group.slot is not None
        for words in [[value for value, slot in values.items() if is_shut(group.label, slot)]]
        for gate in network.forward_cell.spec.quantities
        if gate.has_bars
    ]
    tracked = model.intervene(*holds).track_many(map(sentence, values))
    return np.array(
        [
            beliefs.goals[slot][value] >= 0.5
            for (beliefs,), (value, slot) in zip(tracked, values.items(), strict=True)
        ]
    )
