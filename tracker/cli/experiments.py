"""`cnet-tracker experiments`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from msgspec.structs import replace

from tracker.cli.common import DataOption, note
from tracker.corpora.dstc2.corpus import Corpus
from tracker.errors import InputError, quoted
from tracker.experiments.plan import SHIPPED
from tracker.experiments.results import Results
from tracker.storage import write_whole

_RUNS, _RESULTS, _WEIGHTS = Path("runs"), Path("runs/results.json"), Path("runs/weights")


class Part(StrEnum):
    GRID = "grid"
    SHIPPED = "shipped"
    CONTEXT = "context"
    ALL = "all"


def experiments(
    part: Annotated[
        Part,
        typer.Argument(help="The paper's grid, the shipped models, their context (calls, keywords), or all."),
    ] = Part.GRID,
    data: DataOption = None,
    work: Annotated[Path, typer.Option(metavar="DIR", help="Holds each run, so that it can resume.")] = _RUNS,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The results file. Parts that are not run are kept.")
    ] = _RESULTS,
    weights: Annotated[Path, typer.Option(metavar="DIR", help="Where shipped models go.")] = _WEIGHTS,
    woz: Annotated[
        Path | None,
        typer.Option(metavar="DIR", envvar="WOZ_DIR", help="WOZ 2.0, which the everyday models train on."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this shipped model. It can be repeated.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Runs at once, one core each.")] = os.cpu_count() or 1,
) -> None:
    """Train and score the recorded runs. Run it again after an interruption, and it goes on."""
    from tracker.experiments.context import keyword_scores, simulated_calls
    from tracker.experiments.grid import grid_jobs, grid_results
    from tracker.experiments.runs import run_all
    from tracker.experiments.shipping import ship, shipped_jobs

    _read(output)
    if unknown := set(only or ()) - set(SHIPPED):
        raise InputError(f"--only: {quoted(min(unknown))} is not one of {', '.join(SHIPPED)}")
    names = (
        [] if part in (Part.GRID, Part.CONTEXT) else [name for name in SHIPPED if not only or name in only]
    )
    if not woz and not only and (left_out := [name for name in names if SHIPPED[name][0].generated]):
        note(f"note: with no --woz, these are left out: {', '.join(left_out)}")
        names = [name for name in names if name not in left_out]
    corpus = Corpus(data)
    grid = [] if part in (Part.SHIPPED, Part.CONTEXT) else grid_jobs(corpus.folder, work)
    shipped = shipped_jobs(names, corpus.folder, woz, work)
    # The caches are built once here, not by every process.
    for source in {source for job in shipped + grid for source in job.recipe.sources}:
        for split in ("train", "dev", "test"):
            corpus.stream(split, source)

    def record_grid() -> None:
        rows, comparisons = grid_results(grid)
        _record(output, grid=rows, comparisons=comparisons)

    waiting = [job for job in shipped + grid if not job.is_done]
    note(f"{len(waiting)} of {len(shipped + grid)} runs are left")
    for number, (job, seconds) in enumerate(run_all(waiting, jobs), 1):
        note(f"{number}/{len(waiting)}  {job.name}, seed {job.recipe.seed}: {seconds:.0f} s")
        if job in grid:
            record_grid()
    if grid:
        record_grid()
    if shipped:
        rows = {row.name: row for row in _read(output).shipped}
        for name in names:
            own = [job for job in shipped if job.name == name]
            rows[name] = ship(own, weights / f"{name}.safetensors", corpus, woz)
        _record(output, shipped=tuple(rows[name] for name in SHIPPED if name in rows))
    if part in (Part.CONTEXT, Part.ALL):
        _record(output, calls=tuple(simulated_calls(corpus, weights)), keywords=keyword_scores(corpus))
    print(output)


def _read(path: Path) -> Results:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Results) if path.exists() else Results()
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: this is not a results file, so it is left alone ({error})") from None


def _record(path: Path, **parts: object) -> None:
    results = replace(_read(path), **parts)
    write_whole(path, msgspec.json.format(msgspec.json.encode(results), indent=1) + b"\n")
