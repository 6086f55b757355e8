"""The challenge's tracker output file: writing it, and scoring it."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tracker.beliefs import NONE, Beliefs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.schedule import INFORMABLE
from tracker.corpora.scoring import Prediction, Scorer
from tracker.errors import InputError, quoted
from tracker.formats import Source

_ROUNDING = 1e-4

Probability = Annotated[float, Meta(ge=-_ROUNDING, le=1 + _ROUNDING)]


class JointGoal(Struct):
    slots: dict[str, str]
    score: Annotated[float, Meta(ge=0)]


class TrackedTurn(Struct, rename="kebab", omit_defaults=True):
    goal_labels: dict[str, dict[str, Annotated[float, Meta(ge=0)]]]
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
        scorer.add(call.dialog, map(_prediction, sessions[id]), call.schedule)
    return scorer


def _without_none(values: Mapping[str, float]) -> dict[str, float]:
    return {value: short for value, p in values.items() if value != NONE and (short := round(p, 8))}


def _prediction(turn: TrackedTurn) -> Prediction:
    goals = {
        slot: dict(zip((*values, NONE), _completed(list(values.values())), strict=True))
        for slot, stated in turn.goal_labels.items()
        for values in [{value: p for value, p in stated.items() if value != NONE}]
    }
    joint = None
    if isinstance(listed := turn.goal_labels_joint, list):
        named = [each for each in listed if each.slots]
        scores = _completed([each.score for each in named])
        joint = dict(
            zip((*(frozenset(each.slots.items()) for each in named), frozenset()), scores, strict=True)
        )
    return Prediction(Beliefs(goals, turn.requested_slots), joint)


def _completed(probabilities: list[float]) -> list[float]:
    """With the remaining mass added last. Like the official scorer, it scales down a sum above 1."""
    total = sum(probabilities)
    return [*(p / max(total, 1.0) for p in probabilities), max(0.0, 1 - total)]
