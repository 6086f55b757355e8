"""Timed lines of text, as Whisper writes them beside its JSON: SRT, VTT, and TSV or CSV in milliseconds."""

import csv
import html
import re
from collections.abc import Iterator

from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.numbers import number
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import utterances
from tracker.formats.core.titles import data_lines, starts_with

_TIME = r"((?:\d{1,4}:){1,2}\d\d[.,]\d{1,3})"
_CUE = re.compile(rf"{_TIME}\s*+-->\s*+{_TIME}(?:\s++\w++:\S++)*+")
_STAMP = re.compile(_TIME)
_SEPARATOR = re.compile(r"[\t,;|]")
# As VTT, WhisperX and whisper.cpp name a speaker, and as people do.
_SPEAKER = re.compile(
    r"<v(?:\.\S++)? ?([^<>]++)>|\[([^\[\]]++)\]:|\(speaker ([^()]++)\)|\[(SPEAKER[ _]?\d++)\]"
    r"|((?i:speaker|spk)[ _]?\w++|(?i:agent|caller|customer|operator|user|system|assistant)):"
)
_TAG = re.compile(r"</?[a-z][^<>]*+>|<[\d:.]++>|\{\\[^{}]*+\}")


def _names(header: str) -> list[str]:
    return [cell.strip(' "').lower() for cell in _SEPARATOR.split(header)]


def _is_header(line: str) -> bool:
    """With a score beside its text, it is a table of words."""
    return {"start", "end", "text"} <= set(_names(line)) and not re.search(
        "(?i)conf|score|prob|post|word", line
    )


def _recognises(source: Source) -> bool:
    return (
        source.head[:1] == ["WEBVTT"]
        or any(map(_CUE.fullmatch, source.head))
        or starts_with(source, _is_header)
    )


def _read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    cues = list(_rows(source, notes) if starts_with(source, _is_header) else _cues(source))
    # Asked to highlight words, Whisper repeats a line for each.
    repeats = "<u>" in source.text
    cues = [cue for n, cue in enumerate(cues) if not (repeats and n and cue.text == cues[n - 1].text)]
    if all(len(cue.text.split()) < 2 for cue in cues) and not all(
        cue.text.endswith((".", "?", "!")) for cue in cues
    ):
        notes.assume("Each line has one word, so they are read as one sentence.")
        return utterances(source, [Segment([Sentence(cues)])], options, notes)
    return utterances(source, (Segment([Sentence.of(cue.text)], cue.speaker) for cue in cues), options, notes)


def _cues(source: Source) -> Iterator[Word]:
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
            body = (
                body[:-1]
                if is_apart or (body[-1][1].isdigit() and lines[starts[0] - 1][1].isdigit())
                else body
            )
        text = re.sub(r"(?ms)^NOTE\b.*", "", "\n".join(line for _, line in body))
        times = (
            sum(number(part) * 60**n for n, part in enumerate(each.split(":")[::-1])) for each in cue.groups()
        )
        yield from _spoken(text, *times)


def _rows(source: Source, notes: Notes) -> Iterator[Word]:
    (_, header), *rows = data_lines(source, _is_header, notes)
    names, separator = _names(header), _SEPARATOR.findall(header)[0]
    for line_number, line in rows:
        with at(f"line {line_number}"):
            is_tsv = separator == "\t" and not line.startswith('"')
            cells = line.split("\t") if is_tsv else next(csv.reader([line[:100_000]], delimiter=separator))
            if any(cells[len(names) :]):
                raise InputError("it has more cells than the header; quote any cell that holds the separator")
            if any((row := dict(zip(names, [*cells, "", ""], strict=False))).values()):
                times = (
                    number(row[name]) / (1_000 if row[name].isdigit() else 1) for name in ("start", "end")
                )
                for cue in _spoken(row.get("text", ""), *times):
                    yield cue._replace(speaker=row.get("speaker") or cue.speaker)


def _spoken(text: str, *times: float) -> Iterator[Word]:
    """A cue's text for each speaker in it."""
    names = [None, *(next(filter(None, match.groups())) for match in _SPEAKER.finditer(text))]
    for speaker, said in zip(names, _SPEAKER.split(text)[:: _SPEAKER.groups + 1], strict=True):
        if words := html.unescape(_TAG.sub("", said)).split():
            yield Word(" ".join(words), None, round(times[0], 6), round(times[1], 6), speaker)


FORMAT = Format("subtitles", "Subtitles", _recognises, _read)
