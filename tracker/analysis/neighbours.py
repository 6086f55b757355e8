"""Steps like this one: those of a collection that moved the pooled state in the most similar way."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tracker.analysis.collection import Collection
from tracker.dialog.cleaning import Cleaning
from tracker.model.batch import Batch, Codes, Ints, in_groups
from tracker.model.model import HYPOTHESES_A_BATCH, Model
from tracker.model.network import Run
from tracker.model.tokens import hypothesis_count
from tracker.trace import Direction, Floats, StepTrace

# 100 MB at half precision. With 128 units that is 390,000 steps, over twice DSTC2's largest split.
MOST_VALUES = 50_000_000
_ROWS_AT_ONCE = 8192


class Neighbour(NamedTuple):
    """The step `position` of a turn's trace. `distance` is Euclidean, between the two changes of state."""

    dialog: int
    turn: int
    position: int
    distance: float


@dataclass(frozen=True, eq=False)
class StepIndex:
    """`dialogs` is how many of the collection's dialogs it covers: the first ones, if it is too large."""

    dialogs: int
    places: Ints  # [step, (dialog, turn, position)]
    changes: tuple[Tensor, ...]  # [step, unit], in pieces

    def nearest(self, change: Floats, count: int = 10) -> list[Neighbour]:
        if not self.changes:
            return []
        wanted = torch.tensor(change)
        distances = torch.cat([(piece.float() - wanted).norm(dim=1) for piece in self.changes])
        least, rows = distances.topk(min(count, len(distances)), largest=False)
        found = zip(self.places[rows.numpy()].tolist(), least.tolist(), strict=True)
        return [Neighbour(dialog, turn, position, distance) for (dialog, turn, position), distance in found]


def state_change(step: StepTrace, direction: Direction = Direction.FORWARD) -> Floats:
    traced = step.going(direction)
    return traced.pooled_state - traced.previous_state


@torch.inference_mode()
def index_steps(
    model: Model,
    collection: Collection,
    *,
    cleaning: Cleaning | None = None,
    member: int = 0,
    direction: Direction = Direction.FORWARD,
) -> StepIndex:
    network, used = model.member(member), model.cleaning_for(None, cleaning)
    cleaned = (model.clean(each, used) for each in collection.stream())
    places, changes = [np.empty((0, 3), np.int64)], list[Tensor]()
    dialogs = values = 0
    for group in in_groups(cleaned, hypothesis_count, HYPOTHESES_A_BATCH):
        if values >= MOST_VALUES:
            break
        batch = Batch([Codes.of(each, model.vocabulary) for each in group])
        if len(batch.words):
            turns = np.repeat(np.arange(len(batch.turns.end)), batch.turns.end - batch.turns.start)
            owners, positions = batch.turns.dialog[turns], np.arange(len(turns)) - batch.turns.start[turns]
            places.append(np.stack((dialogs + owners, turns - batch.first_turns[owners], positions), 1))
            if model.interventions:
                courses = (
                    done.courses[direction] for each in group for done in model.passes[member].dialog(each)
                )
                moves = torch.cat([each.pooled[-1].diff(dim=0) for each in courses])
                moves = moves if direction is Direction.FORWARD else -moves
            else:
                moves = _moves(network(batch), batch, turns, direction)
            changes += moves.half().split(_ROWS_AT_ONCE)
            values += len(turns) * network.config.state
        dialogs += len(group)
    return StepIndex(dialogs, np.concatenate(places), tuple(changes))


def _moves(run: Run, batch: Batch, turns: Ints, direction: Direction) -> Tensor:
    """`turns` has each step's turn."""
    steps = np.arange(len(turns))
    if direction is Direction.BACKWARD and run.backward is not None:
        sweep, sequences, done = run.backward, turns, batch.turns.end[turns] - 1 - steps
    else:
        sweep, sequences = run.forward, batch.turns.dialog[turns]
        done = steps - batch.first_steps[sequences]
    return sweep.state_after(sequences, done + 1) - sweep.state_after(sequences, done)
