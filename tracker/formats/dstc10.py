"""The logs.json of DSTC10's second track: conversations, with an n-best list for each turn of the user."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Dialog, Turn
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import UNSTATED_ACTS, Format, Notes, ReadOptions, Source
from tracker.formats.core.json_values import Number, folded, record
from tracker.formats.core.sentences import Sentence, sentences_to_cnet


class _Rival(Struct):
    hyp: str
    score: Number


class _Turn(Struct):
    speaker: str
    text: str
    nbest: list[_Rival] = []


def _recognises(source: Source) -> bool:
    has_keys = (
        {"speaker", "text"} <= source.json_keys <= {"speaker", "text", "nbest", "nbest.hyp", "nbest.score"}
    )
    return has_keys and bool(re.search(r'(?i):\s*+"\s*+[us]\s*+"', source.text))


def _read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Dialog]:
    values = record(folded(source.json), list[list[_Turn | list[_Turn]]])
    logs = [
        log
        for value in values
        for log in (value if all(isinstance(each, list) for each in value) else [value])
    ]
    for count, log in enumerate(logs, 1):
        turns, prompt = [], ""
        for number, turn in enumerate(record(log, list[_Turn]), 1):
            with at(f"dialog {count}, turn {number}"):
                if (speaker := turn.speaker.strip().upper()) not in ("U", "S"):
                    raise InputError(f"the speaker is {quoted(turn.speaker)}, not U or S")
                if speaker == "U":
                    rivals = [Sentence.of(each.hyp, each.score) for each in turn.nbest] or [
                        Sentence.of(turn.text)
                    ]
                    turns.append(
                        Turn(sentences_to_cnet(rivals, ScoreDomain.LN, options, notes), UNSTATED_ACTS, prompt)
                    )
                prompt = "" if speaker == "U" else f"{prompt} {turn.text}".strip()
        yield Dialog(f"{source.stem}-{count}" if len(logs) > 1 else source.stem, tuple(turns), FORMAT.title)


FORMAT = Format("dstc10", "DSTC10 logs", _recognises, _read)
