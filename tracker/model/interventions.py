"""Changes to a forward pass, for `Model.intervene`. All but a pooling function are plain data.

Turns and steps index a trace, from 0. `units` is a slot, for the units that belong to it, or their indices.
"""

import operator
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import force_setattr

from tracker.dialog.words import normalise
from tracker.errors import InputError, WrongArgument, quoted
from tracker.phrasing import counted
from tracker.trace import POOLINGS, Direction, Quantity

Units = str | tuple[int, ...] | None


class _Intervention(Struct, frozen=True, omit_defaults=True, tag_field="do", tag=str.lower):
    def _tidy(self, **fields: Any) -> None:
        for name, value in fields.items():
            force_setattr(self, name, value)


class Hold(_Intervention, frozen=True):
    """Hold a gate, or another quantity, at a value. Whatever is left out means all of its kind."""

    quantity: Quantity
    value: float
    units: Units = None
    word: str | tuple[str, ...] | None = None
    turn: int | tuple[int, ...] | None = None
    step: int | tuple[int, ...] | None = None
    direction: Direction | None = None
    member: int | None = None

    def __post_init__(self) -> None:
        words = self.word.split() if isinstance(self.word, str) else self.word
        self._tidy(
            quantity=_one_of(Quantity, self.quantity),
            value=float(self.value),
            units=_units(self.units),
            word=None if words is None else tuple(map(_as_read, words)),
            turn=_indices(self.turn, "turn"),
            step=_indices(self.step, "step"),
            direction=self.direction and _one_of(Direction, self.direction),
        )
        if not (0 <= self.value <= 1 if self.quantity.is_gate else abs(self.value) <= _LARGEST):
            raise InputError(f"the {self.quantity.label} cannot be {self.value:g}")

    def __str__(self) -> str:
        places = [
            f"{name} {', '.join(str(each + 1) for each in indices)}"
            for name, indices in (("turn", self.turn), ("step", self.step))
            if isinstance(indices, tuple)
        ]
        where = ", ".join([*(f"“{word}”" for word in self.word or ()), *places])
        return f"{self.quantity.label} held at {self.value:g}{_on(self.units)}{where and f' at {where}'}"


class Pool(_Intervention, frozen=True):
    """Pool by one of `POOLINGS`, or by `how(states, scores) -> state`.

    A function gets tensors of [hypothesis, unit] and [hypothesis]. An LSTM calls it for c and for h.
    """

    how: Any

    def __post_init__(self) -> None:
        if not (self.how in POOLINGS if isinstance(self.how, str) else callable(self.how)):
            raise InputError(
                f"there is no pooling {quoted(self.how)}; use {', '.join(POOLINGS)} or a function"
            )

    def __str__(self) -> str:
        if callable(self.how):
            return f"pooling by {getattr(self.how, '__name__', 'a function')}"
        return f"{self.how} pooling"


class Patch(_Intervention, frozen=True):
    """Put another pooled state in the place of the one after a step. `state` has every unit."""

    state: tuple[float, ...]
    turn: int
    step: int
    units: Units = None
    quantity: Quantity = Quantity.STATE
    direction: Direction = Direction.FORWARD
    member: int = 0

    def __post_init__(self) -> None:
        try:
            state = np.asarray(self.state, np.float32)
        except (TypeError, ValueError):
            state = np.array(np.nan, np.float32)
        if state.ndim != 1 or not (np.abs(state) <= _LARGEST).all():
            raise WrongArgument.of(
                self.state, "a state, with a number for each unit", "A pass has its pooled_state."
            )
        self._tidy(
            state=tuple(state.tolist()),
            turn=_index(self.turn, "turn"),
            step=_index(self.step, "step"),
            units=_units(self.units),
            quantity=_one_of(Quantity, self.quantity),
            direction=_one_of(Direction, self.direction),
        )

    def __str__(self) -> str:
        return f"{self.quantity.label} patched{_on(self.units)} at turn {self.turn + 1}, step {self.step + 1}"

    def __repr__(self) -> str:
        return f"<Patch: {self}>"


Intervention = Hold | Pool | Patch
# Far beyond any state, and far below what would overflow.
_LARGEST = 1e6


def as_data(interventions: Iterable[Intervention]) -> list[dict[str, Any]] | None:
    """For JSON. None if one of them is code."""
    listed = list(interventions)
    if any(isinstance(each, Pool) and callable(each.how) for each in listed):
        return None
    data: list[dict[str, Any]] = msgspec.to_builtins(listed)
    return data


def from_data(data: object) -> tuple[Intervention, ...]:
    try:
        return msgspec.convert(data, tuple[Intervention, ...])
    except msgspec.ValidationError as error:
        raise InputError(f"an intervention is damaged: {error}") from None


def _as_read(word: str) -> str:
    """The system's tokens, such as `request()` and `food:`, keep their marks."""
    return word.lower() if word.endswith((":", "()")) else normalise(word, False)


def _one_of(kind: Any, value: object) -> Any:
    try:
        return kind(value)
    except ValueError:
        names = ", ".join(each.value for each in kind)
        raise InputError(f"there is no {kind.__name__.lower()} {quoted(value)}; there are {names}") from None


def _index(value: Any, name: str) -> int:
    if not hasattr(value, "__index__") or value < 0:
        raise InputError(f"a {name} is a whole number that counts from 0, not {quoted(value)}")
    return operator.index(value)


def _indices(values: object, name: str) -> tuple[int, ...] | None:
    if values is None:
        return None
    return tuple(_index(each, name) for each in (values if isinstance(values, Iterable) else [values]))


def _units(units: object) -> Units:
    if isinstance(units, list | tuple) and any(isinstance(each, bool) for each in units):
        raise InputError("units are a slot or indices, not a mask; numpy.flatnonzero makes indices of one")
    return units if isinstance(units, str) else _indices(units, "unit")


def _on(units: Units) -> str:
    if units is None:
        return ""
    return f" on the {units} units" if isinstance(units, str) else f" on {counted(len(units), 'unit')}"
