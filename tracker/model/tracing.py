"""Turning a recorded forward pass into a trace. Steps and read-outs are built when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import torch
from torch import Tensor

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.model.activations import Activations
from tracker.model.network import Network, Run
from tracker.model.tokens import CleanTurn
from tracker.model.vocabulary import Vocabulary
from tracker.trace import (
    Layers,
    Part,
    Readout,
    StepTrace,
    Trace,
    TracedHypothesis,
    TurnTrace,
)

# Rerunning every prefix costs the square of a turn's length, so long turns are sampled.
MOST_RERUN_PREFIXES = 120
_MOST_RERUN_HYPOTHESES = 200_000


@dataclass(frozen=True, eq=False, repr=False)
class RecordedTrace(Trace):
    """A trace with the pass behind it, which an explanation can use instead of running its own."""

    cleaned: Sequence[CleanTurn] = field(repr=False)
    runs: Sequence[Run] = field(repr=False)


def turn_traces(
    dialog: Dialog,
    turns: Sequence[CleanTurn],
    cleaning: Cleaning,
    vocabulary: Vocabulary,
    networks: Sequence[Network],
    runs: Sequence[Run],
    outputs: Tensor,  # [member, turn, output]
    member: int,
) -> tuple[TurnTrace, ...]:
    name = networks[0].ontology.beliefs
    means = list(map(name, outputs.mean(0).tolist()))
    by_turn = outputs.transpose(0, 1).tolist()
    activations = Activations(networks[member], runs[member])
    return tuple(
        TurnTrace(
            means[index],
            tuple(map(name, by_turn[index])) if len(networks) > 1 else (means[index],),
            source.cnet,
            cleaning,
            partial(_steps, activations, vocabulary, index, turn),
            partial(_readout, networks, runs, index),
            partial(_layers, runs[member], index),
        )
        for index, (source, turn) in enumerate(zip(dialog.turns, turns, strict=True))
    )


def _steps(
    activations: Activations, vocabulary: Vocabulary, index: int, turn: CleanTurn
) -> tuple[StepTrace, ...]:
    heard = activations.run.heard
    first, end = heard.batch.step_borders[[heard.batch.turns.start[index], heard.batch.turns.end[index]]]
    weights = iter(heard.weights[first:end].tolist())
    return tuple(
        StepTrace(
            Part.SYSTEM if position < len(turn.system) else Part.USER,
            step.source,
            step.filled,
            tuple(
                TracedHypothesis(each.word, each.score, next(weights), each.arcs, each.word in vocabulary)
                for each in step.hypotheses
            ),
            passes,
        )
        for position, (step, passes) in enumerate(zip(turn.steps, activations.passes(index), strict=True))
    )


def _layers(run: Run, index: int) -> Layers:
    heard, batch = run.heard, run.heard.batch
    edges = batch.step_borders[batch.turns.start[index] : batch.turns.end[index] + 1]
    words = heard.x_rows[edges[0] : edges[-1]]
    embeddings, x = (
        tuple(np.split(each.numpy(force=True)[words], edges[1:-1] - edges[0]))
        for each in (heard.embedded, heard.x)
    )
    return Layers(
        embeddings, x, *(each[index].numpy(force=True) for each in (run.s, run.u, run.combined, run.logits))
    )


def _readout(networks: Sequence[Network], runs: Sequence[Run], index: int) -> tuple[Readout, ...]:
    batch = runs[0].heard.batch
    start, end = batch.turns.start[index], batch.turns.end[index]
    count = end - start
    if reruns := sum(network.config.bidirectional for network in networks):
        hypotheses = batch.step_borders[end] - batch.step_borders[start]
        count = min(count, MOST_RERUN_PREFIXES, max(2, _MOST_RERUN_HYPOTHESES // (reruns * hypotheses)))
    lengths = np.unique(np.linspace(end - start, 1, count).round().astype(np.int64))
    with torch.inference_mode():
        outputs = [
            network.probabilities(network.read_out(run, index, lengths))
            for network, run in zip(networks, runs, strict=True)
        ]
        rows = torch.stack(outputs).mean(0).tolist()
    name = networks[0].ontology.beliefs
    return tuple(Readout(length - 1, name(row)) for length, row in zip(lengths.tolist(), rows, strict=True))
