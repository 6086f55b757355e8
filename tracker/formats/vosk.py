"""Vosk's results, one or a log of them: an n-best list, or one sentence with word confidences."""

from collections.abc import Iterator

from tracker.formats.core import Source
from tracker.formats.core.json_values import Number
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence
from tracker.formats.core.services import Label, Record, SpokenWord, service


class _Result(Record):
    """A message, or one of its alternatives."""

    text: str = ""
    partial: str | None = None
    confidence: Number | None = None
    result: list[SpokenWord] = []
    alternatives: "list[_Result]" = []
    speaker: Label = None

    def sentence(self) -> Sentence:
        words = [word.detail() for word in self.result]
        return Sentence.of(self.text or self.partial or "", self.confidence, words)


def _recognises(source: Source) -> bool:
    keys = source.json_keys
    is_plain = "text" in keys and keys <= {"text", "result", "spk", "spkframes"}
    return is_plain or not keys.isdisjoint({"alternatives.text", "result.word", "partial"})


def _segments(results: list[_Result]) -> Iterator[Segment]:
    for result in results:
        sentences = [each.sentence() for each in result.alternatives or [result]]
        # Vosk writes log scores, often in the hundreds, but its documentation shows probabilities.
        are_logs = not all(0 <= (each.score or 0.0) <= 1 for each in sentences)
        yield Segment(sentences, result.speaker, is_final=result.partial is None, are_logs=are_logs)


# `spk` is a voice print, and names nobody.
FORMAT = service("vosk", "Vosk results", _recognises, _Result, _segments, harmless=["spk"])
