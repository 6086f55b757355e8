"""A model for the browser, in two parts: a card that anyone may see, and the weights."""

from typing import Any

import msgspec
import numpy as np

from tracker.dialog.cleaning import Cleaning
from tracker.live.numbers import exactly
from tracker.model.catalog import DESCRIPTIONS
from tracker.model.matching import EVIDENCE_KINDS, ValueMatch
from tracker.model.model import Model

# The view draws a long turn one sheet at a time.
STEPS_A_SHEET = 60
VALUES_LISTED = 3


def model_card(model: Model, cleaning: Cleaning, member: int) -> dict[str, Any]:
    """What the view needs in order to draw any trace of this model."""
    network = model.member(member)
    cell, lenses = network.forward_cell, network.lenses
    return {
        "name": model.name,
        "description": DESCRIPTIONS.get(model.name, model.info.description),
        "members": len(model.members),
        "member": member,
        "config": msgspec.to_builtins(network.config),
        "cleaning": msgspec.to_builtins(cleaning),
        "ontology": {
            "goals": [{"slot": slot, "values": values} for slot, values in model.ontology.goals.items()],
            "requests": model.ontology.requests,
        },
        "slots": next(iter(lenses.values())).slots,
        "quantities": [
            {"label": each.label, "symbol": each.symbol, "isGate": each.is_gate, "meaning": each.meaning}
            for each in cell.quantities
        ],
        "directions": [
            {"name": direction, "groups": [group._asdict() for group in lens.groups], "others": lens.others}
            for direction, lens in lenses.items()
        ],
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


def _matching(match: ValueMatch) -> dict[str, Any]:
    """The spelling table depends on the vocabulary and the ontology alone, so members share it."""
    table = match.spelling
    spelling = [
        (word, [(value, float(table[word, value])) for value in np.flatnonzero(table[word]).tolist()])
        for word in np.flatnonzero(table.any(1)).tolist()
    ]
    return {"spelling": spelling, "kinds": EVIDENCE_KINDS}
