"""A model for the browser, in two parts: a card that anyone may see, and the weights."""

from typing import Any

import msgspec
import numpy as np

from tracker.beliefs import Ontology
from tracker.dialog.cleaning import Cleaning
from tracker.figures.gates import role
from tracker.figures.groups import Block, block_label, blocks, grouped_order
from tracker.figures.story import reading_note
from tracker.figures.strips import ENDS, ramp_of
from tracker.figures.theme import THEMES
from tracker.live.numbers import exactly
from tracker.model.catalog import DESCRIPTIONS
from tracker.model.matching import EVIDENCE_KINDS, ValueMatch
from tracker.model.model import Model
from tracker.phrasing import shortened
from tracker.trace import Quantity

# The view draws a long turn one sheet at a time.
STEPS_A_SHEET = 60
VALUES_LISTED = 3
# What stands over a quantity's strips, by its name in a trace's row.
_BARS = {Quantity.UPDATE: "writes", Quantity.INPUT: "writes", Quantity.FORGET: "erases"}
_READINGS = {Quantity.CANDIDATE: "candidate", Quantity.CELL_CANDIDATE: "candidate", Quantity.STATE: "state"}


def model_card(model: Model, cleaning: Cleaning, member: int) -> dict[str, Any]:
    """What the view needs in order to draw any trace of this model."""
    network = model.member(member)
    cell, lenses = network.forward_cell, network.lenses
    return {
        "name": model.name,
        "description": DESCRIPTIONS.get(model.name, model.info.description),
        "members": len(model.members),
        "member": member,
        "cleaning": msgspec.to_builtins(cleaning),
        "ontology": {
            "goals": [{"slot": slot, "values": values} for slot, values in model.ontology.goals.items()],
            "requests": model.ontology.requests,
        },
        "slots": next(iter(lenses.values())).slots,
        "quantities": list(map(_quantity, cell.quantities)),
        "directions": [
            {
                "name": direction,
                "blocks": list(map(_block, blocks(lens))),
                "order": grouped_order(lens),
                "note": reading_note(lens, member if len(model.members) > 1 else None),
            }
            for direction, lens in lenses.items()
        ],
        "reruns": any(each.config.bidirectional for each in model.members),
        "sample": _sample(model.ontology),
        "stepsASheet": STEPS_A_SHEET,
        "valuesListed": VALUES_LISTED,
    }


def model_weights(model: Model, member: int) -> dict[str, Any]:
    """All that the browser needs in order to run the model."""
    return {
        "vocabulary": model.vocabulary.words,
        "members": [
            {
                "config": msgspec.to_builtins(network.config),
                "tensors": {
                    name: exactly(each.numpy(force=True)) for name, each in network.state_dict().items()
                },
            }
            for network in model.members
        ],
        "matching": next((_matching(each.match) for each in model.members if each.match), None),
        "bearings": [list(map(exactly, lens.bearings)) for lens in model.member(member).lenses.values()],
    }


def _quantity(quantity: Quantity) -> dict[str, Any]:
    return {
        "label": quantity.label,
        "symbol": quantity.symbol,
        "isGate": quantity.is_gate,
        "meaning": quantity.meaning,
        "role": role(quantity),
        "bars": _BARS.get(quantity),
        "reads": _READINGS.get(quantity),
        "ends": ENDS.get(quantity, ("−1", "+1")),
        "ramps": {name: ramp_of(quantity, theme) for name, theme in THEMES.items()},
    }


def _block(block: Block) -> dict[str, Any]:
    label = shortened(block.label, 24)
    return {"label": label, "short": block_label(label, 28, 11), "size": len(block.units)}


def _sample(ontology: Ontology) -> str:
    """A line of the notation, with two values of the largest slot as rivals."""
    values = [value for value in max(ontology.goals.values(), key=len)[2:] if value.isalpha()]
    first, second = ("thai", "indian") if {"thai", "indian"} <= set(values) else (*values, "yes", "no")[:2]
    return f"({first} .6 | {second} .4) please"


def _matching(match: ValueMatch) -> dict[str, Any]:
    """The spelling table depends on the vocabulary and the ontology alone, so members share it."""
    table = match.spelling
    spelling = [
        (word, [(value, float(table[word, value])) for value in np.flatnonzero(table[word]).tolist()])
        for word in np.flatnonzero(table.any(1)).tolist()
    ]
    return {"spelling": spelling, "kinds": EVIDENCE_KINDS}
