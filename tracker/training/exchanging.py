"""Fresh recognition errors for old dialogs: a turn gets the cnet of another turn with the same transcript."""

from collections.abc import Hashable, Sequence

import numpy as np

from tracker.model.batch import Codes, borders


class Exchange:
    """Turns with equal keys said the same words to the same recogniser, so the labels still hold."""

    def __init__(self) -> None:
        self._pools: dict[Hashable, list[Codes]] = {}

    def add(self, codes: Codes, keys: Sequence[Hashable]) -> None:
        for key, user in zip(keys, _parts(codes)[1::2], strict=True):
            self._pools.setdefault(key, []).append(user)

    def exchanged(
        self, codes: Codes, keys: Sequence[Hashable], rate: float, random: np.random.Generator
    ) -> Codes:
        parts = _parts(codes)
        for turn in np.flatnonzero(random.random(len(keys)) < rate).tolist():
            pool = self._pools[keys[turn]]
            parts[2 * turn + 1] = pool[random.integers(len(pool))]
        return Codes.join(parts)


def _parts(codes: Codes) -> list[Codes]:
    steps = borders(codes.part_sizes)
    hypotheses = borders(codes.step_sizes)[steps]
    return [
        Codes(codes.words[start:end], codes.scores[start:end], codes.step_sizes[first:last], size)
        for start, end, first, last, size in zip(
            hypotheses, hypotheses[1:], steps, steps[1:], codes.part_sizes[:, None], strict=False
        )
    ]
