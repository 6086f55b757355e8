"""Whisper, as its many programs and OpenAI's API write it: segments of words, with no rivals."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec import field

from tracker.formats.core import Source
from tracker.formats.core.json_values import Number
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import Label, Record, SpokenWord, service
from tracker.formats.core.sounds import are_lone_words
from tracker.formats.core.speakers import THE_OTHER

_MARKS = {"segments.text", "segments.words", "words.word", "words.text", "chunks.timestamp"}
_MARKS |= {"transcription.offsets", "transcription.tokens"}
_BESIDE_TEXT = {"usage", "logprobs", "segments", "chunks"}
_PLAIN_REPLY = {"text", "language", "languages", "languages.code", "duration", "task", "xgroq", "xgroq.id"}
# With one of these, a text with a start and an end is a word or an entity, and no segment.
_NOT_OF_SEGMENTS = {"confidence", "probability", "score", "label"}
_EVENT = re.compile(
    r"(?:transcript\.text|conversation\.item\.input_audio_transcription|response\.(?:output_)?audio_transcript)"
    r"\.\w+|input_audio_buffer\.committed"
)
_SPECIAL = re.compile(r"(?:\s*+(?:\[_\w+\]|<\|[^|]*+\|>))?")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_MOST_SKIPPED = 20


class _Offsets(Record):
    start: Number | None = field(default=None, name="from")
    end: Number | None = field(default=None, name="to")


class _Token(Record):
    """whisper.cpp gives `text`, `p` and milliseconds, and the API `token` and `logprob`."""

    text: str = ""
    token: str = ""
    p: Number | None = None
    logprob: Number | None = None
    offsets: _Offsets | None = None

    def detail(self) -> Word:
        span = self.offsets or _Offsets()
        confidence = self.p if self.logprob is None else math.exp(min(self.logprob, 1.0))
        return Word(self.text or self.token, confidence, span.start, span.end).in_seconds(1_000)


class _Segment(Record):
    """A segment, a whole transcription or an event. faster-whisper's words can be tuples."""

    type: str = ""
    text: str = ""
    transcript: str = ""
    delta: str | dict[str, object] = ""
    item_id: str = ""
    uid: str = ""
    completed: bool = True
    speaker: Label = None
    speaker_id: Label = None
    role: Label = None
    speaker_turn_next: bool = False
    start: Number | None = None
    words: list[SpokenWord | tuple[Number, Number, str, Number]] = []
    tokens: list[_Token | int | str] = []
    logprobs: list[_Token] = []
    timestamp: tuple[Number | None, Number | None] = (None, None)
    offsets: _Offsets | None = None
    segments: "list[_Segment]" = []
    chunks: "list[_Segment]" = []
    speakers: "list[_Segment | str] | int | dict[str, object]" = []
    transcription: "list[_Segment]" = []

    def pieces(self) -> list[Word]:
        words = [Word(*it[2:], *it[:2]) if isinstance(it, tuple) else it.detail() for it in self.words]
        return words or [each.detail() for each in (*self.tokens, *self.logprobs) if isinstance(each, _Token)]

    def as_piece(self) -> Word:
        piece = _Token(self.text, offsets=self.offsets).detail()
        return piece if self.offsets else Word(self.text, None, *self.timestamp)

    def segment(self, pieces: Sequence[Word] | None = None) -> Segment:
        text = self.text or self.transcript
        words = _whole_words(self.pieces() if pieces is None else pieces, text)
        speakers = (each for each in (self.speaker, self.speaker_id, self.role) if each is not None)
        return Segment([Sentence.of(text, None, words)], next(speakers, None), is_final=self.completed)


def _recognises(source: Source) -> bool:
    keys = source.json_keys
    if source.is_json and not keys:
        return _from_tuples(source.json[0]) is not source.json[0]
    is_whole = "text" in keys and (bool(keys & _BESIDE_TEXT) or keys <= _PLAIN_REPLY)
    is_silent = {"transcription", "params"} <= keys or {"segments", "language"} <= keys
    are_segments = {"text", "start", "end"} <= keys and keys.isdisjoint(_NOT_OF_SEGMENTS)
    are_events = "type" in keys and bool(_EVENT.search(source.text))
    return is_whole or is_silent or are_segments or are_events or not _MARKS.isdisjoint(keys)


def _segments(messages: list[_Segment]) -> Iterator[Segment]:
    if events := [each for each in messages if _EVENT.fullmatch(each.type)]:
        yield from _streamed(events)
        return
    for count, whole in enumerate(messages):
        if whole.uid:
            # WhisperLive sends its latest segments again with each change.
            for each in whole.segments:
                yield each.segment()._replace(recording=whole.uid, key=each.start if each.completed else None)
        else:
            is_whole = whole.segments or whole.chunks or whole.transcription
            yield from (each._replace(recording=count if is_whole else None) for each in _parts(whole))


