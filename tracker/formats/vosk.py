"""Vosk's results, one or a log of them: an n-best list, or one sentence with word confidences."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, utterances
from tracker.formats.core.sentences import Sentence, SpokenWord, choice_to_cnet
from tracker.formats.core.source import Source


class _Result(Struct):
    """A message, or one of its alternatives. A partial message has none of these."""

    text: str | None = None
    confidence: Number | None = None
    result: list[SpokenWord] = []
    alternatives: "list[_Result]" = []

    def sentence(self) -> Sentence:
        return Sentence.of(self.text or "", self.confidence, [word.detail() for word in self.result])

    def segment(self) -> Segment:
        is_final = self.alternatives or self.result or self.text is not None
        return [each.sentence() for each in self.alternatives or [self]] if is_final else None


def recognises(source: Source) -> bool:
    keys = source.json_keys
    is_plain = "text" in keys and keys <= {"text", "result", "spk", "spkframes"}
    return is_plain or not keys.isdisjoint({"alternatives.text", "result.word", "partial"})


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    return utterances(source, map(_Result.segment, messages(source.json, _Result)), options, notes, _cnet)


def _cnet(sentences: Sequence[Sentence], options: ReadOptions, notes: Notes) -> Cnet:
    # Vosk writes unnormalised log scores, often in the hundreds, but its documentation shows probabilities.
    are_probabilities = all(0 <= (sentence.score or 0.0) <= 1 for sentence in sentences)
    return choice_to_cnet(
        sentences, options, notes, ScoreDomain.PROBABILITY if are_probabilities else ScoreDomain.LN
    )


FORMAT = Format("vosk", "Vosk results", recognises, read)
