"""Whether one tracker's lead over another is more than the luck of which dialogs were scored."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from tracker.errors import InputError
from tracker.phrasing import counted

RESAMPLES = 10_000
_DRAWS_AT_ONCE = 2_000_000

# For each dialog, its right turns and its counted ones.
ByDialog = Sequence[tuple[int, int]]


class Lead(Struct, frozen=True):
    """One tracker's accuracy minus another's, with its 95% interval. One dialog gives no interval."""

    dialogs: int
    difference: float
    low: float | None
    high: float | None

    @classmethod
    def of(cls, own: ByDialog, other: ByDialog) -> "Lead":
        pairs = [pair for pair in zip(own, other, strict=True) if pair[0][1]]
        if not pairs:
            raise InputError(
                "no turn has gold goals that both can be scored on, so there is nothing to compare"
            )
        own, other = zip(*pairs, strict=True)
        difference, low, high = paired_bootstrap([own], [other])
        return cls(len(pairs), difference, *((low, high) if len(pairs) > 1 else (None, None)))

    @property
    def points(self) -> str:
        return f"{100 * self.difference:+z.2f}"

    @property
    def interval(self) -> str:
        if self.low is None or self.high is None:
            return "An interval needs more than one dialog."
        doubt = " It includes 0, so no difference is established." * (self.low <= 0 <= self.high)
        ends = f"{100 * self.low:+z.2f} to {100 * self.high:+z.2f}"
        return f"95% interval {ends}, by a paired bootstrap over {counted(self.dialogs, 'dialog')}.{doubt}"


def paired_bootstrap(
    runs: Sequence[ByDialog], baseline_runs: Sequence[ByDialog]
) -> tuple[float, float, float]:
    """The difference in accuracy, and its 95% interval. Seeds are averaged first; dialogs are resampled."""
    (right, turns), (baseline_right, _) = (np.mean(each, axis=0).T for each in (runs, baseline_runs))
    gained, random = right - baseline_right, np.random.default_rng(0)
    stride = max(_DRAWS_AT_ONCE // len(turns), 1)
    differences = []
    for done in range(0, RESAMPLES, stride):
        size = (min(stride, RESAMPLES - done), len(turns))
        drawn = random.integers(len(turns), size=size, dtype=np.int32)
        totals = turns[drawn].sum(1)
        differences.append(gained[drawn].sum(1)[totals > 0] / totals[totals > 0])
    low, high = np.quantile(np.concatenate(differences), (0.025, 0.975))
    return float(gained.sum() / turns.sum()), float(low), float(high)
