"""WOZ 2.0's layout, which the Neural Belief Tracker and GLAD also use for DSTC2's n-best lists."""

from collections.abc import Iterator

from msgspec import Struct

from tracker import limits
from tracker.dialog import WELCOME, Act, Cnet, Dialog, Turn
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Job, Source
from tracker.formats.core.json_values import Number, messages
from tracker.formats.core.sentences import Sentence, sentences_to_cnet

_DSTC2_SPELLING = {
    "price range": "pricerange",
    "address": "addr",
    "center": "centre",
    "steak house": "steakhouse",
}


class _Belief(Struct):
    act: str
    slots: list[tuple[str, str]]


class _Turn(Struct):
    transcript: str | None = None
    asr: list[tuple[str, Number]] = []
    systemtranscript: str = ""
    systemacts: list[str | tuple[str, str]] = []
    beliefstate: list[_Belief] | None = None


class _Dialogue(Struct):
    dialogue: list[_Turn]
    dialogueidx: int | str | None = None


def recognises(source: Source) -> bool:
    return not source.json_keys.isdisjoint({"dialogue.asr", "dialogue.beliefstate", "dialogue.systemacts"})


def read(job: Job) -> Iterator[Dialog]:
    for position, record in enumerate(messages(job.source.json, _Dialogue)):
        id = str(position if record.dialogueidx is None else record.dialogueidx)
        limits.TURNS.check(len(record.dialogue))
        turns = []
        for number, turn in enumerate(record.dialogue, 1):
            with at(f"dialog {id}, turn {number}"):
                acts = tuple(map(_act, turn.systemacts)) or (WELCOME if number == 1 else ())
                cnet = _cnet(turn, job)
                turns.append(Turn(cnet, acts, turn.systemtranscript, turn.transcript, *_labels(turn)))
        yield Dialog(id, tuple(turns))


def _cnet(turn: _Turn, job: Job) -> Cnet:
    if not turn.asr and turn.transcript is None:
        raise InputError("there is neither an asr list nor a transcript")
    heard = turn.asr or [(turn.transcript or "", Number(1))]
    sentences = [Sentence.of(text, score) for text, score in heard]
    if len(sentences) == 1:
        return Cnet.from_text(heard[0][0])
    return sentences_to_cnet(sentences, ScoreDomain.PROBABILITY, job)


def _act(act: str | tuple[str, str]) -> Act:
    if isinstance(act, str):
        return Act("request", ((_name(act), None),))
    return Act("expl-conf", ((_name(act[0]), _name(act[1])),))


def _labels(turn: _Turn) -> tuple[tuple[tuple[str, str], ...] | None, tuple[str, ...] | None]:
    if turn.beliefstate is None:
        return None, None
    entries = [(_name(each.act), *map(_name, pair)) for each in turn.beliefstate for pair in each.slots]
    for act in sorted({act for act, _, _ in entries} - {"inform", "request"}):
        raise InputError(f"a belief's act is {quoted(act)}, not inform or request")
    goals = {slot: value for act, slot, value in entries if act == "inform"}
    requests = dict.fromkeys(value for act, _, value in entries if act == "request")
    return tuple(sorted(goals.items())), tuple(requests)


def _name(text: str) -> str:
    name = text.strip().lower()
    return _DSTC2_SPELLING.get(name, name)


FORMAT = Format("woz", "WOZ or NBT dialogs", recognises, read)
