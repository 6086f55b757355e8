"""Vosk's results, one or a log of them: an n-best list, or one sentence with word confidences."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.sentences import Sentence, Word, segments, sentences_to_cnet
from tracker.formats.core.source import Source


class _Word(Struct):
    word: str
    conf: Number | None = None
    start: Number | None = None
    end: Number | None = None


class _Result(Struct):
    """A message, or one of its alternatives. A partial message has none of these."""

    text: str | None = None
    confidence: Number | None = None
    result: list[_Word] = []
    alternatives: "list[_Result]" = []

    def sentence(self) -> Sentence:
        words = [Word(each.word, each.conf, each.start, each.end) for each in self.result]
        return Sentence.of(self.text or "", self.confidence, words)


def recognises(source: Source) -> bool:
    keys = source.json_keys
    return keys == {"text"} or not keys.isdisjoint({"alternatives.text", "result.word", "partial"})


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    final = (
        each
        for each in messages(source.json, _Result)
        if each.alternatives or each.result or each.text is not None
    )
    return segments(source, (_cnet(result, options, notes) for result in final))


def _cnet(result: _Result, options: ReadOptions, notes: Notes) -> Cnet:
    sentences = [each.sentence() for each in result.alternatives or [result]]
    # Vosk writes unnormalised log scores, often in the hundreds, but its documentation shows probabilities.
    scores = [sentence.score or 0.0 for sentence in sentences]
    are_probabilities = min(scores) >= 0 and 0 < sum(scores) <= 1.001
    return sentences_to_cnet(
        sentences, ScoreDomain.PROBABILITY if are_probabilities else ScoreDomain.LN, options, notes
    )


FORMAT = Format("vosk", "Vosk results", recognises, read)
