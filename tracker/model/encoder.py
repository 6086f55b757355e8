"""The encoder of `plain.py` for many dialogs at once: their t-th steps run side by side."""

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
    x: Tensor  # [distinct word, dense]
    x_rows: Ints  # [hypothesis]: its row in x
    weights: Floats  # [hypothesis]: for pooling


@dataclass(frozen=True, eq=False)
class Sweep:
    """One direction's pass over several sequences of steps. It keeps the pooled states, and no gates."""

    packing: Packing
    states: Tensor  # [packing position, unit]

    def state_after(self, sequences: Ints, steps_done: Ints) -> Tensor:
        return _rows((self.states,), self.packing.position(sequences, steps_done))[0]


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
    zeros = tuple(heard.x.new_zeros(running, cell.size) for _ in cell.spec.carried)
    state = zeros if start is None else _rows(start, packing.sequences)
    word_terms = cell.input_terms(heard.x)

    pooled = [state[-1]]
    for block in _in_blocks(word_terms, heard, packing):
        states = []
        for moment in block:
            if moment.sequences < running:  # The sequences that have ended are the last rows.
                running = moment.sequences
                state = tuple(each[:running] for each in state)
            state = _advance(cell, moment, state)
            states.append(state[-1])
        pooled.append(torch.cat(states))
    return Sweep(packing, torch.cat(pooled))


def _advance(cell: Cell, moment: _Moment, previous: Tensors) -> Tensors:
    """The pooled quantities, each [sequence, unit]."""
    carried = len(previous)
    if moment.hypotheses > moment.sequences > 1:  # The plain case. The two below give the same, faster.
        return tuple(
            h.new_zeros(moment.sequences, cell.size).index_add_(0, moment.rows, moment.weights * h)
            for h in cell(moment.terms, previous, moment.rows)[-carried:]
        )

    states: Tensors = cell(moment.terms, previous)[-carried:]
    if moment.hypotheses == moment.sequences:  # No rivals: each weight is 1, so there is nothing to pool.
        return states
    # One sequence: its state broadcasts over the hypotheses, and pooling is one matrix product.
    return tuple(moment.weights.t().mm(h) for h in states)


def _in_blocks(word_terms: Tensors, heard: Heard, packing: Packing) -> Iterator[Iterator[_Moment]]:
    """All that does not depend on the state, gathered for a block at once and then cut up by time."""
    device, batch = heard.x.device, heard.batch
    sizes, edges = batch.step_sizes[packing.items], borders(packing.running)
    counts = np.add.reduceat(sizes, edges[:-1])  # [time]: its hypotheses
    for times in watched(blocks(counts + _ROOM_OF_A_TIME, _BLOCK_HYPOTHESES), "Tracking"):
        items = slice(edges[times.start], edges[times.stop])
        hypotheses = ranges(batch.step_borders[packing.items[items]], sizes[items])
        cuts = counts[times].tolist()
        terms = (term.split(cuts) for term in _rows(word_terms, heard.x_rows[hypotheses]))
        weights = torch.as_tensor(heard.weights[hypotheses, None], device=device).split(cuts)
        rows = torch.as_tensor(np.repeat(packing.rows[items], sizes[items]), device=device).split(cuts)
        yield map(_Moment, zip(*terms, strict=True), weights, rows, cuts, packing.running[times].tolist())


def _rows(tensors: Tensors, rows: Ints) -> Tensors:
    index = torch.as_tensor(rows, device=tensors[0].device)
    return tuple(each.index_select(0, index) for each in tensors)
