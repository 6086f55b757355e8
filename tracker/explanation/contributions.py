"""A logit as a bias plus one exact term for each hypothesis heard so far.

A step's pooling weights sum to 1, so h_t − h_{t−1} = Σ_i w_i (h_i − h_{t−1}), and the logits are linear in
the states at the ends of the turn's two parts.
"""

import numpy as np
from numpy.typing import NDArray

from tracker.model.batch import blocks
from tracker.model.encoder import Sweep
from tracker.model.matching import EVIDENCE_KINDS
from tracker.model.network import Network, Run
from tracker.progress import watched
from tracker.trace import Direction, Floats, Lens

Doubles = NDArray[np.float64]

# The states of this many hypotheses are made at once, which keeps them in the processor's cache.
_BLOCK_HYPOTHESES = 1024


def bias(network: Network, columns: slice, mixture: Floats) -> float:
    return float(mixture @ network.lenses[Direction.FORWARD].bias[columns])


def contributions(network: Network, run: Run, turn: int, columns: slice, mixture: Floats) -> Doubles:
    """For a run of one dialog: each hypothesis's term in `mixture` of a turn's logits."""
    batch = run.heard.batch
    _, start, middle, end = (each[turn] for each in batch.turns)
    in_user_part = batch.steps[: batch.step_borders[end]] >= middle

    s, u = _through(network.lenses[Direction.FORWARD], run.forward, range(end), columns, mixture)
    terms: Doubles = (u + s * ~in_user_part).astype(np.float64)
    if run.backward is not None:
        # Going backwards, u is the state after the user's part, and s the state after the whole turn.
        now = batch.hypotheses_of(range(start, end))
        s, u = _through(network.lenses[Direction.BACKWARD], run.backward, range(start, end), columns, mixture)
        terms[now] += s + u * in_user_part[now]
    return terms * run.heard.weights[: len(terms)] + _match_terms(network, run, turn, columns, mixture)


def _through(lens: Lens, sweep: Sweep, steps: range, columns: slice, mixture: Floats) -> Floats:
    """[s and u, hypothesis]: what its move of the state does to the mixture, through each."""
    batch, effects = sweep.heard.batch, []
    ways = np.stack((mixture @ lens.through_s[columns], mixture @ lens.through_u[columns]))
    sizes = batch.step_sizes[steps.start : steps.stop]
    for block in watched(blocks(sizes, _BLOCK_HYPOTHESES, steps.start), "Adding up contributions"):
        previous = sweep.entering(block)[-1].numpy()[batch.steps[batch.hypotheses_of(block)] - block.start]
        effects.append(ways @ (sweep.activations(block)[-1].numpy() - previous).T)
    return np.concatenate(effects, axis=1)


def _match_terms(network: Network, run: Run, turn: int, columns: slice, mixture: Floats) -> Doubles:
    """A word's evidence, times the gain of its turn and the keep gates of the turns since."""
    batch = run.heard.batch
    count = batch.step_borders[batch.turns.end[turn]]
    terms = np.zeros(count)
    if network.match is None or run.match_gates is None or columns.stop > network.ontology.value_count:
        return terms
    keep, gains = (each[..., columns.start].numpy() for each in run.match_gates)
    kept = np.append(np.cumprod(keep[turn:0:-1])[::-1], 1.0)
    steps, weights = batch.steps[:count], run.heard.weights[:count]
    turns = np.searchsorted(batch.turns.end, steps, side="right")
    from_user = steps >= batch.turns.middle[turns]
    for kind, (is_users, power) in enumerate(EVIDENCE_KINDS):
        terms += (from_user == is_users) * gains[turns, kind] * weights**power
    terms *= (network.match.spelling[:, columns] @ mixture)[batch.words[:count]] * kept[turns]
    return terms
