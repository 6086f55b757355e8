"""AssemblyAI's transcripts, of a recording or a stream. Times are in milliseconds."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import fold, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, utterances
from tracker.formats.core.sentences import Sentence, SpokenWord
from tracker.formats.core.source import Source

_MARKS = {"audiourl", "audioduration", "acousticmodel", "audiostart", "turnorder"}
_PARTS = ("", "utterances.", "sentences.", "paragraphs.")
_SHORTEST_MILLISECONDS = 100


class _Transcript(Struct, rename=fold):
    """A transcript, a part of one, or a message of a stream."""

    text: str = ""
    transcript: str = ""
    words: list[SpokenWord] = []
    utterances: "list[_Transcript]" = []
    sentences: "list[_Transcript]" = []
    paragraphs: "list[_Transcript]" = []
    message_type: str = ""
    end_of_turn: bool = True
    turn_order: int | None = None


def recognises(source: Source) -> bool:
    """Other services have words much like these, but count in seconds, or have segments."""
    keys = source.json_keys
    if "segments" in keys or not any(
        {f"{part}words.text", f"{part}words.confidence"} <= keys for part in _PARTS
    ):
        return len(_MARKS & keys) > 0 and "status" in keys and not keys & {"segments", "words.word"}
    if _MARKS & keys and {"id", "status"} <= keys:
        return True
    parts = (part for whole in messages(source.json, _Transcript) for part in _parts(whole))
    times = [time for part in parts for word in part.words for time in (word.start, word.end) if time]
    return (bool(_MARKS & keys) or max(times, default=0) >= _SHORTEST_MILLISECONDS) and all(
        time.is_integer() for time in times
    )


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    # A stream sends each turn again as it grows, and once more when it is formatted.
    latest = {
        f"message {count}" if each.turn_order is None else each.turn_order: each
        for count, each in enumerate(messages(source.json, _Transcript))
    }
    segments = (_segment(part) for whole in latest.values() for part in _parts(whole))
    return utterances(source, segments, options, notes)


def _parts(whole: _Transcript) -> list[_Transcript]:
    return whole.utterances or whole.sentences or whole.paragraphs or [whole]


def _segment(part: _Transcript) -> Segment:
    if not part.end_of_turn or fold(part.message_type) == "partialtranscript":
        return None
    words = [word.detail().in_seconds(1_000) for word in part.words]
    return [Sentence.of(part.text or part.transcript, None, words)]


FORMAT = Format("assemblyai", "AssemblyAI transcript", recognises, read)
