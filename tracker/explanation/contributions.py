"""A logit as a bias plus one exact term for each hypothesis heard so far.

A step's pooling weights sum to 1, so h_t − h_{t−1} = Σ_i w_i (h_i − h_{t−1}), and the logits are linear in
the states at the ends of the turn's two parts.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tracker.model.matching import EVIDENCE_KINDS
from tracker.model.network import Network
from tracker.model.tracing import Recording
from tracker.progress import watched
from tracker.trace import Direction, Floats

Doubles = NDArray[np.float64]


def bias(network: Network, columns: slice, mixture: Floats) -> float:
    return float(mixture @ network.lenses[Direction.FORWARD].bias[columns])


def contributions(recording: Recording, last: int, columns: slice, mixture: Floats) -> Iterator[float]:
    """Each hypothesis's term in `mixture` of the logits after the turn `last`."""
    plain = recording.shown
    ways = {
        direction: (mixture @ lens.through_s[columns], mixture @ lens.through_u[columns])
        for direction, lens in plain.network.lenses.items()
    }
    matching = _matching(recording, last, columns, mixture)
    for turn in watched(range(last + 1), "Adding up contributions"):
        done = recording.turns[turn]
        states = {direction: course.pooled[-1].numpy() for direction, course in done.courses.items()}
        for step in watched(done.steps, "Adding up contributions"):
            from_user, weights = step.position >= done.middle, np.array(plain.changes.weights(step))
            terms = np.zeros(len(weights))
            for direction, (s, u) in ways.items():
                # Going backwards, u is the state after the user's part, and s the state after the whole turn.
                if back := direction is Direction.BACKWARD:
                    if turn < last:
                        continue
                    way = s + u if from_user else s
                else:
                    way = u if from_user and turn == last else s + u
                moves = (
                    recording.computed(turn, direction, step.position)[-1]
                    - states[direction][step.position + back]
                )
                terms += weights * (moves @ way)
            if matching is not None:
                gains, spelling = matching
                kinds = zip(gains[turn], EVIDENCE_KINDS, strict=True)
                evidence = sum(gain * weights**power for gain, (users, power) in kinds if users == from_user)
                terms += spelling[plain.ids([step])] * evidence
            yield from terms.tolist()


def _matching(
    recording: Recording, last: int, columns: slice, mixture: Floats
) -> tuple[Doubles, Floats] | None:
    """[turn, kind]: a turn's gains, times the keep gates of the turns since. And [word]: how it spells."""
    network = recording.shown.network
    if network.match is None or columns.stop > network.ontology.value_count:
        return None
    gates = [network.match.gates_for(done.c) for done in recording.turns[: last + 1]]
    keep = np.array([each.keep[0, columns.start].item() for each in gates])
    gains = np.array([each.gains[0, :, columns.start].tolist() for each in gates])
    kept = np.append(np.cumprod(keep[:0:-1])[::-1], 1.0)
    return gains * kept[:, None], network.match.spelling[:, columns] @ mixture
