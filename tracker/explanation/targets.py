"""Naming the belief to explain. A request is the slot `request(phone)`, with the values yes and no."""

from dataclasses import dataclass

import numpy as np

from tracker.beliefs import Ontology, spelt_as
from tracker.dialog import Dialog
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError, WrongArgument, quoted
from tracker.model.model import Model
from tracker.trace import Floats

YES, NO = "yes", "no"


def request_slot(name: str) -> str:
    return f"request({name})"


@dataclass(frozen=True)
class Slot:
    """`columns` are its place in a model's outputs."""

    name: str
    values: tuple[str, ...]
    columns: slice
    is_request: bool

    @classmethod
    def named(cls, name: str, ontology: Ontology) -> "Slot":
        """A bare name is the goal slot where there is one, and else the request."""
        slots = {goal: cls(goal, ontology.goals[goal], span, False) for goal, span in ontology.spans.items()}
        for column, request in enumerate(ontology.requests, ontology.value_count):
            slot = cls(request_slot(request), (YES, NO), slice(column, column + 1), True)
            slots[slot.name] = slot
            slots.setdefault(request, slot)
        if (found := spelt_as(slots, name.strip())) not in slots:
            names = dict.fromkeys(slot.name for slot in slots.values())
            raise InputError(f"there is no slot {quoted(name)}; the model has {', '.join(names)}")
        return slots[found]

    def index(self, value: str) -> int:
        if (found := spelt_as(self.values, value.strip())) not in self.values:
            some = ", ".join(self.values[:8]) + (", …" if len(self.values) > 8 else "")
            raise InputError(f"{self.name} has no value {quoted(value)}; it has {some}")
        return self.values.index(found)

    def beliefs(self, outputs: Floats) -> Floats:
        """From [·, output] to [·, value]."""
        own = outputs[..., self.columns]
        return np.concatenate((own, 1 - own), -1) if self.is_request else own

    def mixture(self, value: int, against: int | None) -> Floats:
        """Weights over the slot's logits that give a value's centred logit, or its margin over another."""
        if self.is_request:
            return np.array([(1, -1)[value]], np.float32)
        weights = np.zeros(len(self.values), np.float32)
        weights[value] = 1
        if against is None:
            return weights - np.float32(1 / len(self.values))
        weights[against] -= 1
        return weights


def require_model(value: object) -> None:
    if not isinstance(value, Model):
        raise WrongArgument.of(value, "a Model", "It comes first, and tracker.load_model(name) gives one.")


def turn_index(dialog: Dialog, turn: int) -> int:
    """Negative indices count from the end."""
    require_dialog(dialog)
    if not -len(dialog.turns) <= turn < len(dialog.turns):
        number = turn + 1 if turn >= 0 else turn
        raise InputError(f"there is no turn {number}: dialog {quoted(dialog.id)} has {len(dialog.turns)}")
    return turn % len(dialog.turns)
