"""One step of a recurrent cell, for every hypothesis of that step at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import torch
from torch import Tensor, nn

from tracker.trace import CELLS, CellKind, CellSpec, Quantity

Tensors = tuple[Tensor, ...]
# Is given each quantity as it is computed, and gives the values to go on with.
Holder = Callable[[Quantity, Tensor], Tensor]

# A high keep gate at the start of training lets a goal survive the many steps that follow it.
_KEEP_BIAS = 2.5


def unheld(quantity: Quantity, values: Tensor) -> Tensor:
    return values


class Cell(nn.Module, ABC):
    """A call returns one tensor for each of `spec.quantities`, which is what a forward hook sees."""

    spec: ClassVar[CellSpec]

    def __init__(self, input_size: int, size: int, gates: int) -> None:
        """The gates' weights lie side by side. The first gate is the one that keeps the old state."""
        super().__init__()
        self.size = size
        self.input_to_gates = nn.Linear(input_size, gates * size)  # each gate's W and b
        self.input_to_candidate = nn.Linear(input_size, size)
        self.state_to_gates = _recurrent_weights(size, gates)  # each gate's U
        self.state_to_candidate = _recurrent_weights(size, 1)
        nn.init.constant_(self.input_to_gates.bias[:size], _KEEP_BIAS)

    def input_terms(self, x: Tensor) -> Tensors:
        """W x + b. It depends on the word alone, so it is computed once a word."""
        return self.input_to_gates(x), self.input_to_candidate(x)

    @abstractmethod
    def forward(
        self, terms: Tensors, previous: Tensors, rows: Tensor | None = None, hold: Holder = unheld
    ) -> Tensors:
        """`terms` are [hypothesis, ·] and `previous` [sequence, unit].

        `rows` gives each hypothesis's sequence. It is None where the shapes already match or broadcast.
        """


class GruCell(Cell):
    """The paper's cell. `torch.nn.GRU` applies r after U_h, so it is another, even for one hypothesis.

    z_i = σ(W_z x_i + U_z h + b_z)             update gate: near 1 keeps the old state
    r_i = σ(W_r x_i + U_r h + b_r)             reset gate
    h̃_i = tanh(W_h x_i + U_h (r_i ⊙ h) + b_h)  candidate
    h_i = z_i ⊙ h + (1 − z_i) ⊙ h̃_i
    """

    spec = CELLS[CellKind.GRU]

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__(input_size, size, gates=2)  # z, r

    def forward(
        self, terms: Tensors, previous: Tensors, rows: Tensor | None = None, hold: Holder = unheld
    ) -> Tensors:
        (wx_gates, wx_candidate), (h,) = terms, previous
        uh_gates = _spread(h.mm(self.state_to_gates), rows)  # Rivals share h, so U h is computed once a step.
        h = _spread(h, rows)  # [sequence, unit] to [hypothesis, unit]
        z, r = (wx_gates + uh_gates).sigmoid_().chunk(2, 1)
        z, r = hold(Quantity.UPDATE, z), hold(Quantity.RESET, r)
        candidate = torch.addmm(wx_candidate, r * h, self.state_to_candidate).tanh_()  # W x + U (r ⊙ h)
        candidate = hold(Quantity.CANDIDATE, candidate)
        state = torch.lerp(candidate, h, z)  # z ⊙ h + (1 − z) ⊙ candidate
        return z, r, candidate, hold(Quantity.STATE, state)


class LstmCell(Cell):
    """Both c and h are pooled. For one hypothesis a step, this is `torch.nn.LSTM`.

    f_i, i_i, o_i = σ(W x_i + U h + b)     forget, input and output gates, each with its own W, U and b
    c̃_i = tanh(W_c x_i + U_c h + b_c)      candidate
    c_i = f_i ⊙ c + i_i ⊙ c̃_i
    h_i = o_i ⊙ tanh(c_i)
    """

    spec = CELLS[CellKind.LSTM]

    def __init__(self, input_size: int, size: int) -> None:
        super().__init__(input_size, size, gates=3)  # f, i, o
        nn.init.constant_(self.input_to_gates.bias[size : 2 * size], -_KEEP_BIAS)

    def forward(
        self, terms: Tensors, previous: Tensors, rows: Tensor | None = None, hold: Holder = unheld
    ) -> Tensors:
        (wx_gates, wx_candidate), (c, h) = terms, previous
        uh_gates = _spread(h.mm(self.state_to_gates), rows)  # [sequence, ·] to [hypothesis, ·]
        uh_candidate = _spread(h.mm(self.state_to_candidate), rows)
        f, i, o = (wx_gates + uh_gates).sigmoid_().chunk(3, 1)
        f, i, o = hold(Quantity.FORGET, f), hold(Quantity.INPUT, i), hold(Quantity.OUTPUT, o)
        candidate = hold(Quantity.CELL_CANDIDATE, (wx_candidate + uh_candidate).tanh_())
        c = hold(Quantity.CELL, torch.addcmul(f * _spread(c, rows), i, candidate))  # f ⊙ c + i ⊙ candidate
        return f, i, o, candidate, c, hold(Quantity.STATE, o * c.tanh())


MODULES: dict[CellKind, Callable[[int, int], Cell]] = {CellKind.GRU: GruCell, CellKind.LSTM: LstmCell}


def _spread(by_sequence: Tensor, rows: Tensor | None) -> Tensor:
    return by_sequence if rows is None else by_sequence.index_select(0, rows)


def _recurrent_weights(size: int, blocks: int) -> nn.Parameter:
    """Stored as [from unit, to unit], to multiply a row of states."""
    return nn.Parameter(torch.empty(size, blocks * size).uniform_(-(size**-0.5), size**-0.5))
