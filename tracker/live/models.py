"""A model for the browser, in two parts: a card that anyone may see, and the weights."""

from typing import Any

import msgspec
import numpy as np

from tracker.beliefs import Ontology
from tracker.dialog.cleaning import Cleaning
from tracker.figures.groups import Block, block_label, blocks, grouped_order
from tracker.figures.story import reading_note
from tracker.figures.strips import ramp_of
from tracker.figures.theme import THEMES
from tracker.live.numbers import exactly
from tracker.model.catalog import DESCRIPTIONS
from tracker.model.interventions import as_data
from tracker.model.matching import EVIDENCE_KINDS, ValueMatch
from tracker.model.model import Model
from tracker.phrasing import sentence, shortened
from tracker.trace import POOLINGS, Quantity

# The view draws a long turn one sheet at a time.
STEPS_A_SHEET = 60
VALUES_LISTED = 3


def model_card(model: Model, cleaning: Cleaning, member: int) -> dict[str, Any]:
    """What the view needs in order to draw any trace of this model. It opens on this cleaning and member."""
    slots = next(iter(model.member(member).lenses.values())).slots
    return {
        "name": model.name,
        "about": _about(model),
        "members": [_member(model, index) for index in range(len(model.members))],
        "member": member,
        "cleaning": msgspec.to_builtins(cleaning),
        "ontology": {
            "goals": [{"slot": slot, "values": values} for slot, values in model.ontology.goals.items()],
            "requests": model.ontology.requests,
        },
        "slots": slots,
        "interventions": (data := as_data(model.interventions)),
        "alterations": list(map(str, model.interventions)) if data is None else None,
        "poolings": {name: each._asdict() for name, each in POOLINGS.items()},
        "reruns": any(each.config.bidirectional for each in model.members),
        "sample": _sample(model.ontology),
        "stepsASheet": STEPS_A_SHEET,
        "valuesListed": VALUES_LISTED,
    }


def model_weights(model: Model) -> dict[str, Any]:
    """All that the browser needs in order to run the model."""
    return {
        "vocabulary": model.vocabulary.words,
        "members": [
            {
                "config": msgspec.to_builtins(network.config),
                "tensors": {
                    name: exactly(each.numpy(force=True)) for name, each in network.state_dict().items()
                },
                "bearings": [list(map(exactly, lens.bearings)) for lens in network.lenses.values()],
            }
            for network in model.members
        ],
        "matching": next((_matching(each.match) for each in model.members if each.match), None),
    }


def _about(model: Model) -> str:
    """What the model does with scores comes first, since it explains why a drag may change nothing."""
    about = DESCRIPTIONS.get(model.name, model.info.description)
    if model.cleaning.best_path_only:
        about = "Reads only the best path, so a score matters only when the top word changes"
    elif all(each.config.pooling == "average" for each in model.members):
        about = "Average pooling ignores scores: every word that survives pruning counts the same"
    seen = " It was also trained on DSTC2’s dev split, so it has seen those dialogs."
    return (about and sentence(about)) + seen * model.info.saw_dev


def _member(model: Model, index: int) -> dict[str, Any]:
    network = model.members[index]
    equations = network.forward_cell.spec.equations("i")
    return {
        "label": network.config.label,
        "units": network.config.state,
        "pooling": network.config.pooling,
        "quantities": [_quantity(each, equation) for each, equation in equations.items()],
        "directions": [
            {
                "name": direction,
                "blocks": list(map(_block, blocks(lens))),
                "order": grouped_order(lens),
                "groups": [(each.label, list(each.units)) for each in lens.groups],
                "note": reading_note(lens, index if len(model.members) > 1 else None),
            }
            for direction, lens in network.lenses.items()
        ],
    }


def _quantity(quantity: Quantity, equation: str) -> dict[str, Any]:
    return {
        "name": quantity.value,
        "equation": equation,
        "shut": quantity.shut,
        "label": quantity.label,
        "symbol": quantity.symbol,
        "isGate": quantity.is_gate,
        "meaning": quantity.meaning,
        "role": quantity.verb,
        "bars": quantity.role if quantity.has_bars else None,
        "reads": None if quantity.is_gate else quantity.role,
        "ends": quantity.ends,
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
