"""The logs of the Dialog State Tracking Challenges: a DSTC2 call's log.json, and DSTC10's logs.json."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import UNSTATED_ACTS, Format, Job, Source
from tracker.formats.core.dstc2_records import AsrHypothesis, Log, dialog_from_log
from tracker.formats.core.json_values import Number, folded, messages, record
from tracker.formats.core.sentences import Sentence, sentences_to_cnet

_DSTC10_KEYS = {"speaker", "text", "nbest", "nbest.hyp", "nbest.score"}


class _Rival(Struct):
    hyp: str
    score: Number


class _Turn(Struct):
    """In DSTC10's second track, the user's turns have n-best lists."""

    speaker: str
    text: str
    nbest: list[_Rival] = []


def _is_dstc2(source: Source) -> bool:
    return not source.json_keys.isdisjoint({"turns.input", "turns.output", "turns.goallabels"})


def _read_dstc2(job: Job) -> Iterator[Dialog]:
    if "turns.goallabels" in job.source.json_keys:
        raise InputError("a label.json has no cnets; it goes with the call's log.json", "reference")

    def from_list(rivals: list[AsrHypothesis]) -> Cnet:
        job.assume("Turns with no batch cnet get one from their n-best list.")
        domain = ScoreDomain.PROBABILITY if all(0 <= each.score <= 1 for each in rivals) else ScoreDomain.LN
        return sentences_to_cnet([Sentence.of(each.asr_hyp, each.score) for each in rivals], domain, job)

    return (dialog_from_log(log, from_list) for log in messages(job.source.json, Log, str.lower))


def _is_dstc10(source: Source) -> bool:
    has_keys = {"speaker", "text"} <= source.json_keys <= _DSTC10_KEYS
    return has_keys and bool(re.search(r'(?i):\s*+"\s*+[us]\s*+"', source.text))


def _read_dstc10(job: Job) -> Iterator[Dialog]:
    """A value is a conversation, or a list of them."""
    values = record(folded(job.source.json), list[list[_Turn | list[_Turn]]])
    logs = [log for it in values for log in (it if all(isinstance(each, list) for each in it) else [it])]
    for count, log in enumerate(logs, 1):
        turns, prompt = [], ""
        for number, turn in enumerate(record(log, list[_Turn]), 1):
            with at(f"dialog {count}, turn {number}"):
                if (speaker := turn.speaker.strip().upper()) not in ("U", "S"):
                    raise InputError(f"the speaker is {quoted(turn.speaker)}, not U or S")
                if speaker == "U":
                    rivals = [Sentence.of(each.hyp, each.score) for each in turn.nbest]
                    cnet = sentences_to_cnet(rivals or [Sentence.of(turn.text)], ScoreDomain.LN, job)
                    turns.append(Turn(cnet, UNSTATED_ACTS, prompt))
                prompt = "" if speaker == "U" else f"{prompt} {turn.text}".strip()
        yield Dialog(job.name(count, len(logs)), tuple(turns), DSTC10.title)


DSTC10 = Format("dstc10", "DSTC10 logs", _is_dstc10, _read_dstc10)
DSTC2 = Format("dstc2", "DSTC2 log", _is_dstc2, _read_dstc2)
