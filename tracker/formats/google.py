"""Google Cloud Speech-to-Text: consecutive results, each an n-best list."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.formats import watson
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.numbers import number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.sentences import Sentence, Word, segments, sentences_to_cnet
from tracker.formats.core.source import Source


class _Duration(Struct):
    seconds: Number = Number(0)
    nanos: Number = Number(0)


_Time = _Duration | str | float | None


class _Word(Struct, rename=fold):
    word: str
    confidence: Number | None = None
    start_time: _Time = None
    end_time: _Time = None
    start_offset: _Time = None
    end_offset: _Time = None

    def detail(self) -> Word:
        """Google leaves out every zero, and a confidence of 0 means that there is none."""
        start = _seconds(self.start_time) or _seconds(self.start_offset) or 0.0
        end = _seconds(self.end_time) or _seconds(self.end_offset)
        return Word(self.word, self.confidence or None, start, end)


class _Alternative(Struct):
    transcript: str = ""
    confidence: Number | None = None
    words: list[_Word] = []


class _Result(Struct, rename=fold):
    alternatives: list[_Alternative] = []
    is_final: bool | None = None
    stability: Number | None = None


class _Response(Struct):
    """A long-running operation wraps its response."""

    results: list[_Result] = []
    response: "_Response | None" = None


def recognises(source: Source) -> bool:
    has_results = not source.json_keys.isdisjoint({"results.alternatives", "response.results"})
    return has_results and not watson.recognises(source)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    results = [
        result for each in messages(source.json, _Response) for result in (each.response or each).results
    ]
    final = (each for each in results if each.is_final or (each.is_final is None and not each.stability))
    return segments(source, (_cnet(result, options, notes) for result in final))


def _cnet(result: _Result, options: ReadOptions, notes: Notes) -> Cnet:
    # With speaker labels, a last result with no transcript repeats all the words.
    sentences = [
        Sentence.of(each.transcript, each.confidence or None, [word.detail() for word in each.words])
        for each in result.alternatives
        if each.transcript.strip()
    ]
    return sentences_to_cnet(sentences, ScoreDomain.PROBABILITY, options, notes)


def _seconds(time: _Time) -> float | None:
    if isinstance(time, _Duration):
        return round(time.seconds + time.nanos / 1e9, 9)
    return number(time.strip().removesuffix("s")) if isinstance(time, str) else time


FORMAT = Format("google", "Google results", recognises, read)
