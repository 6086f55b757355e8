"""Whisper, as its many programs and OpenAI's API write it: segments of words, with no rivals."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import utterances
from tracker.formats.core.sentences import Sentence, SpokenWord, Word
from tracker.formats.core.source import Source

_MARKS = {"segments.text", "segments.words", "words.word", "words.text", "chunks.timestamp"}
_MARKS |= {"transcription.offsets", "transcription.tokens"}
_BESIDE_TEXT = {"usage", "logprobs", "segments", "chunks"}
_PLAIN_REPLY = {"text", "language", "duration", "task", "xgroq", "xgroq.id"}
# With one of these, a text with a start and an end is a word or an entity, and no segment.
_NOT_OF_SEGMENTS = {"confidence", "probability", "score", "label"}
_SPECIAL = re.compile(r"(?:\s*+(?:\[_\w+\]|<\|[^|]*+\|>))?")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_MOST_SKIPPED = 20


class _Offsets(Struct, rename={"start": "from", "end": "to"}):
    start: Number | None = None
    end: Number | None = None


class _Token(Struct):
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


class _Segment(Struct):
    """A segment, or a whole transcription. faster-whisper's words are `[start, end, word, probability]`."""

    text: str = ""
    start: Number | None = None
    words: list[SpokenWord | tuple[Number, Number, str, Number]] = []
    tokens: list[_Token | int | str] = []
    logprobs: list[_Token] = []
    timestamp: tuple[Number | None, Number | None] = (None, None)
    offsets: _Offsets | None = None
    segments: "list[_Segment]" = []
    chunks: "list[_Segment]" = []
    transcription: "list[_Segment]" = []

    def pieces(self) -> list[Word]:
        words = [
            Word(each[2], each[3], *each[:2]) if isinstance(each, tuple) else each.detail()
            for each in self.words
        ]
        return words or [each.detail() for each in (*self.tokens, *self.logprobs) if isinstance(each, _Token)]

    def as_piece(self) -> Word:
        return (
            _Token(self.text, offsets=self.offsets).detail()
            if self.offsets
            else Word(self.text, None, *self.timestamp)
        )


def recognises(source: Source) -> bool:
    keys = source.json_keys
    if not keys.isdisjoint({"isfinal", "turnindex"}):
        return False  # Another service's stream, whose interim results would be read as new speech.
    is_whole = "text" in keys and (bool(keys & _BESIDE_TEXT) or keys <= _PLAIN_REPLY)
    is_silent = {"transcription", "params"} <= keys or {"segments", "language"} <= keys
    if source.is_json and not keys:
        return bool(_from_tuples(source.json[0]))
    are_segments = {"text", "start", "end"} <= keys and keys.isdisjoint(_NOT_OF_SEGMENTS)
    return is_whole or is_silent or are_segments or not _MARKS.isdisjoint(keys)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    values = [_from_tuples(value) or value for value in source.json]
    parts = (part for whole in messages(values, _Segment) for part in _parts(whole))
    segments = ([Sentence.of(text, None, _whole_words(pieces, text))] for text, pieces in parts)
    return utterances(source, segments, options, notes)


def _from_tuples(value: object) -> list[object]:
    """faster-whisper's segments were named tuples until version 1.1. Their last fields changed places."""
    segments: list[object] = []
    value = value.get("segments") if isinstance(value, dict) else value
    for segment in value if isinstance(value, list) else ():
        match segment:
            case [int(), int(), float() | int(), float() | int(), str(text), list(), *rest]:
                segments.append({"text": text, "words": next((x for x in rest if isinstance(x, list)), [])})
            case _:
                return []
    return segments


def _parts(whole: _Segment) -> list[tuple[str, list[Word]]]:
    """Each segment's text and pieces."""
    chunks = whole.chunks or whole.transcription
    # Asked for word times, the pipeline and whisper.cpp make a chunk of each word or piece.
    are_words = chunks and all(len(each.text.split()) < 2 for each in chunks)
    if are_words and (whole.chunks or not all(each.text.endswith((".", "?", "!")) for each in chunks)):
        return [(whole.text, [piece for each in chunks for piece in each.pieces() or [each.as_piece()]])]
    segments = chunks or whole.segments or [whole]
    if not whole.words or any(each.words for each in segments):
        return [(each.text, each.pieces()) for each in segments]
    # The API lists the words apart from their segments.
    starts = [each.start or 0.0 for each in segments[1:]]
    shared: list[list[Word]] = [[] for _ in segments]
    for word in whole.pieces():
        shared[bisect_right(starts, sum(word.times or (0, 0)) / 2)].append(word)
    return [("", words) for words in shared]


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
            text, confidence, start, end = words[-1]
            if confidence is not None and piece.confidence is not None:
                confidence = round(confidence * piece.confidence, 12)
            words[-1] = Word(text + piece.text, confidence, start, piece.end or end)
    return words


FORMAT = Format("whisper", "Whisper transcription", recognises, read)
