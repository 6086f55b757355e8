"""Training runs in a work folder. A run is known by its recipe, so finished ones are never repeated."""

import hashlib
import multiprocessing
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tracker.analysis.evaluation import evaluate
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.corpora.scoring import Scores
from tracker.formats import read
from tracker.model.files import load_model, save_model
from tracker.storage import write_whole
from tracker.training.loop import train, use_one_thread
from tracker.training.recipe import Recipe

SCORED_SPLITS = ("dev", "test")


class Outcome(Struct):
    """For each split, the scores, and the right and the counted turns of each dialog."""

    scores: dict[str, Scores]
    by_dialog: dict[str, list[tuple[int, int]]]


class Job(NamedTuple):
    """`input` is what the finished model is scored on. With None it is only trained.

    `extra` is a file of further dialogs to train on.
    """

    name: str
    recipe: Recipe
    input: Input | None
    corpus_folder: Path
    work: Path
    extra: Path | None = None

    @property
    def model_path(self) -> Path:
        identity = msgspec.json.encode(self.recipe) + (self.extra.read_bytes() if self.extra else b"")
        return self.work / f"{hashlib.sha256(identity).hexdigest()[:12]}.safetensors"

    @property
    def outcome_path(self) -> Path:
        return self.model_path.with_suffix(f".{self.input}.json")

    @property
    def is_done(self) -> bool:
        return (self.outcome_path if self.input else self.model_path).exists()

    def outcome(self) -> Outcome:
        return msgspec.json.decode(self.outcome_path.read_bytes(), type=Outcome)


def run_all(jobs: Sequence[Job], processes: int) -> Iterator[tuple[Job, float]]:
    """Each job as it finishes, with its seconds of processor time."""
    others = set(multiprocessing.active_children())
    # Unlike `multiprocessing.Pool`, an executor notices a worker's death.
    with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), use_one_thread) as pool:
        try:
            for finished in as_completed([pool.submit(run, job) for job in jobs]):
                yield finished.result()
        except BrokenProcessPool:
            raise ChildProcessError(
                "a training process died, perhaps for lack of memory. Run it again, with fewer --jobs"
            ) from None
        finally:
            # After an interruption, the executor would wait for every run that is left.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()


def run(job: Job) -> tuple[Job, float]:
    started = time.process_time()
    corpus = Corpus(job.corpus_folder)
    if not job.model_path.exists():
        checkpoint = job.model_path.with_suffix(".checkpoint")
        extra = read(job.extra) if job.extra else ()
        save_model(train(corpus, job.recipe, extra=extra, checkpoint_path=checkpoint), job.model_path)
        checkpoint.unlink()
    if job.input:
        model = load_model(job.model_path)
        scorers = {split: evaluate(model, corpus, split, job.input) for split in SCORED_SPLITS}
        outcome = Outcome(
            {split: scorer.scores() for split, scorer in scorers.items()},
            {split: scorer.by_dialog for split, scorer in scorers.items()},
        )
        write_whole(job.outcome_path, msgspec.json.encode(outcome))
    return job, time.process_time() - started
