"""SRILM word meshes: `numaligns`, then an `align` line for each step."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog, Times, Turn
from tracker.dialog.scores import checked_probability
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Job, Source, Utterance, Writer
from tracker.formats.core.numbers import number, whole_number, written
from tracker.formats.core.symbols import keyed_turns, token

DELETE = "*DELETE*"

_FIRST_LINE = re.compile(r"name\s+\S+$|(?:numaligns|align|posterior|version)\s+[\d.]|##", re.IGNORECASE)
_MARK = re.compile(r"numaligns\s+\S+$|node\s+\d+\s+\S+\s+-?\d|nodes\s+\d+\s+[^\s(]+\s", re.IGNORECASE)
_IGNORED = ("hyps", "time", "transposterior")
_SIBLINGS = ("version", "node", "nodes", "initial", "final", "transitions")
_ROUNDING = 1e-3


@dataclass
class _Mesh:
    name: str = ""
    size: int | None = None
    total: float = 1.0
    steps: dict[int, list[tuple[str, float]]] = field(default_factory=dict)
    times: dict[tuple[int, str], Times] = field(default_factory=dict)
    reference: dict[int, str] = field(default_factory=dict)

    def add(self, keyword: str, fields: list[str]) -> None:
        if keyword == "name":
            self.name = " ".join(fields)
        elif keyword == "numaligns" and len(fields) == 1:
            self.size = whole_number(fields[0])
            limits.STEPS.check(self.size)
        elif keyword == "posterior" and len(fields) == 1:
            self.total = _mass(fields[0])
        elif keyword == "align" and fields:
            self._align(self._index(fields[0]), fields[1:])
        elif keyword == "reference" and len(fields) == 2:
            self.reference[self._index(fields[0])] = _word(fields[1])
        elif keyword == "info" and len(fields) >= 4:
            start, duration = number(fields[2]), number(fields[3])
            self.times[self._index(fields[0]), _word(fields[1])] = (start, round(start + duration, 6))
        elif keyword in _SIBLINGS:
            raise InputError("this is a SRILM lattice, not a mesh. Convert it with lattice-tool -write-mesh")
        elif keyword not in _IGNORED and (keyword, len(fields)) != ("posterior", 2):
            raise InputError(f"{quoted(' '.join([keyword, *fields]))} is cut off, or not a line of a mesh")

    def utterance(self, job: Job) -> Utterance:
        if self.size is None:
            raise InputError("the mesh is cut off before its numaligns line")
        missing, stops_short = self.size - len(self.steps), max(self.steps, default=-1) < len(self.steps)
        if missing > (1 if stops_short else 10 * len(self.steps)):
            raise InputError(f"the mesh is cut off after {len(self.steps)} of its {self.size} align lines")
        if len(self.steps) < self.size:
            job.assume("Steps with no align line are taken to be empty. If not, the file is cut off.")
        divisor = self._divisor(job)
        steps, times = [], []
        for index in range(self.size):
            step = self.steps.get(index, [])
            with at(f"align {index}"):
                steps.append([(word, checked_probability(score / divisor)) for word, score in step])
            spans = (self.times.get((index, word)) for word, _ in sorted(step, key=lambda pair: -pair[1]))
            times.append(next(filter(None, spans), None))
        said = [word for _, word in sorted(self.reference.items()) if word != EPSILON]
        transcript = " ".join(said) if self.reference else None
        return Utterance(self.name, Cnet.from_scores(steps, times), transcript=transcript)

    def _divisor(self, job: Job) -> float:
        """With a total up to 1 the scores are probabilities, and the rest was pruned. Above, weights."""
        if abs(self.total - 1) < _ROUNDING or not self.total:
            return 1.0
        normalise = self.total > 1 if job.options.normalise is None else job.options.normalise
        action = "are divided by it" if normalise else "are kept as they are"
        job.assume(f"The mesh's total posterior is {self.total:g}. Scores {action}.", "normalise", normalise)
        return self.total if normalise else 1.0

    def _index(self, text: str) -> int:
        if self.size is None:
            raise InputError("the numaligns line must come first")
        if (index := whole_number(text)) >= self.size:
            raise InputError(f"there is no position {index}, because numaligns is {self.size}")
        return index

    def _align(self, index: int, fields: list[str]) -> None:
        limits.HYPOTHESES.check(len(fields) // 2)
        if len(fields) % 2:
            raise InputError("a word has no probability; the line may be cut off")
        if index in self.steps:
            raise InputError(f"there are two align lines for position {index}")
        self.steps[index] = list(zip(map(_word, fields[::2]), map(_mass, fields[1::2]), strict=True))


def recognises(source: Source) -> bool:
    return any(map(_MARK.match, source.head))


def read(job: Job) -> Iterator[Utterance]:
    mesh, size = _Mesh(), 0
    for line_number, line in job.lines(_FIRST_LINE.match, "##"):
        keyword, *fields = line.split()
        keyword = keyword.lower()
        is_next = keyword == "numaligns" or (keyword == "name" and (mesh.steps or mesh.name))
        if is_next and mesh.size is not None:
            yield mesh.utterance(job)
            mesh, size = _Mesh(), 0
        with at(f"line {line_number}"):
            limits.FILE_HYPOTHESES.check(size := size + len(fields) // 2)
            mesh.add(keyword, fields)
    yield mesh.utterance(job)


def write(dialogs: Sequence[Dialog]) -> str:
    return "".join(f"{line}\n" for key, turn in keyed_turns(dialogs) for line in _mesh_lines(key, turn))


def _mesh_lines(key: str, turn: Turn) -> Iterator[str]:
    yield from (f"name {key}", f"numaligns {len(turn.cnet.steps)}", "posterior 1")
    for index, step in enumerate(turn.cnet.steps):
        rivals = " ".join(f"{_token(each.word)} {written(each.score)}" for each in step.hypotheses)
        yield f"align {index} {rivals}"
        if step.times:
            start, end = step.times
            span = f"{written(start)} {written(round(end - start, 6))}"
            yield f"info {index} {_token(step.best.word)} {span} 0 0 : :"


def _word(text: str) -> str:
    """In the cnet's own Unicode form, so that an info line finds its word there."""
    return EPSILON if text == DELETE else unicodedata.normalize("NFC", text)


def _token(word: str) -> str:
    return DELETE if word == EPSILON else token(word)


def _mass(text: str) -> float:
    if (value := number(text)) < 0:
        raise InputError(f"the probability {value:g} is negative")
    return value


_WRITER = Writer(write, "mesh", "a mesh for each turn, with times but no system acts or labels", whole=False)
FORMAT = Format("srilm", "SRILM mesh", recognises, read, writer=_WRITER)
