"""The cnet encoder: run the cell for each hypothesis of a step, pool the states, and go on.

h_i = cell(x_i, h_{t−1})     every hypothesis of step t starts from the same state
h_t = Σ_i w_i h_i            the weights of a step sum to 1
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tracker.model.batch import Batch, Ints, borders, ranges
from tracker.model.cells import Cell, Tensors
from tracker.model.packing import Packing
from tracker.trace import Floats


class Heard(NamedTuple):
    """A batch with its words embedded."""

    batch: Batch
    embedded: Tensor  # [distinct word, embedding]
    x: Tensor  # [distinct word, dense]
    x_rows: Ints  # [hypothesis]: its row in those two
    weights: Floats  # [hypothesis]: for pooling


@dataclass(frozen=True, eq=False)
class Sweep:
    """One direction's pass over several sequences of steps."""

    packing: Packing
    hypotheses: Ints  # the batch's hypotheses, in the order in which they were read
    pooled: Tensors  # for each carried quantity, [packing position, unit]
    recorded: list[Tensors]  # for each time, the cell's quantities

    def after(self, sequences: Ints, steps_done: Ints) -> Tensors:
        positions = torch.as_tensor(
            self.packing.position(sequences, steps_done), device=self.pooled[0].device
        )
        return tuple(each.index_select(0, positions) for each in self.pooled)

    def state_after(self, sequences: Ints, steps_done: Ints) -> Tensor:
        return self.after(sequences, steps_done)[-1]

    @cached_property
    def activations(self) -> tuple[Floats, ...]:
        """For each quantity, [hypothesis, unit] in the batch's order."""
        order = np.argsort(self.hypotheses)
        return tuple(torch.cat(each).numpy(force=True)[order] for each in zip(*self.recorded, strict=True))


class _Moment(NamedTuple):
    """The t-th step of every sequence that is that long."""

    terms: Tensors  # W x + b, each [hypothesis, ·]
    weights: Tensor  # [hypothesis, 1]
    rows: Tensor  # [hypothesis]: its sequence
    hypotheses: int
    sequences: int


def sweep(cell: Cell, heard: Heard, packing: Packing, start: Tensors | None, record: bool) -> Sweep:
    """`start` holds each sequence's carried quantities, zero by default."""
    sizes = heard.batch.step_sizes[packing.items]
    hypotheses = ranges(heard.batch.step_borders[packing.items], sizes)
    if start is None:
        state = tuple(heard.x.new_zeros(len(packing.sequences), cell.size) for _ in cell.carried)
    else:
        state = tuple(each[torch.as_tensor(packing.sequences, device=each.device)] for each in start)

    states, recorded, running = [state], [], len(packing.sequences)
    for moment in _moments(cell, heard, packing, hypotheses, sizes):
        if moment.sequences < running:  # The sequences that have ended are the last rows.
            running = moment.sequences
            state = tuple(each[:running] for each in state)
        activations, state = _advance(cell, moment, state)
        states.append(state)
        if record:
            recorded.append(activations)
    return Sweep(packing, hypotheses, tuple(torch.cat(each) for each in zip(*states, strict=True)), recorded)


def _advance(cell: Cell, moment: _Moment, previous: Tensors) -> tuple[Tensors, Tensors]:
    """The cell's quantities, each [hypothesis, unit], and the pooled ones, each [sequence, unit]."""
    carried = len(previous)
    if moment.hypotheses > moment.sequences > 1:  # The plain case. The two below give the same, faster.
        activations = cell.step(moment.terms, previous, moment.rows)
        return activations, tuple(
            h.new_zeros(moment.sequences, cell.size).index_add_(0, moment.rows, moment.weights * h)
            for h in activations[-carried:]
        )

    activations = cell.step(moment.terms, previous, None)
    if moment.hypotheses == moment.sequences:  # No rivals: each weight is 1, so there is nothing to pool.
        return activations, activations[-carried:]
    # One sequence: its state broadcasts over the hypotheses, and pooling is one matrix product.
    return activations, tuple(moment.weights.t().mm(h) for h in activations[-carried:])


def _moments(cell: Cell, heard: Heard, packing: Packing, hypotheses: Ints, sizes: Ints) -> Iterator[_Moment]:
    """All that does not depend on the state, gathered at once and then cut up by time."""
    device = heard.x.device
    counts = np.add.reduceat(sizes, borders(packing.running)[:-1]).tolist()  # [time]: its hypotheses
    x_rows = torch.as_tensor(heard.x_rows[hypotheses], device=device)
    terms = (term.index_select(0, x_rows).split(counts) for term in cell.input_terms(heard.x))
    weights = torch.as_tensor(heard.weights[hypotheses, None], device=device).split(counts)
    rows = torch.as_tensor(np.repeat(packing.rows, sizes), device=device).split(counts)
    return map(_Moment, zip(*terms, strict=True), weights, rows, counts, packing.running.tolist())
