"""The cnet encoder: run the cell for each hypothesis of a step, pool the states, and go on.

h_i = cell(x_i, h_{t−1})     every hypothesis of step t starts from the same state
h_t = Σ_i w_i h_i            the weights of a step sum to 1
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tracker.model.batch import Batch, Ints, blocks, borders, ranges
from tracker.model.cells import Cell, Tensors
from tracker.model.packing import Packing
from tracker.progress import watched
from tracker.trace import Floats

# A sweep works through blocks of about this size, so that its memory grows only with the pooled states.
_BLOCK_HYPOTHESES = 40_000
# The tensors of one time take as much room as this many hypotheses' terms.
_ROOM_OF_A_TIME = 10


class Heard(NamedTuple):
    """A batch with its words embedded."""

    batch: Batch
    embedded: Tensor  # [distinct word, embedding]
    x: Tensor  # [distinct word, dense]
    x_rows: Ints  # [hypothesis]: its row in those two
    weights: Floats  # [hypothesis]: for pooling


@dataclass(frozen=True, eq=False)
class Sweep:
    """One direction's pass over several sequences of steps. It keeps the pooled states, and no gates."""

    cell: Cell
    heard: Heard
    word_terms: Tensors  # W x + b, each [distinct word, ·]
    packing: Packing
    pooled: Tensors  # for each carried quantity, [packing position, unit]

    def after(self, sequences: Ints, steps_done: Ints) -> Tensors:
        return _rows(self.pooled, self.packing.position(sequences, steps_done))

    def state_after(self, sequences: Ints, steps_done: Ints) -> Tensor:
        return self.after(sequences, steps_done)[-1]

    def entering(self, steps: range) -> Tensors:
        """The carried quantities that these steps of the batch started from, each [step, unit]."""
        return _rows(self.pooled, self.packing.around[0][steps.start : steps.stop])

    def leaving(self, steps: range) -> Tensors:
        return _rows(self.pooled, self.packing.around[1][steps.start : steps.stop])

    def activations(self, steps: range) -> Tensors:
        """The cell's quantities, each [hypothesis, unit]. With the states known, all steps run at once."""
        hypotheses = self.heard.batch.hypotheses_of(steps)
        terms = _rows(self.word_terms, self.heard.x_rows[hypotheses])
        rows = torch.as_tensor(self.heard.batch.steps[hypotheses] - steps.start, device=terms[0].device)
        return self.cell.step(terms, self.entering(steps), rows)


class _Moment(NamedTuple):
    """The t-th step of every sequence that is that long."""

    terms: Tensors  # W x + b, each [hypothesis, ·]
    weights: Tensor  # [hypothesis, 1]
    rows: Tensor  # [hypothesis]: its sequence
    hypotheses: int
    sequences: int


def sweep(cell: Cell, heard: Heard, packing: Packing, start: Tensors | None) -> Sweep:
    """`start` holds each sequence's carried quantities, zero by default."""
    running = len(packing.sequences)
    zeros = tuple(heard.x.new_zeros(running, cell.size) for _ in cell.carried)
    state = zeros if start is None else _rows(start, packing.sequences)
    word_terms = cell.input_terms(heard.x)

    pooled = [state]
    for block in _in_blocks(word_terms, heard, packing):
        states = []
        for moment in block:
            if moment.sequences < running:  # The sequences that have ended are the last rows.
                running = moment.sequences
                state = tuple(each[:running] for each in state)
            state = _advance(cell, moment, state)
            states.append(state)
        pooled.append(_joined(states))
    return Sweep(cell, heard, word_terms, packing, _joined(pooled))


def _advance(cell: Cell, moment: _Moment, previous: Tensors) -> Tensors:
    """The pooled quantities, each [sequence, unit]."""
    carried = len(previous)
    if moment.hypotheses > moment.sequences > 1:  # The plain case. The two below give the same, faster.
        return tuple(
            h.new_zeros(moment.sequences, cell.size).index_add_(0, moment.rows, moment.weights * h)
            for h in cell.step(moment.terms, previous, moment.rows)[-carried:]
        )

    states = cell.step(moment.terms, previous, None)[-carried:]
    if moment.hypotheses == moment.sequences:  # No rivals: each weight is 1, so there is nothing to pool.
        return states
    # One sequence: its state broadcasts over the hypotheses, and pooling is one matrix product.
    return tuple(moment.weights.t().mm(h) for h in states)


def _in_blocks(word_terms: Tensors, heard: Heard, packing: Packing) -> Iterator[Iterator[_Moment]]:
    """All that does not depend on the state, gathered for a block at once and then cut up by time."""
    device, batch = heard.x.device, heard.batch
    sizes, edges = batch.step_sizes[packing.items], borders(packing.running)
    counts = np.add.reduceat(sizes, edges[:-1])  # [time]: its hypotheses
    for block in watched(blocks(counts + _ROOM_OF_A_TIME, _BLOCK_HYPOTHESES), "Tracking"):
        times, items = slice(block.start, block.stop), slice(edges[block.start], edges[block.stop])
        hypotheses = ranges(batch.step_borders[packing.items[items]], sizes[items])
        cuts = counts[times].tolist()
        terms = (term.split(cuts) for term in _rows(word_terms, heard.x_rows[hypotheses]))
        weights = torch.as_tensor(heard.weights[hypotheses, None], device=device).split(cuts)
        rows = torch.as_tensor(np.repeat(packing.rows[items], sizes[items]), device=device).split(cuts)
        yield map(_Moment, zip(*terms, strict=True), weights, rows, cuts, packing.running[times].tolist())


def _rows(tensors: Tensors, rows: Ints) -> Tensors:
    index = torch.as_tensor(rows, device=tensors[0].device)
    return tuple(each.index_select(0, index) for each in tensors)


def _joined(pieces: list[Tensors]) -> Tensors:
    return tuple(torch.cat(each) for each in zip(*pieces, strict=True))
