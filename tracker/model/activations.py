"""A pass's gates and states for a trace. They are made when read, and only the latest are kept.

A hypothesis's gates take 2 KB, so a long dialog's would take gigabytes. The pass keeps each step's pooled
state, from which the cell gives them again.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import torch

from tracker.model.batch import blocks
from tracker.model.cells import Tensors
from tracker.model.encoder import Sweep
from tracker.model.network import Network, Run
from tracker.trace import Direction, Floats, PassTrace, Quantity

_BLOCK_HYPOTHESES = 1024
# Enough for the whole of any DSTC2 call.
KEPT_BYTES = 20_000_000

_Maker = Callable[[range], Tensors]


class Activations:
    def __init__(self, network: Network, run: Run) -> None:
        self.network, self.run = network, run
        self._kept: dict[tuple[_Maker, range], list[Floats]] = {}
        self._kept_bytes = 0

    def passes(self, turn: int) -> Iterator[tuple[PassTrace, ...]]:
        """For each step of the turn, one for each direction."""
        forward = self._going(Direction.FORWARD, self.run.forward, turn)
        if self.run.backward is None:
            return zip(forward, strict=True)
        return zip(forward, self._going(Direction.BACKWARD, self.run.backward, turn), strict=True)

    def block(self, make: _Maker, steps: range) -> list[Floats]:
        if (made := self._kept.get((make, steps))) is None:
            with torch.inference_mode():
                made = [each.numpy(force=True) for each in make(steps)]
            if self._kept_bytes > KEPT_BYTES:
                self._kept, self._kept_bytes = {}, 0
            self._kept[make, steps] = made
            self._kept_bytes += sum(each.nbytes for each in made)
        return made

    def _going(self, direction: Direction, sweep: Sweep, turn: int) -> Iterator[PassTrace]:
        batch, cell, is_forward = self.run.heard.batch, sweep.cell, direction is Direction.FORWARD
        _, start, middle, end = (int(each[turn]) for each in batch.turns)
        lens = self.network.lenses[direction]
        settled = (self.run.s[turn, : cell.size] if is_forward else self.run.u[turn, cell.size :]).numpy()
        entering, activations, leaving = sweep.entering, sweep.activations, sweep.leaving
        for block in blocks(batch.step_sizes[start:end], _BLOCK_HYPOTHESES, start):
            edges = (
                batch.step_borders[block.start : block.stop + 1] - batch.step_borders[block.start]
            ).tolist()
            for row, step in enumerate(block):
                yield PassTrace(
                    direction,
                    _Rows(self, cell.carried, entering, block, row),
                    _Rows(self, cell.quantities, activations, block, slice(edges[row], edges[row + 1])),
                    _Rows(self, cell.carried, leaving, block, row),
                    lens,
                    settled if (step >= middle) == is_forward else None,
                )


@dataclass(slots=True, eq=False)
class _Rows(Mapping[Quantity, Floats]):
    """One step's part of a block."""

    owner: Activations
    quantities: tuple[Quantity, ...]
    make: _Maker
    steps: range
    rows: slice | int

    def __getitem__(self, quantity: Quantity) -> Floats:
        if quantity not in self.quantities:
            raise KeyError(quantity)
        values: Floats = self.owner.block(self.make, self.steps)[self.quantities.index(quantity)][self.rows]
        return values

    def __iter__(self) -> Iterator[Quantity]:
        return iter(self.quantities)

    def __len__(self) -> int:
        return len(self.quantities)

    def __repr__(self) -> str:
        return repr(dict(self))
