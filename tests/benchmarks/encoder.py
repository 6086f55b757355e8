"""The encoder beside a plain padded one and beside torch.nn.GRU: python -m tests.benchmarks.encoder"""

import copy
import time

import numpy as np
import torch
from msgspec.structs import replace
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from tests.benchmarks.timing import median_dialog, medians
from tracker import load_model
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.dialog.cleaning import Cleaning
from tracker.model.batch import Batch
from tracker.model.network import Network
from tracker.training import objective
from tracker.training.feed import Feed
from tracker.training.loop import use_one_thread
from tracker.training.recipe import Recipe


def classified(network, states, examples):
    """From [step, dialog, unit], with the zero state first."""
    ends = [np.cumsum(each.codes.part_sizes) for each in examples]
    dialogs = np.repeat(np.arange(len(ends)), [len(each) for each in ends])
    parts = states[np.concatenate(ends), dialogs].reshape(-1, 2 * states.shape[-1])
    return network.classify(network.combine(network.state_dropout(parts)))


def padded_logits(network, examples):
    """The same equations and weights on a [step, dialog, hypothesis] block, as one would first write them."""
    steps = max(len(each.codes.step_sizes) for each in examples)
    width = max(each.codes.step_sizes.max() for each in examples)
    words = np.zeros((steps, len(examples), width), np.int64)
    scores = np.zeros((steps, len(examples), width, 1), np.float32)
    for column, (codes, _, _) in enumerate(examples):
        rows, places = np.nonzero(np.arange(width) < codes.step_sizes[:, None])
        words[rows, column, places], scores[rows, column, places, 0] = codes.words, codes.scores
    cell, size = network.forward_cell, network.config.state
    states = [torch.zeros(len(examples), size)]
    x = network.word_dropout(network.dense(network.embedding(torch.from_numpy(words))).relu())
    for gate_terms, candidate_terms, weights in zip(
        *cell.input_terms(x), torch.from_numpy(scores), strict=True
    ):
        h = states[-1][:, None]
        z, r = torch.sigmoid(gate_terms + h @ cell.state_to_gates).chunk(2, -1)
        candidate = torch.tanh(candidate_terms + (r * h) @ cell.state_to_candidate)
        states.append((weights * (z * h + (1 - z) * candidate)).sum(1))
    return classified(network, torch.stack(states), examples)


def torch_gru_logits(network, examples):
    words = pad_sequence([torch.from_numpy(each.codes.words) for each in examples])
    states, _ = network.gru(network.word_dropout(network.dense(network.embedding(words)).relu()))
    return classified(network, nn.functional.pad(states, (0, 0, 0, 0, 1, 0)), examples)


def epoch_seconds(network, logits_of, feed):
    optimiser = torch.optim.AdamW(network.train().parameters(), fused=True)
    started = time.perf_counter()
    for examples in feed.epoch(0):
        loss = objective.loss(logits_of(network, examples), examples, feed.ontology)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return time.perf_counter() - started


def training(corpus):
    recipe = Recipe(sources=(Input.TRANSCRIPT, Input.CNET))
    cnets, paths = Feed(corpus, recipe), Feed(corpus, replace(recipe, cleaning=Cleaning(best_path_only=True)))
    network = Network(recipe.network, cnets.vocabulary, cnets.ontology).eval()
    examples = next(each for each in cnets.epoch(0) if Batch([e.codes for e in each]).step_sizes.max() > 1)
    torch.testing.assert_close(padded_logits(network, examples), objective.logits_of(network, examples))

    with_gru = copy.deepcopy(network)
    with_gru.gru = nn.GRU(recipe.network.dense, recipe.network.state)
    ours = epoch_seconds(copy.deepcopy(network), objective.logits_of, cnets)
    padded = epoch_seconds(copy.deepcopy(network), padded_logits, cnets)
    ours_on_paths = epoch_seconds(network, objective.logits_of, paths)
    theirs_on_paths = epoch_seconds(with_gru, torch_gru_logits, paths)
    print(f"epoch on cnets: ragged {ours:.1f} s, padded {padded:.1f} s: {padded / ours:.1f} times as fast")
    print(
        f"epoch on 1-best paths: ragged {ours_on_paths:.1f} s, torch.nn.GRU {theirs_on_paths:.1f} s: "
        f"{ours_on_paths / theirs_on_paths:.2f} times as long"
    )


def tracking(corpus):
    model = load_model("cnet-gru")
    dialog, steps = median_dialog(model, corpus.dialogs("dev"))
    config = model.members[0].config
    gru, x = nn.GRU(config.dense, config.state), torch.randn(steps, 1, config.dense)
    jobs = {"track": lambda: model.track(dialog), "gru": torch.inference_mode()(lambda: gru(x))}
    times = medians(jobs, 200)
    print(
        f"median dialog, {steps} steps: track, with cleaning, {times['track'] * 1000:.1f} ms, torch.nn.GRU "
        f"alone {times['gru'] * 1000:.1f} ms: {times['track'] / times['gru']:.1f} times as long"
    )


if __name__ == "__main__":
    use_one_thread()
    dstc2 = Corpus()
    tracking(dstc2)
    training(dstc2)
