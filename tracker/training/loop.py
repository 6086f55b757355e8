"""Training one network."""

import copy
import hashlib
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import torch
from torch.optim.swa_utils import get_ema_multi_avg_fn

from tracker.corpora.datasets import LabelledData
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.model.files import check_sizes
from tracker.model.model import Model, ModelInfo
from tracker.model.network import Network
from tracker.progress import watched
from tracker.training import checkpoint, objective
from tracker.training.examples import Example
from tracker.training.feed import PRIMER_BATCH_SIZE, Feed
from tracker.training.kinship import KinEmbedding
from tracker.training.recipe import Recipe
from tracker.training.retrying import Retries

_GRADIENT_NORM = 2.0
_WARM_UP = 0.2


class EpochReport(NamedTuple):
    """`loss` is for one turn. `dev_accuracy` is None in the first half, where no epoch is ever kept."""

    epoch: int
    loss: float
    dev_accuracy: float | None
    is_best: bool


def train(
    data: LabelledData,
    recipe: Recipe,
    *,
    extra: Sequence[Dialog] = (),
    name: str = "model",
    device: str = "cpu",
    checkpoint_path: Path | None = None,
    on_epoch: Callable[[EpochReport], None] = lambda report: None,
) -> Model:
    """Keeps the epoch that is best on dev. Given a checkpoint of the same run, it goes on from there."""
    target = _usable(device)
    feed = Feed(data, recipe, extra)
    check_sizes((recipe.network,), feed.vocabulary, feed.ontology)
    torch.manual_seed(recipe.seed)
    network = Network(recipe.network, feed.vocabulary, feed.ontology)
    if feed.lexicon:
        kin = feed.lexicon.meanings, feed.lexicon.kinds, feed.rare_words()
        network.embedding = KinEmbedding(network.embedding, feed.vocabulary, *kin)
    network.to(target)
    average, best = copy.deepcopy(network).eval(), copy.deepcopy(network).eval()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=recipe.weight_decay, fused=True)

    networks = {"current": network, "average": average, "best": best}
    standing = checkpoint.Standing(_fingerprint(feed))
    if checkpoint_path:
        standing = checkpoint.restore(checkpoint_path, standing.run, networks, optimiser)
    if recipe.generated and not standing.epochs_done:
        retries = Retries(PRIMER_BATCH_SIZE, recipe.retry_rate, f"{recipe.seed} primer")
        for index, examples in enumerate(feed.primer()):
            rate = recipe.learning_rate * one_cycle((index + 0.5) / recipe.primer)
            _update(network, optimiser, retries.mixed(examples), rate, retries)
    for epoch in watched(range(standing.epochs_done, recipe.epochs), "Training"):
        loss = run_epoch(network, average, optimiser, feed, epoch)
        if not math.isfinite(loss):
            raise InputError(f"training diverged in epoch {epoch + 1}; lower the learning rate")
        accuracy = None
        if feed.dev and epoch >= recipe.epochs // 2:
            accuracy = objective.joint_accuracy(average, feed.dev)
        is_best = not feed.dev or (accuracy is not None and accuracy >= standing.best_accuracy)
        if is_best:
            best.load_state_dict(average.state_dict())
            standing.best_epoch, standing.best_accuracy = epoch + 1, accuracy or 0.0
        standing.epochs_done = epoch + 1
        if checkpoint_path:
            checkpoint.save(checkpoint_path, standing, networks, optimiser)
        on_epoch(EpochReport(epoch + 1, loss, accuracy, is_best))

    if isinstance(best.embedding, KinEmbedding):
        best.embedding = best.embedding.folded()
    sources = [
        *recipe.sources,
        *["extra dialogs"] * bool(extra),
        *["generated turns"] * bool(recipe.generated),
    ]
    description = (
        f"{recipe.network.label}, trained on {', '.join(sources)} with seed {recipe.seed}; "
        f"epoch {standing.best_epoch} of {recipe.epochs}"
    )
    members = (best.cpu().requires_grad_(False),)
    info = ModelInfo(description, saw_dev=recipe.with_dev and isinstance(data, Corpus))
    return Model(name, members, feed.vocabulary, feed.ontology, recipe.cleaning, info)


def run_epoch(
    network: Network, average: Network, optimiser: torch.optim.Optimizer, feed: Feed, epoch: int
) -> float:
    recipe = feed.recipe
    torch.manual_seed(recipe.seed * 100_003 + epoch)
    weights, averages = list(network.parameters()), list(average.parameters())
    decay = max(0.0, 1 - 1 / (recipe.averaging * feed.batch_count)) if recipe.averaging else 0.0
    follow = get_ema_multi_avg_fn(decay)
    total, turns = 0.0, 0
    retries = Retries(recipe.generated, recipe.retry_rate, f"{recipe.seed} {epoch}")
    for index, examples in enumerate(map(retries.mixed, feed.epoch(epoch))):
        progress = (epoch + (index + 0.5) / feed.batch_count) / recipe.epochs
        total += _update(network, optimiser, examples, recipe.learning_rate * one_cycle(progress), retries)
        turns += sum(len(each.goals) for each in examples)
        follow(averages, weights, None)
    return total / turns


def _update(
    network: Network,
    optimiser: torch.optim.Optimizer,
    examples: Sequence[Example],
    rate: float,
    retries: Retries,
) -> float:
    """Gives the loss, summed over the turns."""
    logits = objective.logits_of(network, examples)
    loss = objective.loss(logits, examples, network.ontology)
    retries.note(examples, logits, network.ontology)
    descend(network, optimiser, loss / len(logits), rate)
    return loss.item()


def descend(network: Network, optimiser: torch.optim.Optimizer, loss: torch.Tensor, rate: float) -> None:
    optimiser.param_groups[0]["lr"] = rate
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(network.parameters(), _GRADIENT_NORM, foreach=True)
    optimiser.step()


def use_one_thread() -> None:
    """The matrices are small, so threads only get in each other's way; denormals are slow on many CPUs."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def one_cycle(progress: float) -> float:
    if progress < _WARM_UP:
        return progress / _WARM_UP
    return (1 + math.cos(math.pi * (progress - _WARM_UP) / (1 - _WARM_UP))) / 2


def _fingerprint(feed: Feed) -> str:
    digest = hashlib.sha256(msgspec.json.encode((feed.recipe, feed.ontology, feed.vocabulary.words)))
    for examples in feed.epoch(0):
        for example in examples:
            for array in (*example.codes, example.goals, example.requests):
                digest.update(array.tobytes())
    return digest.hexdigest()


def _usable(device: str) -> torch.device:
    try:
        target = torch.device(device)
        torch.zeros(1, device=target).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).splitlines()[0][:120]
        raise InputError(f"the device {quoted(device)} cannot be used: {reason}") from None
    return target
