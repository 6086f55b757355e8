"""The shipped models: their jobs, their files, and their rows of the results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tracker.analysis.evaluation import evaluate
from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.errors import InputError
from tracker.experiments.plan import SHIPPED
from tracker.experiments.results import ShippedRow, ShippedScore
from tracker.experiments.runs import SCORED_SPLITS, Job
from tracker.formats import read
from tracker.model.files import load_model, save_model
from tracker.model.model import Model, ModelInfo
from tracker.model.vocabulary import Vocabulary
from tracker.rivals import Tracker
from tracker.training.growing import grown

SCORED_INPUTS = (Input.CNET, Input.FUSED)
_WOZ_HOME = "github.com/nmrksic/neural-belief-tracker, under data/woz"


def shipped_jobs(names: Sequence[str], corpus_folder: Path, woz: Path | None, work: Path) -> list[Job]:
    """The recipes with generated turns also read WOZ. The paper's models know DSTC2 alone."""
    return [
        Job(name, recipe, None, corpus_folder, work, _woz_file(woz, "train") if recipe.generated else None)
        for name in names
        for recipe in SHIPPED[name]
    ]


def _woz_file(folder: Path | None, split: str) -> Path:
    """`split` is train, validate or test. The file may be gzipped."""
    name = f"woz_{split}_en.json"
    for path in (folder / name, folder / f"{name}.gz") if folder else ():
        if path.is_file():
            return path
    raise InputError(f"--woz or $WOZ_DIR must name a folder with {name}. WOZ 2.0 is at {_WOZ_HOME}")


def _woz_accuracy(model: Model, woz: Path, split: str) -> float | None:
    return evaluate(model, OwnDialogs(read(_woz_file(woz, split))), "all").scores().joint.accuracy


def shipped_scores(
    scored: Tracker, corpus: Corpus, splits: Sequence[str] = SCORED_SPLITS
) -> tuple[ShippedScore, ...]:
    return tuple(
        ShippedScore(input, split, evaluate(scored, corpus, split, input).scores())
        for input in SCORED_INPUTS
        for split in splits
    )


def ship(jobs: Sequence[Job], path: Path, corpus: Corpus, woz: Path | None = None) -> ShippedRow:
    """Write one model from its finished jobs, and score the file as written."""
    save_model(combined([load_model(job.model_path) for job in jobs]), path)
    model = load_model(path)
    scores = shipped_scores(model, corpus, ("test",) if model.info.saw_dev else SCORED_SPLITS)
    parameters = sum(weights.numel() for member in model.members for weights in member.parameters())
    recipes = tuple(job.recipe for job in jobs)
    typed = (_woz_accuracy(model, woz, split) if woz else None for split in ("validate", "test"))
    return ShippedRow(model.name, path.stat().st_size, parameters, recipes, scores, *typed)


def combined(models: Sequence[Model]) -> Model:
    """One model whose beliefs are the mean of all their members' beliefs."""
    first = models[0]
    if len(models) == 1:
        return first
    if any((each.ontology, each.cleaning) != (first.ontology, first.cleaning) for each in models):
        raise InputError("an ensemble's members must share their ontology and cleaning")
    vocabulary = Vocabulary(sorted({word for each in models for word in each.vocabulary.words}))
    members = tuple(member for each in models for member in grown(each, vocabulary, first.ontology).members)
    description = f"The mean of {len(members)} trackers: {', '.join(each.config.label for each in members)}"
    info = ModelInfo(description, any(each.info.saw_dev for each in models))
    return replace(first, members=members, vocabulary=vocabulary, info=info)
