"""What each cell computes, and how a step's states are pooled. Views, slides and figures all read this.

Equations are written like `h@ = z@ ⊙ h_{t−1}`, where `@` stands for a hypothesis's index.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from tracker.trace.lens import Floats


class Role(StrEnum):
    """A gate that writes or erases is shown with bars, and a candidate or a state is read out."""

    WRITES = "writes"
    ERASES = "erases"
    CANDIDATE = "candidate"
    STATE = "state"


class _Facts(NamedTuple):
    label: str
    symbol: str
    meaning: str
    role: Role | None = None
    verb: str = ""
    shut: int | None = None
    ends: tuple[str, str] = ("−1", "+1")


_FACTS = {
    "update": _Facts(
        "update gate", "z", "near 1 keeps the old state, near 0 takes the candidate",
        Role.WRITES, "overwrites 1 − z", shut=1, ends=("1 keeps", "0 overwrites"),
    ),
    "reset": _Facts(
        "reset gate", "r", "near 0 hides the old state from the candidate", shut=0, ends=("0", "1"),
    ),
    "forget": _Facts(
        "forget gate", "f", "near 1 keeps the old cell state",
        Role.ERASES, "erases", shut=1, ends=("1 keeps", "0 erases"),
    ),
    "input": _Facts(
        "input gate", "i", "near 1 writes the candidate into the cell state",
        Role.WRITES, "writes", shut=0, ends=("0 shut", "1 writes"),
    ),
    "output": _Facts(
        "output gate", "o", "near 1 lets the cell state through to the state", shut=0, ends=("0", "1"),
    ),
    "candidate": _Facts("candidate", "h̃", "what this word would write", Role.CANDIDATE, "reads"),
    "cell_candidate": _Facts("candidate", "c̃", "what this word would write", Role.CANDIDATE, "reads"),
    "cell": _Facts("cell state", "c", "the memory if this word were certain; it can pass ±1"),
    "state": _Facts("state", "h", "the state if this word were certain", Role.STATE, "reads"),
}  # fmt: skip


class Quantity(Enum):
    """Something that a cell computes for each hypothesis. Gates lie in 0…1; the rest are signed.

    `shut` is the value at which a gate does nothing, and `ends` label its strip's palest and darkest shade.
    `verb` says what stands over its strips.
    """

    UPDATE = "update"
    RESET = "reset"
    FORGET = "forget"
    INPUT = "input"
    OUTPUT = "output"
    CANDIDATE = "candidate"
    CELL_CANDIDATE = "cell_candidate"
    CELL = "cell"
    STATE = "state"

    def __init__(self, key: str) -> None:
        self.label, self.symbol, self.meaning, self.role, self.verb, self.shut, self.ends = _FACTS[key]
        self.is_gate = self.shut is not None
        self.has_bars = self.role in (Role.WRITES, Role.ERASES)

    def opening(self, gate: Floats) -> Floats:
        """How far a gate is from shut: g, or 1 − g."""
        return 1 - gate if self.shut else gate


class CellKind(StrEnum):
    GRU = "gru"
    LSTM = "lstm"


@dataclass(frozen=True, eq=False)
class CellSpec:
    """The last quantities, `carried`, are pooled and passed on. The very last is the state.

    `replacement` gives the state if the candidate replaced all that was remembered.
    """

    written: Mapping[Quantity, str]
    carried: tuple[Quantity, ...]
    replacement: Callable[[Mapping[Quantity, Floats]], Floats]

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(self.written)

    @property
    def writer(self) -> Quantity:
        return next(each for each in self.written if each.role is Role.WRITES)

    @property
    def eraser(self) -> Quantity | None:
        """None where the cell erases just what it writes."""
        return next((each for each in self.written if each.role is Role.ERASES), None)

    def equations(self, index: str = "") -> dict[Quantity, str]:
        return {each: text.replace("@", index and f"_{index}") for each, text in self.written.items()}


def _gate(symbol: str) -> str:
    return f"{symbol}@ = σ(W_{symbol} x@ + U_{symbol} h_{{t−1}} + b_{symbol})"


def _lstm_replacement(each: Mapping[Quantity, Floats]) -> Floats:
    return each[Quantity.OUTPUT] * np.tanh(each[Quantity.CELL_CANDIDATE])


CELLS = {
    CellKind.GRU: CellSpec(
        {
            Quantity.UPDATE: _gate("z"),
            Quantity.RESET: _gate("r"),
            Quantity.CANDIDATE: "h̃@ = tanh(W_h x@ + U_h (r@ ⊙ h_{t−1}) + b_h)",
            Quantity.STATE: "h@ = z@ ⊙ h_{t−1} + (1 − z@) ⊙ h̃@",
        },
        carried=(Quantity.STATE,),
        replacement=itemgetter(Quantity.CANDIDATE),
    ),
    CellKind.LSTM: CellSpec(
        {
            Quantity.FORGET: _gate("f"),
            Quantity.INPUT: _gate("i"),
            Quantity.OUTPUT: _gate("o"),
            Quantity.CELL_CANDIDATE: "c̃@ = tanh(W_c x@ + U_c h_{t−1} + b_c)",
            Quantity.CELL: "c@ = f@ ⊙ c_{t−1} + i@ ⊙ c̃@",
            Quantity.STATE: "h@ = o@ ⊙ tanh(c@)",
        },
        carried=(Quantity.CELL, Quantity.STATE),
        replacement=_lstm_replacement,
    ),
}


class PoolingSpec(NamedTuple):
    """`by` completes "pooled by …". Only a weighted mean of the states has exact contributions."""

    label: str
    equation: str
    by: str
    is_mean: bool = True


POOLINGS = {
    "weighted": PoolingSpec("Weighted", "h_t = Σ_i w_i h_i", "the recogniser’s scores"),
    "average": PoolingSpec("Average", "h_t = Σ_i h_i / k", "equal weights"),
    "max": PoolingSpec("Max", "h_t = max_i h_i", "each unit’s largest value", is_mean=False),
    "best": PoolingSpec("Best", "h_t = h_{best}", "the top score alone"),
}
