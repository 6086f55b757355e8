"""ESPnet's decoded data.json: an n-best list for each utterance, with natural-log scores."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from tracker.dialog.scores import ScoreDomain
from tracker.errors import at, quoted
from tracker.formats.core import Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.json_values import Number, fold, folded, members_of, record
from tracker.formats.core.sentences import Sentence, sentences_to_cnet

_BETWEEN_WORDS = re.compile(r"<(?:sos/eos|sos|eos|space)>|▁")


class _Output(Struct, rename=fold):
    """`text` is what was really said."""

    rec_text: str
    score: Number | None = None
    text: str | None = None


class _Entry(Struct):
    output: list[_Output]


def recognises(source: Source) -> bool:
    return "utts" in source.json_keys


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    for value in source.json:
        # The ids are keys, and keep their spelling.
        members = members_of(record(value, dict[str, Any]))
        for id, entry in record(members.get("utts", {}), dict[str, Any]).items():
            with at(f"utterance {quoted(id)}"):
                outputs = record(folded(entry), _Entry).output
                sentences = [
                    Sentence.of(_BETWEEN_WORDS.sub(" ", each.rec_text), each.score) for each in outputs
                ]
                cnet = sentences_to_cnet(sentences, ScoreDomain.LN, options, notes)
            yield Utterance(id, cnet, transcript=outputs[0].text if outputs else None)


FORMAT = Format("espnet", "ESPnet results", recognises, read)
