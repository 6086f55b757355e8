"""The shipped models: their jobs, their files, and their rows of the results."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tracker.analysis.evaluation import evaluate
from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.corpora.woz import split_path
from tracker.errors import InputError
from tracker.experiments.plan import SHIPPED
from tracker.experiments.results import ShippedRow, ShippedScore
from tracker.experiments.runs import SCORED_SPLITS, Job
from tracker.formats import read
from tracker.model.files import load_model, save_model
from tracker.model.model import Model, ModelInfo
from tracker.model.network import Network
from tracker.model.vocabulary import Vocabulary

SCORED_INPUTS = (Input.CNET, Input.FUSED)


def shipped_jobs(names: Sequence[str], corpus_folder: Path, woz: Path | None, work: Path) -> list[Job]:
    """The recipes with generated turns also read WOZ. The paper's models know DSTC2 alone."""
    return [
        Job(name, recipe, None, corpus_folder, work, split_path(woz, "train") if recipe.generated else None)
        for name in names
        for recipe in SHIPPED[name]
    ]


def woz_accuracy(model: Model, woz: Path, split: str) -> float | None:
    return evaluate(model, OwnDialogs(read(split_path(woz, split))), "all").scores().joint.accuracy


def ship(jobs: Sequence[Job], path: Path, corpus: Corpus, woz: Path | None = None) -> ShippedRow:
    """Write one model from its finished jobs, and score the file as written."""
    save_model(combined([load_model(job.model_path) for job in jobs]), path)
    model = load_model(path)
    scores = tuple(
        ShippedScore(input, split, evaluate(model, corpus, split, input).scores())
        for input in SCORED_INPUTS
        for split in SCORED_SPLITS
        if not (split == "dev" and model.info.saw_dev)
    )
    parameters = sum(weights.numel() for member in model.members for weights in member.parameters())
    recipes = tuple(job.recipe for job in jobs)
    typed = (woz_accuracy(model, woz, split) if woz else None for split in ("validate", "test"))
    return ShippedRow(model.name, path.stat().st_size, parameters, recipes, scores, *typed)


def combined(models: Sequence[Model]) -> Model:
    """One model whose beliefs are the mean of all their members' beliefs."""
    first = models[0]
    if len(models) == 1:
        return first
    if any((each.ontology, each.cleaning) != (first.ontology, first.cleaning) for each in models):
        raise InputError("an ensemble's members must share their ontology and cleaning")
    vocabulary = Vocabulary(sorted({word for each in models for word in each.vocabulary.words}))
    members = tuple(
        _with_words(member, each.vocabulary, vocabulary) for each in models for member in each.members
    )
    description = f"The mean of {len(members)} trackers: {', '.join(each.config.label for each in members)}"
    info = ModelInfo(description, any(each.info.saw_dev for each in models))
    return replace(first, members=members, vocabulary=vocabulary, info=info)


def _with_words(member: Network, own: Vocabulary, wider: Vocabulary) -> Network:
    """A word that is new to the member gets its <unk> embedding, so nothing that it computes changes."""
    weights = member.state_dict()
    weights["embedding.weight"] = weights["embedding.weight"][own.ids(wider.words)]
    network = Network(member.config, wider, member.ontology)
    network.load_state_dict(weights)
    return network.eval().requires_grad_(False)
