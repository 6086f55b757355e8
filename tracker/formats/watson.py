"""IBM Watson's results. `word_alternatives` are a cnet; without them there are only sentences."""

from collections.abc import Iterator

import msgspec

from tracker.formats.core import Source
from tracker.formats.core.json_values import Number
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import Label, Record, SpokenWord, service

MARKS = frozenset({"resultindex", "results.wordalternatives", "results.final", "results.resultindex"})


class _Step(Record):
    alternatives: list[SpokenWord]
    start_time: Number | None = None
    end_time: Number | None = None

    def detail(self) -> Word:
        best, *rivals = [each.detail() for each in self.alternatives] or [Word("")]
        return best._replace(start=self.start_time, end=self.end_time, rivals=rivals)


class _Alternative(Record):
    transcript: str = ""
    confidence: Number | None = None
    timestamps: list[tuple[str, Number, Number]] = []
    word_confidence: list[tuple[str, Number]] = []

    def sentence(self) -> Sentence:
        words = [Word(*pair) for pair in self.word_confidence] or [Word(each[0]) for each in self.timestamps]
        if len(words) == len(self.timestamps):
            spans = zip(words, self.timestamps, strict=True)
            words = [word._replace(start=start, end=end) for word, (_, start, end) in spans]
        return Sentence.of(self.transcript, self.confidence, words)


class _Speaker(Record):
    speaker: Label
    start: Number = msgspec.field(name="from")
    end: Number = msgspec.field(name="to")


class _Result(Record):
    """A job's results are whole messages, with results of their own."""

    final: bool = True
    alternatives: list[_Alternative] = []
    word_alternatives: list[_Step] = []
    speaker_labels: list[_Speaker] = []
    results: "list[_Result]" = []


def _recognises(source: Source) -> bool:
    """A browser's events and Chromium's own service have a `resultIndex` too."""
    others = {"results.isfinal", "results.transcript", "result"}
    return bool(MARKS & source.json_keys) and not others & source.json_keys


def _segments(results: list[_Result]) -> Iterator[Segment]:
    for result in results:
        yield from _segments(result.results)
        if result.alternatives or result.word_alternatives:
            sentences = [each.sentence() for each in result.alternatives]
            steps = [step.detail() for step in result.word_alternatives]
            yield Segment(sentences, is_final=result.final, steps=steps)
        if labels := [Word("", None, each.start, each.end, each.speaker) for each in result.speaker_labels]:
            yield Segment([Sentence(labels)], is_summary=True)


FORMAT = service("watson", "Watson results", _recognises, _Result, _segments)
