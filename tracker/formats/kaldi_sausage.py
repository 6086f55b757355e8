"""Kaldi sausages, as lattice-mbr-decode writes them: `key [ word p word p ] [ word p ]`, text or binary."""

import re
import struct
from collections.abc import Callable, Iterator, Sequence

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
            yield Utterance(key, Cnet.from_scores(_scored(steps, word, domain)))


def write(dialogs: Sequence[Dialog]) -> str:
    """Among ids, ε is 0, which is the only form that Kaldi's own programs read."""
    turns = list(keyed_turns(dialogs))
    words = {word for _, turn in turns for step in turn.cnet.scores() for word in step}
    spelling = {word: token(word) for word in words}
    if all(map(is_id, words - {EPSILON})):
        spelling[EPSILON] = "0"
    lines = []
    for key, turn in turns:
        steps = (
            f"[ {''.join(f'{spelling[word]} {written(score)} ' for word, score in step.items())}] "
            for step in turn.cnet.scores()
        )
        lines.append(f"{key} {''.join(steps)}\n")
    return "".join(lines)


def _scored(steps: list[_Step], word: Callable[[str], str], domain: ScoreDomain) -> Iterator[_Step]:
    for index, step in enumerate(steps, 1):
        with at(f"step {index}"):
            yield [(word(each), domain.probability(score)) for each, score in step]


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


class _Numbers:
    """Kaldi's binary numbers: a byte that gives the size, then the value, little-endian."""

    def __init__(self, data: bytes, position: int) -> None:
        self.data, self.position = data, position

    def count(self, limit: limits.Limit | None = None) -> int:
        value = int(self._next({4: "<i"}))
        if value < 0:
            raise InputError(f"byte {self.position - 4:,}: a count or id is negative")
        if limit:
            limit.check(value)
        return value

    def real(self) -> float:
        """Single precision holds about seven digits, and further ones would be noise."""
        return float(f"{self._next({4: '<f', 8: '<d'}):.7g}")

    def _next(self, layouts: dict[int, str]) -> float:
        try:
            size = self.data[self.position]
            value: float = struct.unpack_from(layouts[size], self.data, self.position + 1)[0]
        except (IndexError, struct.error):
            raise InputError(f"the file is cut off at byte {len(self.data):,}") from None
        except KeyError:
            raise InputError(
                f"byte {self.position:,}: this Kaldi archive is damaged, or not of sausages"
            ) from None
        self.position += 1 + size
        return value


def _binary(data: bytes) -> Iterator[_Sausage]:
    position, end = 0, len(data.rstrip(b"\r\n"))
    while position < end:
        if not (match := _BINARY_KEY.match(data, position)):
            raise InputError(
                f"byte {position:,}: expected an utterance's key; the file is cut off or damaged"
            )
        key, numbers = match[1].decode(errors="replace"), _Numbers(data, match.end())
        with at(place := f"utterance {quoted(key)}"):
            steps, size = [], 0
            for _ in range(numbers.count(limits.STEPS)):
                limits.FILE_HYPOTHESES.check(size := size + (count := numbers.count(limits.HYPOTHESES)))
                steps.append([(str(numbers.count()), numbers.real()) for _ in range(count)])
        yield place, key, steps
        position = numbers.position


FORMAT = Format(
    "kaldi",
    "Kaldi sausages",
    recognises,
    read,
    Evidence.MAGIC_BYTES,
    Writer(write, "sau", "an utterance for each turn, with no system acts, times or labels", whole=False),
)
