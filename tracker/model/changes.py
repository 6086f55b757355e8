"""Interventions as they bear on one network: which units, which hypotheses, and which pooling."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor

from tracker.dialog.cleaning import CleanHypothesis
from tracker.errors import InputError, quoted
from tracker.model.cells import Holder, Tensors, unheld
from tracker.model.interventions import Hold, Intervention, Patch, Pool
from tracker.model.network import Network
from tracker.trace import POOLINGS, Direction, Quantity


class Step(NamedTuple):
    """`trace.turns[turn].steps[position]`, before it is read."""

    turn: int
    position: int
    hypotheses: tuple[CleanHypothesis, ...]


class Changes:
    """With no interventions, it changes nothing. Of two that clash, the later one wins."""

    def __init__(self, network: Network, member: int, interventions: Sequence[Intervention]) -> None:
        self.network, self.alters = network, bool(interventions)
        self._pool = next((each for each in reversed(interventions) if isinstance(each, Pool)), None)
        self.pooling: Any = str(network.config.pooling) if self._pool is None else self._pool.how
        self.is_mean = isinstance(self.pooling, str) and POOLINGS[self.pooling].is_mean
        self.reached = [
            (each, direction, units)
            for each in interventions
            if not isinstance(each, Pool) and each.member in (None, member)
            for direction in network.cells
            if each.direction in (None, direction) and (units := self._units(each, direction))
        ]

    def weights(self, step: Step) -> list[float]:
        """Under a pooling that is no mean, these are the trained ones, which value matching still uses."""
        config, hypotheses = self.network.config, step.hypotheses
        pooling = self.pooling if self.is_mean else config.pooling
        if pooling == "best":
            best = min(hypotheses, key=lambda each: (-each.score, each.word))
            return [float(each is best) for each in hypotheses]
        powers = [each.score ** (0 if pooling == "average" else config.score_power) for each in hypotheses]
        total = sum(powers)
        return [each / total for each in powers]

    def pool(self, states: Tensor, step: Step) -> Tensor:
        """From [hypothesis, unit] to [1, unit], for a pooling that is no mean."""
        if self.pooling == "max":
            return states.amax(0, keepdim=True)
        state = self.pooling(states.clone(), torch.tensor([each.score for each in step.hypotheses]))
        try:
            pooled = torch.as_tensor(state, dtype=states.dtype).reshape(1, states.shape[1]).clone()
            if pooled.isfinite().all():
                return pooled
        except (TypeError, ValueError, RuntimeError):
            pass
        found = f"shape {tuple(state.shape)}" if hasattr(state, "shape") else type(state).__name__
        raise InputError(
            f"{self._pool} must return a tensor of {states.shape[1]} finite numbers, and gave {found}",
            place=f"turn {step.turn + 1}, step {step.position + 1}",
        )

    def holder(self, direction: Direction, step: Step) -> Holder:
        return partial(self._held, direction, step) if self.reached else unheld

    def patched(self, direction: Direction, step: Step, pooled: Tensors) -> Tensors:
        for patch, units in self._patches(direction, step):
            pooled = tuple(each.clone() for each in pooled)
            carried = self.network.cells[direction].spec.carried
            pooled[carried.index(patch.quantity)][0, units] = torch.tensor(patch.state)[units]
        return pooled

    def inexact(self, step: Step | None = None) -> str:
        """What makes the pooled state other than the weighted mean, at this step or at any."""
        if not self.is_mean:
            return str(self._pool)
        return "a patched state" * any(any(self._patches(each, step)) for each in self.network.cells)

    def _patches(self, direction: Direction, step: Step | None) -> list[tuple[Patch, list[int]]]:
        return [
            (each, units)
            for each, going, units in self.reached
            if isinstance(each, Patch) and going is direction
            if step is None or (each.turn, each.step) == step[:2]
        ]

    def _held(self, direction: Direction, step: Step, quantity: Quantity, values: Tensor) -> Tensor:
        for hold, going, units in self.reached:
            if (
                isinstance(hold, Hold)
                and (hold.quantity, going) == (quantity, direction)
                and _among(step.turn, hold.turn)
                and _among(step.position, hold.step)
                and (
                    rows := [[at] for at, each in enumerate(step.hypotheses) if _among(each.word, hold.word)]
                )
            ):
                values = values.clone()
                values[rows, units] = hold.value
        return values

    def _units(self, change: Hold | Patch, direction: Direction) -> list[int]:
        """Empty where this network lacks the quantity, or has no unit of the slot's own."""
        cell, lens = self.network.cells[direction], self.network.lenses[direction]
        if change.quantity not in (cell.spec.carried if isinstance(change, Patch) else cell.spec.quantities):
            return []
        if isinstance(change, Patch) and len(change.state) != cell.size:
            raise InputError(f"the state to patch in has {len(change.state)} units, not {cell.size}")
        if isinstance(change.units, str):
            groups = dict.fromkeys(lens.slots, ()) | {each.label: each.units for each in lens.groups}
            if change.units not in groups and change.units != "shared":
                raise InputError(f"there are no {quoted(change.units)} units; there are {', '.join(groups)}")
            return list(groups.get(change.units, ()))
        if change.units and max(change.units) >= cell.size:
            raise InputError(f"there is no unit {max(change.units)}: they are 0 to {cell.size - 1}")
        return list(range(cell.size) if change.units is None else change.units)


def _among(value: object, chosen: object) -> bool:
    return not isinstance(chosen, tuple) or value in chosen
