"""DSTC2's log.json and label.json, and the dialogs that they describe."""

import math

from msgspec import Struct
from msgspec.structs import replace

from tracker.dialog import EPSILON, Act, Cnet, Dialog, Turn
from tracker.errors import InputError

# Steps sum to as much as 1.6, but no single log score is far above zero.
_HIGHEST_LOG_SCORE = 1.0


class ActRecord(Struct):
    act: str
    slots: list[tuple[str, str | int | float]] = []


class Arc(Struct, gc=False):
    word: str
    score: float


class StepRecord(Struct):
    arcs: list[Arc]
    start: float | None = None
    end: float | None = None


class AsrHypothesis(Struct, rename="kebab"):
    asr_hyp: str
    score: float


class SluHypothesis(Struct, rename="kebab"):
    slu_hyp: list[ActRecord]


class Batch(Struct, rename="kebab"):
    cnet: list[StepRecord]
    asr_hyps: list[AsrHypothesis] = []


class Live(Struct, rename="kebab"):
    asr_hyps: list[AsrHypothesis] = []
    slu_hyps: list[SluHypothesis] = []


class Input(Struct):
    batch: Batch
    live: Live | None = None


class Output(Struct, rename="kebab"):
    dialog_acts: list[ActRecord] = []
    transcript: str = ""


class LogTurn(Struct):
    output: Output
    input: Input


class Log(Struct, rename="kebab"):
    session_id: str
    turns: list[LogTurn]


class LabelTurn(Struct, rename="kebab"):
    transcription: str
    goal_labels: dict[str, str]
    requested_slots: list[str]


class Label(Struct, rename="kebab"):
    session_id: str
    turns: list[LabelTurn]


def dialog_from_log(log: Log) -> Dialog:
    turns = []
    for number, turn in enumerate(log.turns, 1):
        try:
            cnet = _cnet(turn.input.batch.cnet)
        except InputError as error:
            raise error.at(f"turn {number}") from None
        turns.append(Turn(cnet, tuple(map(_act, turn.output.dialog_acts)), turn.output.transcript))
    return Dialog(log.session_id, tuple(turns), "DSTC2, the batch recogniser's cnets")


def with_labels(dialog: Dialog, label: Label) -> Dialog:
    if len(label.turns) != len(dialog.turns):
        raise InputError(f"the labels have {len(label.turns)} turns, but the dialog has {len(dialog.turns)}")
    turns = tuple(
        replace(
            turn,
            transcript=gold.transcription,
            goals=tuple(gold.goal_labels.items()),
            requests=tuple(gold.requested_slots),
        )
        for turn, gold in zip(dialog.turns, label.turns, strict=True)
    )
    return replace(dialog, turns=turns)


def _act(record: ActRecord) -> Act:
    slots = ((str(value), None) if slot == "slot" else (slot, str(value)) for slot, value in record.slots)
    return Act(record.act.strip(), tuple(slots))


def _cnet(steps: list[StepRecord]) -> Cnet:
    for number, step in enumerate(steps, 1):
        if (highest := max((arc.score for arc in step.arcs), default=0.0)) > _HIGHEST_LOG_SCORE:
            raise InputError(f"step {number}: {highest} is not the natural log of a probability")
    return Cnet.from_scores(
        (
            [(EPSILON if arc.word == "!null" else arc.word, math.exp(arc.score)) for arc in step.arcs]
            for step in steps
        ),
        [None if step.start is None or step.end is None else (step.start, step.end) for step in steps],
    )
