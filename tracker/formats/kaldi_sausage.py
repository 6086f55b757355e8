"""Kaldi sausages, as lattice-mbr-decode writes them: `key [ word p word p ] [ word p ]`, text or binary."""

import io
import re
import struct
from collections.abc import Iterator, Sequence

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Evidence, Format, Job, Source, Utterance, Writer
from tracker.formats.core.numbers import NUMBER_OR_NOT_FINITE, is_number, number, written
from tracker.formats.core.symbols import is_id, keyed_turns, token, word_lookup

_BINARY_KEY = re.compile(rb"\s*+([^\s\0]{1,1000}+) \0B")
_TEXT_START = re.compile(
    rf"(?:[^\s:]*+(?::\S++)?\s++)?\[\s++(?:\](?:\s|$)|\S++\s++{NUMBER_OR_NOT_FINITE}(?:\s|$))"
)
_MIGHT_BE_DATA = re.compile(r"^\S+$|[\[\]]")

# A binary number is a byte that gives its size, then the value, little-endian.
_WHOLE, _REAL = {b"\4": "<i"}, {b"\4": "<f", b"\10": "<d"}

_Step = list[tuple[str, float]]
_Sausage = tuple[str, str, list[_Step]]


def recognises(source: Source) -> bool:
    if key := _BINARY_KEY.match(source.data):
        return not source.data.startswith(b"\xd6\xfd\xb2\x7e", key.end())
    keys_only = all(" " not in line for line in source.head[:5])
    return source.starts_with(_TEXT_START.match) or (keys_only and any(map(_TEXT_START.match, source.head)))


def read(job: Job) -> Iterator[Utterance]:
    def sausages() -> Iterator[_Sausage]:
        return _binary(job.source.data) if _BINARY_KEY.match(job.source.data) else _text(job)

    word = word_lookup(job, (word for _, _, steps in sausages() for step in steps for word, _ in step))
    domain = job.domain(ScoreDomain.PROBABILITY)
    for place, key, steps in sausages():
        with at(place):
            words = [word for step in steps for word, _ in step]
            if not job.options.format and all(map(is_number, words)) and any("." in word for word in words):
                raise InputError("it has a vector of numbers, and no words", "format")
            scored = (((word(each), domain.probability(score)) for each, score in step) for step in steps)
            yield Utterance(key, Cnet.from_scores(scored))


def write(dialogs: Sequence[Dialog]) -> str:
    """Among ids, ε is 0, which is the only form that Kaldi's own programs read."""
    turns = list(keyed_turns(dialogs))
    words = {word for _, turn in turns for step in turn.cnet.scores() for word in step}
    spelling = {word: token(word) for word in words}
    if all(map(is_id, words - {EPSILON})):
        spelling[EPSILON] = "0"
    lines = []
    for key, turn in turns:
        steps = (step.items() for step in turn.cnet.scores())
        texts = ("".join(f"{spelling[word]} {written(score)} " for word, score in step) for step in steps)
        lines.append(f"{key} {''.join(f'[ {text}] ' for text in texts)}\n")
    return "".join(lines)


def _text(job: Job) -> Iterator[_Sausage]:
    for count, (line_number, line) in enumerate(job.lines(_MIGHT_BE_DATA.search), 1):
        fields = line.split()
        has_key = fields[0] != "["
        with at(place := f"line {line_number}"):
            steps = _text_steps(fields[has_key:])
        yield place, fields[0] if has_key else f"{job.source.stem}-{count}", steps


def _text_steps(fields: list[str]) -> list[_Step]:
    """Brackets count only between pairs, because `[noise]` and even `]` can be words."""
    steps: list[_Step] = []
    position, end = 0, len(fields)
    while position < end:
        limits.STEPS.check(len(steps) + 1)
        with at(f"step {len(steps) + 1}"):
            if fields[position] != "[":
                raise InputError(f"expected [ with spaces around it, not {quoted(fields[position])}")
            step: _Step = []
            position += 1
            while position + 1 < end and (fields[position] != "]" or is_number(fields[position + 1])):
                if fields[position + 1] == "]":
                    raise InputError(f"{quoted(fields[position])} has no probability")
                step.append((fields[position], number(fields[position + 1])))
                limits.HYPOTHESES.check(len(step))
                position += 2
            if fields[position : position + 1] != ["]"]:
                raise InputError("the line is cut off before the closing ]")
        steps.append(step)
        position += 1
    return steps


def _binary(data: bytes) -> Iterator[_Sausage]:
    file, end = io.BytesIO(data), len(data.rstrip(b"\r\n"))
    while (position := file.tell()) < end:
        if not (match := _BINARY_KEY.match(data, position)):
            raise InputError(f"byte {position:,}: expected a key; the file is cut off or damaged")
        file.seek(match.end())
        key, size = match[1].decode(errors="replace"), 0
        steps: list[_Step] = []
        with at(place := f"utterance {quoted(key)}"):
            limits.STEPS.check(length := int(_take(file, _WHOLE)))
            for _ in range(length):
                limits.HYPOTHESES.check(count := int(_take(file, _WHOLE)))
                limits.FILE_HYPOTHESES.check(size := size + count)
                pairs = ((_take(file, _WHOLE), _take(file, _REAL)) for _ in range(count))
                # Single precision holds about seven digits, and further ones would be noise.
                steps.append([(str(id), float(f"{score:.7g}")) for id, score in pairs])
        yield place, key, steps


def _take(file: io.BytesIO, layouts: dict[bytes, str]) -> float:
    position, size = file.tell(), file.read(1)
    if size and size not in layouts:
        raise InputError(f"byte {position:,}: this Kaldi archive is damaged, or not of sausages")
    if not size or len(data := file.read(ord(size))) < ord(size):
        raise InputError(f"the file is cut off at byte {file.tell():,}")
    value: float = struct.unpack(layouts[size], data)[0]
    if layouts is _WHOLE and value < 0:
        raise InputError(f"byte {position + 1:,}: a count or id is negative")
    return value


_KEEPS = "an utterance for each turn, with no system acts, times or labels"
_WRITER = Writer(write, "sau", _KEEPS, whole=False)
FORMAT = Format("kaldi", "Kaldi sausages", recognises, read, Evidence.MAGIC_BYTES, _WRITER)
