"""Timed lines of text, as Whisper writes them beside its JSON: SRT, VTT, and TSV or CSV in milliseconds."""

import csv
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Job, Source, Utterance
from tracker.formats.core.json_values import fold
from tracker.formats.core.numbers import seconds
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import utterances
from tracker.formats.core.sounds import are_lone_words
from tracker.formats.core.speakers import CHANNEL_NAMES, SPEAKER_NAMES, THE_OTHER
from tracker.formats.core.tables import RECORDING_NAMES, filled_out

_TIME = r"((?:\d{1,4}:){1,2}\d\d[.,]\d{1,3})"
_CUE = re.compile(rf"{_TIME}\s*+-->\s*+{_TIME}(?:\s++\w++:\S++)*+")
_STAMP = re.compile(_TIME)
_SEPARATOR = re.compile(r"[\t,;|]")
# As VTT, WhisperX and whisper.cpp name a speaker.
_SPEAKER = r"<v(?:\.\S++)? ?([^<>]++)>|\[([^\[\]]++)\]:|\(speaker ([^()]++)\)|\[(SPEAKER[ _]?\d++)\]"
# As people do. Such a name, or a mark of a change, holds until the next.
_ROLE = r"(?i:(?:speaker|spk)[ _]?\w{1,3}|agent|caller|customer|operator|user|system|assistant)"
_NAME = r"[^\W\da-z][\w.'’-]*+(?: [^\Wa-z][\w.'’-]*+){0,3}"
_CHANGE = r"(?:^|\n) ?(?:- |>>|&gt;&gt;)|\[SPEAKER_TURN\]"
_TAG = re.compile(r"</?[a-z][^<>]*+>|<[\d:.]++>|\{\\[^{}]*+\}")


class _Cue(NamedTuple):
    text: str
    start: float
    end: float
    speaker: object = None
    channel: object = None
    recording: object = None


def _names(header: str) -> list[str]:
    return [fold(cell.strip(' "')) for cell in _SEPARATOR.split(header)]


def _is_header(line: str) -> bool:
    """With a score beside its text, it is a table of words."""
    has_scores = re.search("(?i)conf|score|prob|post|word", line)
    return not has_scores and {"start", "end", "text"} <= set(_names(line))


def _recognises(source: Source) -> bool:
    has_cues = source.head[:1] == ["WEBVTT"] or any(map(_CUE.fullmatch, source.head))
    return has_cues or source.starts_with(_is_header)


def _read(job: Job) -> Iterator[Utterance]:
    cues = list(_rows(job) if job.source.starts_with(_is_header) else _cues(job.source))
    cues = list(_by_speaker(cues, repeats="<u>" in job.source.text or "<c>" in job.source.text))
    if THE_OTHER in (cue.speaker for cue in cues) or not are_lone_words(cue.text for cue in cues):
        lines = (
            Segment([Sentence.of(it.text)], it.speaker, it.channel, it.recording, it.start) for it in cues
        )
        return utterances(lines, job)
    job.assume("Each line has one word, so they are read as one sentence.")
    lanes: dict[tuple[object, object], list[Word]] = {}
    for text, start, end, speaker, channel, recording in cues:
        lanes.setdefault((channel, recording), []).append(Word(text, None, start, end, speaker))
    sentences = (Segment([Sentence(words)], None, *lane) for lane, words in lanes.items())
    return utterances(sentences, job)


def _cues(source: Source) -> Iterator[_Cue]:
    """A cue's text ends at a blank line, or at the next cue's number."""
    lines = [(line_number, line) for line_number, line in source.lines() if line]
    starts = [index for index, (_, line) in enumerate(lines) if "-->" in line or _STAMP.match(line)]
    if not starts and source.head[:1] != ["WEBVTT"]:
        raise InputError("no line has a start and an end, like 00:00:01,000 --> 00:00:02,500")
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        (line_number, line), *body = lines[start:end]
        if not (cue := _CUE.fullmatch(line)):
            raise InputError(f"{quoted(line)} is not a start and an end", place=f"line {line_number}")
        if body and end < len(lines):
            is_apart = body[-1][0] - lines[end - 2][0] > 1 and lines[end][0] - body[-1][0] == 1
            if is_apart or (body[-1][1].isdigit() and lines[starts[0] - 1][1].isdigit()):
                body.pop()
        text = re.sub(r"(?ms)^NOTE\b.*", "", "\n".join(" ".join(line.split()) for _, line in body))
        yield _Cue(text, seconds(cue[1]), seconds(cue[2]))


def _rows(job: Job) -> Iterator[_Cue]:
    (_, header), *rows = job.lines(_is_header)
    names, separator = _names(header), _SEPARATOR.findall(header)[0]
    for line_number, line in rows:
        with at(f"line {line_number}"):
            is_tsv = separator == "\t" and not line.startswith('"')
            cells = line.split("\t") if is_tsv else next(csv.reader([line[:100_000]], delimiter=separator))
            if any((row := dict(zip(names, filled_out(cells, len(names)), strict=True))).values()):
                start, end = (
                    seconds(row[it]) / (1_000 if row[it].isdigit() else 1) for it in ("start", "end")
                )
                about = (SPEAKER_NAMES, CHANNEL_NAMES, RECORDING_NAMES)
                speaker, channel, recording = (next(filter(None, map(row.get, it)), None) for it in about)
                yield _Cue(row["text"], start, end, speaker, channel, recording)


def _by_speaker(cues: list[_Cue], repeats: bool) -> Iterator[_Cue]:
    """Captions that highlight words or roll upwards are `repeats`: each shows the line before it again."""
    are_named = 2 * sum(bool(re.match(rf"{_NAME}: ", cue.text)) for cue in cues) > max(len(cues), 2)
    names = f"{_ROLE}|{_NAME}" if are_named else _ROLE
    marks = re.compile(rf"{_SPEAKER}|(?:^|\n) ?(?P<name>{names}):|(?P<change>{_CHANGE})")
    lasting: object = None
    shown: dict[str, str] = {}
    for cue in cues:
        before, shown = shown, {line: _TAG.sub("", line).strip() for line in cue.text.split("\n")}
        old = set(before.values())
        text = "\n".join(line for line in shown if shown[line] not in old) if repeats else cue.text
        texts = marks.split(text)[:: marks.groups + 1]
        for mark, said in zip([None, *marks.finditer(text)], texts, strict=True):
            if mark:
                lasting = THE_OTHER if mark["change"] else mark["name"]
            speaker = cue.speaker or lasting or (mark and next(filter(None, mark.groups())))
            if words := html.unescape(_TAG.sub("", said)).split():
                yield cue._replace(text=" ".join(words), speaker=speaker)
                lasting = None if lasting is THE_OTHER else lasting


FORMAT = Format("subtitles", "Subtitles", _recognises, _read)
