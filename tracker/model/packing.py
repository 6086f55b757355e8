"""Running sequences of different lengths side by side, with no padding."""

import numpy as np

from tracker.model.batch import Ints, borders, ranges


class Packing:
    """Orders the items of several sequences by time. A sequence is `first`, `first + stride`, and so on.

    Rows hold the sequences from longest to shortest, so those still running are always the leading rows.
    """

    def __init__(self, firsts: Ints, lengths: Ints, stride: int = 1) -> None:
        self.sequences = np.argsort(-lengths, kind="stable")  # [row]
        self.running = np.cumsum(np.bincount(lengths)[:0:-1])[::-1]  # [time]: how many rows
        self.rows = ranges(np.zeros_like(self.running), self.running)  # [packed item]
        times = np.repeat(np.arange(len(self.running)), self.running)
        self.items = firsts[self.sequences][self.rows] + stride * times  # [packed item]
        self._row_of = np.argsort(self.sequences)
        self._offsets = borders(np.concatenate(([len(lengths)], self.running)))

    def position(self, sequences: Ints, done: Ints) -> Ints:
        """Where a sequence stands after `done` items, among the start rows followed by the packed items."""
        return self._offsets[done] + self._row_of[sequences]
