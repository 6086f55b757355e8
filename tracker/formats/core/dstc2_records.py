"""DSTC2's log.json and label.json, and the dialogs that they describe."""

import math
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.dialog import EPSILON, Act, Cnet, Dialog, Turn
from tracker.errors import InputError, at

# Steps sum to as much as 1.6, but no single log score is far above zero.
_HIGHEST_LOG_SCORE = 1.0
_SPELLING = {"!null": EPSILON}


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


class Heard(Struct, rename="kebab"):
    """Only the batch recogniser has a cnet, and only the live one had its sentences parsed."""

    cnet: list[StepRecord] | None = None
    asr_hyps: list[AsrHypothesis] = []
    slu_hyps: list[SluHypothesis] = []


class Input(Struct):
    batch: Heard | None = None
    live: Heard | None = None


class Output(Struct, rename="kebab"):
    dialog_acts: list[ActRecord] = []
    transcript: str = ""


class LogTurn(Struct):
    output: Output
    input: Input


class Log(Struct, rename="kebab"):
    session_id: str
    turns: list[LogTurn]


class Semantics(Struct):
    json: list[ActRecord] = []


class LabelTurn(Struct, rename="kebab"):
    transcription: str
    goal_labels: dict[str, str]
    requested_slots: list[str]
    semantics: Semantics | None = None

    @property
    def meaning(self) -> tuple[Act, ...]:
        return tuple(map(_act, self.semantics.json)) if self.semantics else ()

    def added_to(self, turn: Turn) -> Turn:
        goals, requests = tuple(self.goal_labels.items()), tuple(self.requested_slots)
        return replace(turn, transcript=self.transcription, goals=goals, requests=requests)


class Label(Struct, rename="kebab"):
    session_id: str
    turns: list[LabelTurn]


def dialog_from_log(log: Log, from_list: Callable[[list[AsrHypothesis]], Cnet] | None = None) -> Dialog:
    """`from_list` makes the cnet of a turn that has only an n-best list."""
    turns, source = [], "DSTC2, the batch recogniser's cnets"
    for number, turn in enumerate(log.turns, 1):
        batch, live = turn.input.batch, turn.input.live
        with at(f"turn {number}"):
            if batch and batch.cnet is not None:
                cnet = _cnet(batch.cnet)
            elif from_list and (heard := live or batch):
                cnet, source = from_list(heard.asr_hyps), "DSTC, n-best lists, aligned"
            else:
                raise InputError("its input has no cnet")
        turns.append(Turn(cnet, tuple(map(_act, turn.output.dialog_acts)), turn.output.transcript))
    return Dialog(log.session_id, tuple(turns), source)


def with_labels(dialog: Dialog, label: Label) -> Dialog:
    if len(label.turns) != len(dialog.turns):
        raise InputError(f"the labels have {len(label.turns)} turns, but the dialog has {len(dialog.turns)}")
    return replace(dialog, turns=tuple(map(LabelTurn.added_to, label.turns, dialog.turns)))


def _act(record: ActRecord) -> Act:
    slots = ((str(value), None) if slot == "slot" else (slot, str(value)) for slot, value in record.slots)
    return Act(record.act.strip(), tuple(slots))


def _cnet(steps: list[StepRecord]) -> Cnet:
    for number, step in enumerate(steps, 1):
        if (highest := max((arc.score for arc in step.arcs), default=0.0)) > _HIGHEST_LOG_SCORE:
            raise InputError(f"step {number}: {highest} is not the natural log of a probability")
    scores = ([(_SPELLING.get(it.word, it.word), math.exp(it.score)) for it in step.arcs] for step in steps)
    times = [None if step.start is None or step.end is None else (step.start, step.end) for step in steps]
    return Cnet.from_scores(scores, times)
