"""Azure Speech's detailed results, real-time or batch: an n-best list for each phrase."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.numbers import is_number, number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.sentences import Sentence, Word, segments, sentences_to_cnet
from tracker.formats.core.source import Source

_TICKS_A_SECOND = 10_000_000
_MARKS = {
    "nbest",
    "recognitionstatus",
    "recognizedphrases",
    "audiofileresults.segmentresults",
    "segmentresults",
}


class _Word(Struct, rename=fold):
    """Batch results give `offset` as text, such as PT0.09S, and the ticks separately."""

    word: str
    confidence: Number | None = None
    offset: float | str | None = None
    duration: float | str | None = None
    offset_in_ticks: Number | None = None
    duration_in_ticks: Number | None = None

    def detail(self) -> Word:
        start = _seconds(self.offset if self.offset_in_ticks is None else self.offset_in_ticks)
        length = _seconds(self.duration if self.duration_in_ticks is None else self.duration_in_ticks)
        end = None if start is None or length is None else round(start + length, 7)
        return Word(self.word, self.confidence or None, start, end)


class _Alternative(Struct):
    lexical: str | None = None
    display: str = ""
    confidence: Number | None = None
    words: list[_Word] = []


class _Result(Struct, rename=fold):
    """A phrase, or a batch result that holds phrases."""

    n_best: list[_Alternative] = []
    display_text: str | None = None
    recognized_phrases: "list[_Result]" = []
    audio_file_results: "list[_Result]" = []
    segment_results: "list[_Result]" = []


def recognises(source: Source) -> bool:
    return not _MARKS.isdisjoint(source.json_keys)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    phrases = _phrases(messages(source.json, _Result))
    return segments(source, (_cnet(phrase, options, notes) for phrase in phrases))


def _seconds(ticks: float | str | None) -> float | None:
    return number(str(ticks)) / _TICKS_A_SECOND if is_number(str(ticks)) else None


def _phrases(results: list[_Result]) -> Iterator[_Result]:
    for result in results:
        inner = [*result.recognized_phrases, *result.audio_file_results, *result.segment_results]
        yield from _phrases(inner) if inner else [result]


def _cnet(phrase: _Result, options: ReadOptions, notes: Notes) -> Cnet:
    sentences: list[Sentence] = []
    for each in phrase.n_best or [_Alternative(phrase.display_text)]:
        score: float | None = each.confidence
        if sentences and score is not None and (chosen := sentences[0].score) and score > chosen:
            notes.assume(
                "Azure's first sentence is its choice, so no other gets a higher confidence than it."
            )
            score = chosen
        text = each.display if each.lexical is None else each.lexical
        sentences.append(Sentence.of(text, score, [word.detail() for word in each.words]))
    return sentences_to_cnet(sentences, ScoreDomain.PROBABILITY, options, notes)


FORMAT = Format("azure", "Azure results", recognises, read)
