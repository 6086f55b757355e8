"""The paper's experiment: its jobs, and its rows of the results."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from tracker.corpora.bootstrap import paired_bootstrap
from tracker.corpora.inputs import Input
from tracker.experiments.plan import BASELINE, GRID, SEEDS
from tracker.experiments.results import Comparison, GridRow, GridRun
from tracker.experiments.runs import SCORED_SPLITS, Job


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
