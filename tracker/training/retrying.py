"""Generated dialogs that the network got wrong come back in later batches.

Nearly all fresh ones are soon easy, and a rare wording would be drawn too seldom to be learnt.
"""

from collections import deque
from collections.abc import Sequence
from random import Random

import numpy as np
from torch import Tensor

from tracker.beliefs import Ontology
from tracker.training import objective
from tracker.training.examples import Example

_KEPT = 2000
# While few are kept, few come back, or they would be learnt by heart.
_KEPT_FOR_EACH_RETRY = 20
# A longer dialog would slow every batch that it joins.
_MOST_STEPS = 56


class Retries:
    """For batches that end with `generated` fresh dialogs, of which up to `share` make way for old ones."""

    def __init__(self, generated: int, share: float, seed: str) -> None:
        self._generated, self._most, self._random = generated, int(share * generated), Random(seed)
        self._wrong: deque[Example] = deque(maxlen=_KEPT)

    def mixed(self, batch: Sequence[Example]) -> list[Example]:
        count = self._count()
        return [*batch[: len(batch) - count], *self._random.sample(self._wrong, count)]

    def note(self, batch: Sequence[Example], logits: Tensor, ontology: Ontology) -> None:
        """Uncertain steps can mislead by design, so dialogs that have them are not kept."""
        if not self._most:
            return
        starts = np.cumsum([0, *(len(each.goals) for each in batch[:-1])])
        is_right = np.logical_and.reduceat(objective.right_turns(logits, batch, ontology), starts)
        for index in range(len(batch) - self._generated, len(batch) - self._count()):
            sizes = batch[index].codes.step_sizes
            if not is_right[index] and len(sizes) <= _MOST_STEPS and sizes.max() == 1:
                self._wrong.append(batch[index])

    def _count(self) -> int:
        return min(self._most, len(self._wrong) // _KEPT_FOR_EACH_RETRY)
