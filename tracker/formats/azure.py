"""Azure Speech's results, real-time, batch or fast: an n-best list or one sentence for each phrase."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.numbers import is_number, number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import utterances
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.source import Source

_TICKS, _MILLISECONDS = 10_000_000, 1_000
_MARKS = {"nbest.lexical", "nbest.display", "recognitionstatus", "recognizedphrases", "combinedphrases"}
_MARKS |= {"audiofileresults.segmentresults", "segmentresults"}


class _Word(Struct, rename=fold):
    """Batch results give `offset` as text, such as PT0.09S, and the ticks separately."""

    word: str
    confidence: Number | None = None
    offset: float | str | None = None
    duration: float | str | None = None
    offset_in_ticks: Number | None = None
    duration_in_ticks: Number | None = None

    def detail(self) -> Word:
        start = self.offset if self.offset_in_ticks is None else self.offset_in_ticks
        length = self.duration if self.duration_in_ticks is None else self.duration_in_ticks
        return _timed(self.word, self.confidence or None, start, length).in_seconds(_TICKS)


class _Alternative(Struct):
    lexical: str | None = None
    display: str = ""
    confidence: Number | None = None
    words: list[_Word] = []


class _Fast(Struct, rename=fold):
    """A phrase or a word of a fast transcription. Its preview left the unit out of the names."""

    text: str
    offset_milliseconds: Number | None = None
    duration_milliseconds: Number | None = None
    offset: Number | None = None
    duration: Number | None = None
    words: "list[_Fast]" = []

    def detail(self) -> Word:
        start = self.offset if self.offset_milliseconds is None else self.offset_milliseconds
        length = self.duration_milliseconds or self.duration
        return _timed(self.text, None, start, length).in_seconds(_MILLISECONDS)


class _Result(Struct, rename=fold):
    """A phrase, or a result that holds phrases."""

    n_best: list[_Alternative] = []
    display_text: str | None = None
    phrases: list[_Fast] = []
    combined_phrases: list[_Fast] = []
    recognized_phrases: "list[_Result]" = []
    audio_file_results: "list[_Result]" = []
    segment_results: "list[_Result]" = []


def recognises(source: Source) -> bool:
    return not _MARKS.isdisjoint(source.json_keys)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    return utterances(source, _phrases(messages(source.json, _Result), notes), options, notes)


def _timed(text: str, confidence: float | None, start: object, length: object) -> Word:
    if not (is_number(str(start)) and is_number(str(length))):
        return Word(text, confidence)
    return Word(text, confidence, number(str(start)), number(str(start)) + number(str(length)))


def _phrases(results: list[_Result], notes: Notes) -> Iterator[list[Sentence]]:
    for result in results:
        if inner := [*result.recognized_phrases, *result.audio_file_results, *result.segment_results]:
            yield from _phrases(inner, notes)
        elif fast := result.phrases or result.combined_phrases:
            yield from ([Sentence.of(each.text, None, list(map(_Fast.detail, each.words)))] for each in fast)
        else:
            yield list(_sentences(result.n_best or [_Alternative(result.display_text)], notes))


def _sentences(alternatives: list[_Alternative], notes: Notes) -> Iterator[Sentence]:
    chosen = alternatives[0].confidence
    for each in alternatives:
        score = each.confidence
        if chosen and score and score > chosen:
            notes.assume(
                "Azure's first sentence is its choice, so no other gets a higher confidence than it."
            )
            score = chosen
        text = each.display if each.lexical is None else each.lexical
        yield Sentence.of(text, score, [word.detail() for word in each.words])


FORMAT = Format("azure", "Azure results", recognises, read)
