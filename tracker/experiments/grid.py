"""The paper's experiment: its jobs, and its rows of the results."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from tracker.corpora.inputs import Input
from tracker.experiments.plan import BASELINE, GRID, SEEDS
from tracker.experiments.results import Comparison, GridRow, GridRun
from tracker.experiments.runs import SCORED_SPLITS, Job

RESAMPLES = 10_000

ByDialog = Sequence[tuple[int, int]]


def grid_jobs(corpus_folder: Path, work: Path) -> list[Job]:
    return [
        Job(each.name, replace(each.recipe, seed=seed), each.input, corpus_folder, work)
        for seed in SEEDS
        for each in GRID
    ]


def grid_results(jobs: Sequence[Job]) -> tuple[tuple[GridRow, ...], tuple[Comparison, ...]]:
    """From the jobs that are done."""
    done = {
        each.name: {job.recipe.seed: job.outcome() for job in jobs if job.name == each.name and job.is_done}
        for each in GRID
    }
    rows = tuple(
        GridRow(
            name, label, input, recipe, tuple(GridRun(seed, run.scores) for seed, run in done[name].items())
        )
        for name, label, recipe, input in GRID
        if done[name]
    )
    comparisons = tuple(
        Comparison(
            row.name,
            BASELINE,
            split,
            *paired_bootstrap(
                *([run.by_dialog[split] for run in done[name].values()] for name in (row.name, BASELINE))
            ),
        )
        for row in rows
        if row.input is Input.CNET and done[BASELINE]
        for split in SCORED_SPLITS
    )
    return rows, comparisons


def paired_bootstrap(
    runs: Sequence[ByDialog], baseline_runs: Sequence[ByDialog]
) -> tuple[float, float, float]:
    """The difference in accuracy, and its 95% interval. Seeds are averaged first; dialogs are resampled."""
    (right, counted), (baseline_right, _) = (np.mean(each, axis=0).T for each in (runs, baseline_runs))
    gained = right - baseline_right
    drawn = np.random.default_rng(0).integers(len(counted), size=(RESAMPLES, len(counted)), dtype=np.int32)
    low, high = np.quantile(gained[drawn].sum(1) / counted[drawn].sum(1), (0.025, 0.975))
    return float(gained.sum() / counted.sum()), float(low), float(high)
