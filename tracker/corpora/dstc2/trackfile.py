"""The challenge's tracker output file: writing it, and scoring it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tracker.beliefs import NONE, Beliefs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.schedule import INFORMABLE
from tracker.corpora.scoring import Prediction, Scorer, Value
from tracker.errors import InputError, quoted
from tracker.formats import Source

_ROUNDING = 1e-4

Probability = Annotated[float, Meta(ge=-_ROUNDING, le=1 + _ROUNDING)]


class JointGoal(Struct):
    slots: dict[str, str]
    score: Annotated[float, Meta(ge=-_ROUNDING)]


class TrackedTurn(Struct, rename="kebab", omit_defaults=True):
    goal_labels: dict[str, dict[str, Annotated[float, Meta(ge=-_ROUNDING)]]]
    requested_slots: dict[str, Probability]
    method_label: dict[str, float] = {}
    goal_labels_joint: list[JointGoal] | str = "independent"


class Session(Struct, rename="kebab"):
    session_id: str
    turns: list[TrackedTurn]

    @classmethod
    def of(cls, id: str, beliefs: Sequence[Beliefs]) -> "Session":
        """`none` is left out and gets the remaining mass. The method is not tracked, so it stays none."""
        turns = [
            TrackedTurn(
                {slot: _without_none(values) for slot, values in each.goals.items()},
                dict(each.requests),
                {"none": 1.0},
            )
            for each in beliefs
        ]
        return cls(id, turns)


class TrackFile(Struct, rename="kebab"):
    dataset: str
    sessions: list[Session]
    wall_time: float = 0.0

    @property
    def split(self) -> str:
        return self.dataset.removeprefix("dstc2_")


def read_trackfile(source: Source) -> TrackFile:
    try:
        return msgspec.json.decode(source.text, type=TrackFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not a DSTC2 tracker output file: {error}") from None


def score_trackfile(tracked: TrackFile, corpus: Corpus) -> Scorer:
    sessions = {session.session_id: session.turns for session in tracked.sessions}
    ids = corpus.ids(tracked.split)
    if len(sessions) < len(tracked.sessions):
        raise InputError("a session id occurs twice")
    if strangers := sessions.keys() - set(ids):
        raise InputError(f"session {quoted(min(strangers))} is not in {tracked.dataset}")
    scorer = Scorer(INFORMABLE)
    for call in corpus.calls(tracked.split):
        id, expected = call.dialog.id, len(call.dialog.turns)
        if id not in sessions:
            raise InputError(f"session {id} of {tracked.dataset} is missing")
        if len(sessions[id]) != expected:
            raise InputError(f"session {id} has {len(sessions[id])} turns, but the call has {expected}")
        scorer.add(call.dialog, map(prediction_of, sessions[id]), call.schedule)
    return scorer


def _without_none(values: Mapping[str, float]) -> dict[str, float]:
    return {value: short for value, p in values.items() if value != NONE and (short := round(p, 8))}


def prediction_of(turn: TrackedTurn) -> Prediction:
    """As in the official scorer, only the remaining mass means "no goal". A stated `none` is a value."""
    goals = {
        slot: dict(
            _completed([(f'"{value}"' if value == NONE else value, p) for value, p in stated.items()], NONE)
        )
        for slot, stated in turn.goal_labels.items()
    }
    joint = None
    if isinstance(listed := turn.goal_labels_joint, list):
        stated: list[tuple[frozenset[tuple[str, str]] | None, float]] = [
            (frozenset(each.slots.items()), each.score) for each in listed
        ]
        joint = _completed(stated, None)
    return Prediction(Beliefs(goals, turn.requested_slots), joint)


def _completed(stated: list[tuple[Value, float]], rest: Value) -> list[tuple[Value, float]]:
    """With the remaining mass added last. Like the official scorer, it scales down a sum above 1."""
    stated = [(value, max(p, 0.0)) for value, p in stated]
    total = sum(p for _, p in stated)
    return [*((value, p / max(total, 1.0)) for value, p in stated), (rest, max(0.0, 1 - total))]
