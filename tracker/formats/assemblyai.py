"""AssemblyAI's transcripts, of a recording or a stream. Times are in milliseconds."""

from collections.abc import Iterator

from tracker.formats.core import Source
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence
from tracker.formats.core.services import Label, Record, SpokenWord, service

_MARKS = {"audiourl", "audioduration", "acousticmodel", "audiostart", "turnorder"}
_PARTS = ("", "utterances.", "sentences.", "paragraphs.")
_SHORTEST_MILLISECONDS = 100


class _Word(SpokenWord):
    channel: Label = None


class _Transcript(Record):
    """A transcript, a part of one, or a message of a stream."""

    type: str = "Turn"
    message_type: str = ""
    status: str = ""
    text: str = ""
    transcript: str = ""
    start: Number | None = None
    words: list[_Word] = []
    utterances: "list[_Transcript]" = []
    sentences: "list[_Transcript]" = []
    paragraphs: "list[_Transcript]" = []
    revisions: "list[_Transcript]" = []
    speaker: Label = None
    speaker_label: Label = None
    channel: Label = None
    end_of_turn: bool = True
    turn_order: int | None = None

    @property
    def parts(self) -> "list[_Transcript]":
        return self.utterances or self.sentences or self.paragraphs or self.revisions or [self]


def _recognises(source: Source) -> bool:
    """Other services have words much like these, but count in seconds, or have segments."""
    keys = source.json_keys
    if "turnorder" in keys or ("status" in keys and _MARKS & keys and "words.word" not in keys):
        return True
    has_words = any({f"{part}words.text", f"{part}words.confidence"} <= keys for part in _PARTS)
    if not has_words or ("segments" in keys and "status" not in keys):
        return False
    words = (
        word for each in messages(source.json, _Transcript) for part in each.parts for word in part.words
    )
    times = [time for word in words for time in (word.start, word.end) if time]
    is_long = max(times, default=0) >= _SHORTEST_MILLISECONDS
    return (is_long or bool(_MARKS & keys)) and all(time.is_integer() for time in times)


def _segments(transcripts: list[_Transcript]) -> Iterator[Segment]:
    """A stream sends each turn again as it grows, and once more when it is formatted."""
    recording = 0
    for whole in transcripts:
        recording += bool(whole.status) or fold(whole.type) == "begin"
        for part in whole.parts if whole.revisions or fold(whole.type) == "turn" else ():
            is_final = part.end_of_turn and fold(part.message_type) != "partialtranscript"
            channels = {word.channel: None for word in part.words} or {None: None}
            for channel in channels:
                words = [word.detail().in_seconds(1_000) for word in part.words if word.channel == channel]
                text = "" if len(channels) > 1 or whole.revisions else part.text or part.transcript
                yield Segment(
                    [Sentence.of(text, None, words)],
                    part.speaker or part.speaker_label,
                    channel or part.channel,
                    recording,
                    part.start and part.start / 1_000,
                    is_final,
                    key=None if whole.revisions else part.turn_order,
                    is_summary=bool(whole.revisions),
                )


FORMAT = service("assemblyai", "AssemblyAI results", _recognises, _Transcript, _segments)