def _streamed(events: list[_Segment]) -> Iterator[Segment]:
    """The API sends a text piece by piece, then any speakers' segments, then all of the text again."""
    pieces: dict[str, list[str]] = {}
    divided, finished = set(), 0
    is_dialog = any(each.type.startswith("response") for each in events)
    for event in events:
        key, kind = event.item_id or str(finished), event.type.rpartition(".")[2]
        speaker = ("assistant" if event.type.startswith("response") else "user") if is_dialog else None
        if kind == "delta":
            pieces.setdefault(key, []).append(str(event.delta))
        elif kind == "segment":
            divided.add(key)
            yield event.segment()
        elif kind in ("done", "completed"):
            finished += 1
            whole = Segment([]) if key in divided else event.segment()._replace(speaker=speaker)
            yield whole._replace(key=key)
        # A turn takes its place when its sound is committed, and its text can come after the answer's.
        yield Segment([], speaker, is_final=False, key=key)
    for key in pieces.keys() - divided:
        yield Segment([Sentence.of("".join(pieces[key]))], is_final=False, key=key)


def _from_tuples(value: object) -> object:
    """faster-whisper's segments were named tuples until version 1.1. Their last fields changed places."""
    segments: list[object] = []
    listed = value.get("segments") if isinstance(value, dict) else value
    for segment in listed if isinstance(listed, list) else ():
        match segment:
            case [int(), int(), float() | int(), float() | int(), str(text), list(), *rest]:
                segments.append({"text": text, "words": next((x for x in rest if isinstance(x, list)), [])})
            case _:
                return value
    return segments or value


def _parts(whole: _Segment) -> list[Segment]:
    # insanely-fast-whisper lists its chunks again, with who spoke them.
    labelled = whole.speakers if isinstance(whole.speakers, list) else []
    chunks = [each for each in labelled if isinstance(each, _Segment) and each.text]
    chunks = chunks or whole.chunks or whole.transcription
    if any(each.speaker_turn_next for each in chunks[:-1]):
        changes = (THE_OTHER if each.speaker_turn_next else None for each in (chunks[-1], *chunks))
        return [each.segment()._replace(speaker=who) for each, who in zip(chunks, changes, strict=False)]
    # Asked for word times, the pipeline and whisper.cpp make a chunk of each word or piece.
    if are_lone_words(each.text for each in chunks):
        pieces = ((piece, each.speaker) for each in chunks for piece in each.pieces() or [each.as_piece()])
        return [whole.segment([piece._replace(speaker=speaker) for piece, speaker in pieces])]
    segments = chunks or whole.segments or [whole]
    if not whole.words or any(each.words for each in segments):
        return [each.segment() for each in segments]
    # The API lists the words apart from their segments, and their times can stray into a neighbour.
    starts, words = [each.start or 0.0 for each in segments[1:]], whole.pieces()
    counts = [len(each.text.split()) for each in segments]
    by_count = [index for index, count in enumerate(counts) for _ in range(count)]
    shared: list[list[Word]] = [[] for _ in segments]
    for index, word in enumerate(words):
        by_time = bisect_right(starts, sum(word.times or (0, 0)) / 2)
        shared[by_count[index] if len(by_count) == len(words) else by_time].append(word)
    return [each.segment(words) for each, words in zip(segments, shared, strict=True)]


def _starts(pieces: Sequence[Word], text: str) -> Iterator[bool]:
    """Whether each piece starts a word. Some programs strip the pieces' spaces, but the text has them."""
    are_spaced = any(piece.text.startswith(" ") for piece in pieces)
    before, position = " ", 0
    for piece in pieces:
        found = text.find(piece.text, position, position + len(piece.text) + _MOST_SKIPPED)
        is_apart = piece.text.startswith(" ") if are_spaced else found != position
        yield is_apart or before.endswith(" ") or bool(_UNSPACED.match(piece.text))
        before, position = piece.text, position if found < 0 else found + len(piece.text)


def _whole_words(pieces: Sequence[Word], sentence: str) -> list[Word]:
    """A piece with no space before it continues the word."""
    pieces = [piece for piece in pieces if not _SPECIAL.fullmatch(piece.text)]
    if sentence and any("\ufffd" in piece.text for piece in pieces):
        return []  # A letter's bytes were split between tokens, so only the sentence spells it.
    words: list[Word] = []
    for piece, starts in zip(pieces, _starts(pieces, sentence), strict=True):
        if piece.text.isspace():
            continue
        if starts:
            words.append(piece)
        elif not any(map(str.isalnum, piece.text)):
            words[-1] = words[-1]._replace(text=words[-1].text + piece.text)
        else:
            text, confidence, start, end, speaker, _ = words[-1]
            if confidence is not None and piece.confidence is not None:
                confidence = round(confidence * piece.confidence, 12)
            words[-1] = Word(text + piece.text, confidence, start, piece.end or end, speaker)
    return words


FORMAT = service("whisper", "Whisper results", _recognises, _Segment, _segments, prepared=_from_tuples)
