"""Whether one tracker's lead over another is more than the luck of which dialogs were scored."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 10_000
_DRAWS_AT_ONCE = 2_000_000

# For each dialog, its right turns and its counted ones.
ByDialog = Sequence[tuple[int, int]]


def paired_bootstrap(
    runs: Sequence[ByDialog], baseline_runs: Sequence[ByDialog]
) -> tuple[float, float, float]:
    """The difference in accuracy, and its 95% interval. Seeds are averaged first; dialogs are resampled."""
    (right, counted), (baseline_right, _) = (np.mean(each, axis=0).T for each in (runs, baseline_runs))
    gained, random = right - baseline_right, np.random.default_rng(0)
    stride = max(_DRAWS_AT_ONCE // len(counted), 1)
    differences = []
    for done in range(0, RESAMPLES, stride):
        size = (min(stride, RESAMPLES - done), len(counted))
        drawn = random.integers(len(counted), size=size, dtype=np.int32)
        turns = counted[drawn].sum(1)
        differences.append(gained[drawn].sum(1)[turns > 0] / turns[turns > 0])
    low, high = np.quantile(np.concatenate(differences), (0.025, 0.975))
    return float(gained.sum() / counted.sum()), float(low), float(high)
