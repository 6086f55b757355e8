"""Azure Speech's results, real-time, batch or fast: an n-best list or one sentence for each phrase."""

from collections.abc import Iterator

from tracker.formats.core.json_values import Number
from tracker.formats.core.numbers import is_number, number
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import Label, Record, service

_TICKS, _MILLISECONDS = 10_000_000, 1_000
_MARKS = {"nbest.lexical", "nbest.display", "recognitionstatus", "recognizedphrases", "combinedphrases"}
_MARKS |= {"audiofileresults.segmentresults", "segmentresults"}


class _Part(Record):
    """A result, a phrase, one of its rivals or a word. Batch results give `offset` as text, like PT0.09S."""

    word: str = ""
    text: str = ""
    lexical: str = ""
    display: str = ""
    display_text: str = ""
    confidence: Number | None = None
    offset: float | str | None = None
    duration: float | str | None = None
    offset_in_ticks: Number | None = None
    duration_in_ticks: Number | None = None
    offset_milliseconds: Number | None = None
    duration_milliseconds: Number | None = None
    speaker: Label = None
    speaker_id: Label = None
    user_id: Label = None
    channel: Label = None
    channel_number: Label = None
    recognition_status: Label = None
    words: "list[_Part]" = []
    display_words: "list[_Part]" = []
    n_best: "list[_Part]" = []
    phrases: "list[_Part]" = []
    combined_phrases: "list[_Part]" = []
    recognized_phrases: "list[_Part]" = []
    audio_file_results: "list[_Part]" = []
    segment_results: "list[_Part]" = []

    def detail(self, unit: int) -> Word:
        """The fast transcription's preview left the unit out of the names."""
        start = _first(self.offset_in_ticks, self.offset_milliseconds, self.offset)
        length = _first(self.duration_in_ticks, self.duration_milliseconds, self.duration)
        end = None if start is None or length is None else start + length
        return Word(self.word or self.text or self.display_text, self.confidence, start, end).in_seconds(unit)

    def sentence(self, unit: int, highest: float | None) -> Sentence:
        """Azure's rivals can have a higher confidence than its choice, which only says they are close."""
        words = [word.detail(unit) for word in self.words or (() if self.lexical else self.display_words)]
        score = min(self.confidence, highest) if self.confidence and highest else self.confidence
        return Sentence.of(self.lexical or self.display or self.display_text or self.text, score, words)


def _first(*values: object) -> float | None:
    return next((number(str(value)) for value in values if is_number(str(value))), None)


def _segments(parts: list[_Part], recording: str = "", unit: int = _TICKS) -> Iterator[Segment]:
    for count, part in enumerate(parts):
        if inner := [*part.recognized_phrases, *part.audio_file_results, *part.segment_results]:
            yield from _segments(inner, f"{recording} {count}")
        elif fast := part.phrases or part.combined_phrases:
            yield from _segments(fast, str(count), _MILLISECONDS)
        else:
            rivals = part.n_best or [part]
            yield Segment(
                [each.sentence(unit, rivals[0].confidence) for each in rivals],
                (part.speaker_id or part.user_id) if part.speaker is None else part.speaker,
                part.channel_number if part.channel is None else part.channel,
                recording,
                part.detail(unit).start,
                # A stream's hypothesis has only a text.
                is_final=unit == _MILLISECONDS or not part.text or part.recognition_status is not None,
            )


FORMAT = service("azure", "Azure results", lambda source: bool(_MARKS & source.json_keys), _Part, _segments)
