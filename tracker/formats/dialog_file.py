"""The dialog file: our own JSON, which holds everything that a dialog does."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct, to_builtins

from tracker.dialog import EPSILON, Cnet, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.errors import InputError, at, quoted
from tracker.formats.core import UNSTATED_ACTS, Format, Job, Source, Writer
from tracker.formats.core.contract import Setup
from tracker.formats.core.json_values import Number, each_at, members_of, record
from tracker.formats.core.labels import one_each, read_acts
from tracker.formats.core.numbers import number
from tracker.progress import watched

# Version 2 is version 1 with a "tracker".
MARKER, VERSIONS = "cnet-dialogs", ("1", "2")
_Part = TypeVar("_Part", bound=Struct)


class _File(Struct):
    dialogs: list[Any]
    tracker: Setup | None = None


class _Dialog(Struct):
    turns: list[Any]
    id: str | int | None = None
    source: str = ""


class _System(Struct):
    acts: str | list[str] = ""
    text: str = ""


class _Turn(Struct):
    cnet: list[Any]
    system: dict[str, Any] | str | None = None
    times: list[tuple[Number, Number] | None] | None = None
    transcript: str | None = None
    goals: dict[str, str] | None = None
    requests: tuple[str, ...] | None = None


def recognises(source: Source) -> bool:
    keys = source.json_keys
    return "dialogs" in keys or {"format", "version"} <= keys


def read(job: Job) -> Iterator[Dialog]:
    for value in job.source.json:
        members = members_of(record(value, dict[str, Any]))
        if str(members.get("format", MARKER)).strip().lower() != MARKER:
            raise InputError(f'its "format" is {quoted(members["format"])}, not "{MARKER}"')
        if str(version := members.get("version", 1)).removesuffix(".0") not in VERSIONS:
            cause = f"this dialog file has version {quoted(version)}, but this release reads 1 and 2"
            raise InputError(f"{cause}; a newer release of cnet-tracker may read it")
        file = record(members, _File)
        job.setup = file.tracker
        for index, entry in enumerate(watched(file.dialogs, "Reading"), 1):
            with at(f"dialog {index}"):
                dialog = _record(entry, _Dialog, job)
                turns = tuple(each_at("turn", watched(dialog.turns, "Reading"), lambda it: _turn(it, job)))
            id = job.name(index, len(file.dialogs)) if dialog.id is None else str(dialog.id)
            yield Dialog(id, turns, dialog.source)


def write(dialogs: Sequence[Dialog], setup: Setup | None = None) -> str:
    """A line for each step, so that the file is easy to read, edit and compare."""
    entries = _block([_dialog_text(dialog) for dialog in dialogs], 0)
    version = f'2,\n "tracker": {_json(to_builtins(setup))}' if setup else "1"
    return f'{{"format": "{MARKER}", "version": {version}, "dialogs": {entries}}}\n'


def _record(value: object, kind: type[_Part], job: Job) -> _Part:
    """Keys are folded on one level only: further down they are words, and their case counts."""
    members = members_of(record(value, dict[str, Any]))
    for key in sorted(members.keys() - kind.__struct_fields__)[:1]:
        job.assume(f"Keys that a dialog file does not have, such as {quoted(key)}, are ignored.")
    return record(members, kind)


def _turn(value: object, job: Job) -> Turn:
    turn = _record(value, _Turn, job)
    if turn.times is not None and len(turn.times) != len(turn.cnet):
        raise InputError(f"it has {len(turn.cnet)} steps, but times for {len(turn.times)}")
    times = [span and (float(span[0]), float(span[1])) for span in turn.times or ()]
    cnet = Cnet.from_scores(each_at("step", turn.cnet, _step), times)
    system = (
        _System(turn.system) if isinstance(turn.system, str) else _record(turn.system or {}, _System, job)
    )
    typed = system.acts if isinstance(system.acts, str) else " ".join(system.acts)
    acts = UNSTATED_ACTS if turn.system is None else read_acts(typed)
    goals = None if turn.goals is None else one_each(turn.goals.items())
    return Turn(cnet, acts, system.text, turn.transcript, goals, turn.requests)


def _step(scores: object) -> list[tuple[str, float]]:
    if not isinstance(scores, dict):
        raise InputError(f'expected words and scores, like {{"thai": 0.6}}, not {quoted(scores)}')
    return [
        (word if word.strip() else EPSILON, score if type(score) is float else number(str(score)))
        for word, score in scores.items()
    ]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _block(items: Sequence[str], depth: int) -> str:
    indent = "\n" + "  " * (depth + 1)
    return f"[{indent}{(',' + indent).join(items)}\n{'  ' * depth}]" if items else "[]"


def _dialog_text(dialog: Dialog) -> str:
    source = f'"source": {_json(dialog.source)}, ' if dialog.source else ""
    turns = _block([_turn_text(turn, index) for index, turn in enumerate(dialog.turns)], 1)
    return f'{{"id": {_json(dialog.id)}, {source}"turns": {turns}}}'


def _turn_text(turn: Turn, index: int) -> str:
    members = {}
    if turn.acts or turn.system_text or index == 0:
        text = {"text": turn.system_text} if turn.system_text else {}
        members["system"] = _json({"acts": format_acts(turn.acts)} | text)
    members["cnet"] = _block([_json(step) for step in turn.cnet.scores()], 2)
    times = [step.times for step in turn.cnet.steps]
    optional = {
        "times": times if any(times) else None,
        "transcript": turn.transcript,
        "goals": None if turn.goals is None else dict(turn.goals),
        "requests": turn.requests,
    }
    members |= {key: _json(value) for key, value in optional.items() if value is not None}
    return "{" + ",\n     ".join(f'"{key}": {text}' for key, text in members.items()) + "}"


FORMAT = Format("json", "Dialog file", recognises, read, writer=Writer(write, "json", "the whole dialog"))
