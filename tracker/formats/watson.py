"""IBM Watson's results. `word_alternatives` are a cnet; without them there are only sentences."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import EPSILON, Cnet
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, utterances
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.source import Source

MARKS = frozenset({"resultindex", "results.wordalternatives", "results.final", "results.resultindex"})


class _Rival(Struct):
    word: str
    confidence: Number


class _Step(Struct, rename=fold):
    alternatives: list[_Rival]
    start_time: Number | None = None
    end_time: Number | None = None

    @property
    def times(self) -> tuple[float, float] | None:
        return Word("", None, self.start_time, self.end_time).times


class _Alternative(Struct, rename=fold):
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


class _Result(Struct, rename=fold):
    """A job's results are whole messages, with results of their own."""

    final: bool = True
    alternatives: list[_Alternative] = []
    word_alternatives: list[_Step] = []
    results: "list[_Result]" = []


def recognises(source: Source) -> bool:
    return not MARKS.isdisjoint(source.json_keys)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    return utterances(source, _segments(messages(source.json, _Result), notes), options, notes)


def _segments(results: list[_Result], notes: Notes) -> Iterator[Segment]:
    for result in results:
        yield from _segments(result.results, notes)
        if result.alternatives or result.word_alternatives:
            yield _segment(result, notes) if result.final else None


def _segment(result: _Result, notes: Notes) -> Segment:
    if not result.word_alternatives:
        notes.assume("There are no word_alternatives, so the cnet is made from the transcripts.")
        return [alternative.sentence() for alternative in result.alternatives]
    notes.assume("Watson leaves out rivals below its threshold. Tracking gives their share to ε.")
    steps = result.word_alternatives
    scores = (
        [(each.word.strip() or EPSILON, each.confidence) for each in step.alternatives] for step in steps
    )
    return Cnet.from_scores(scores, [step.times for step in steps])


FORMAT = Format("watson", "Watson results", recognises, read)
