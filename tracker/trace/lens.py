"""The state as the classifier sees it: whose each unit is, and what a state reads as."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.beliefs import Ontology

Floats = NDArray[np.float32]

REQUESTS = "requests"
SHARED = "shared"
# A unit belongs to the slot that has more than this share of its bearing.
BELONGING = 0.6


class UnitGroup(NamedTuple):
    """`slot` indexes `Lens.slots`, and is None for the units that no slot owns."""

    label: str
    slot: int | None
    units: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Lens:
    """One direction's linear way from its states to the logits: `through_s @ s + through_u @ u + bias`.

    `others` names what else the network adds to those logits. Where it is empty, a read-out is exactly what
    the network would believe.
    """

    ontology: Ontology
    through_s: Floats  # [output, unit]
    through_u: Floats  # [output, unit]
    bias: Floats  # [output]
    others: tuple[str, ...]

    def __post_init__(self) -> None:
        for shared in (self.through_s, self.through_u, self.bias, self.through_both, self.bearings):
            shared.flags.writeable = False

    @cached_property
    def through_both(self) -> Floats:
        return self.through_s + self.through_u

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """The goal slots, and then the requests as one more."""
        goals = tuple(self.ontology.goals)
        return (*goals, self._unused(REQUESTS)) if self.ontology.requests else goals

    @cached_property
    def bearings(self) -> Floats:
        """[slot, unit]: the mean square change in a slot's logits when a unit rises by 1. Rows sum to 1."""
        goals = (self.through_both[span] for span in self.ontology.spans.values())
        changes = [each - each.mean(0) for each in goals]  # A softmax ignores a common shift.
        if self.ontology.requests:
            changes.append(self.through_both[self.ontology.value_count :])
        return _shares(np.array([np.square(each).mean(0) for each in changes]), axis=1)

    @cached_property
    def groups(self) -> tuple[UnitGroup, ...]:
        """Every unit once: each slot's own, strongest first, and then the shared ones. No group is empty."""
        owned = _shares(self.bearings, axis=0) > BELONGING
        groups = [
            UnitGroup(name, slot, _strongest_first(owned[slot], self.bearings[slot]))
            for slot, name in enumerate(self.slots)
        ]
        shared = _strongest_first(owned.sum(0) == 0, self.bearings.sum(0))
        return tuple(each for each in (*groups, UnitGroup(self._unused(SHARED), None, shared)) if each.units)

    def by_slot(self, gate: Floats) -> Floats:
        """From [·, unit] to [·, slot]: the mean over the units, weighted by their bearing."""
        return gate @ self.bearings.T

    def probabilities(self, logits: Floats, slot: str) -> Floats:
        """From [·, output] to [·, value] for one of `slots`. The requests need not sum to 1."""
        if slot not in self.ontology.goals:
            return np.asarray(0.5 + 0.5 * np.tanh(logits[..., self.ontology.value_count :] / 2), np.float32)
        own = logits[..., self.ontology.spans[slot]]
        return _shares(np.exp(own - own.max(-1, keepdims=True)), axis=-1)

    def values(self, slot: str) -> tuple[str, ...]:
        return self.ontology.goals.get(slot, self.ontology.requests)

    def leading(self, logits: Floats, slot: str) -> list[tuple[str, float]]:
        """For each row of [·, output], the slot's top value and its probability."""
        rows, values = self.probabilities(np.atleast_2d(logits), slot), self.values(slot)
        return [
            (values[top], p) for top, p in zip(rows.argmax(1).tolist(), rows.max(1).tolist(), strict=True)
        ]

    def _unused(self, label: str) -> str:
        """A user's own goal slot may have any name."""
        while label in self.ontology.goals:
            label = f"({label})"
        return label


def _shares(amounts: Floats, axis: int) -> Floats:
    totals = np.maximum(amounts.sum(axis, keepdims=True), np.finfo(np.float32).tiny)
    return np.asarray(amounts / totals, np.float32)


def _strongest_first(chosen: NDArray[np.bool_], strength: Floats) -> tuple[int, ...]:
    units = np.flatnonzero(chosen)
    return tuple(units[np.argsort(-strength[units], kind="stable")].tolist())
