"""Saved predictions as a tracker: the output of `track --json`, or a DSTC2 tracker output file."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracker.beliefs import Ontology
from tracker.corpora.dstc2.trackfile import Session, prediction_of
from tracker.dialog import Dialog
from tracker.errors import InputError, in_file, quoted
from tracker.formats import Source
from tracker.rivals.rival import NoAnswer, Rival


class _Turn(Struct):
    goals: dict[str, dict[str, float]]
    requests: dict[str, float] = {}


class _Dialog(Struct):
    id: str
    turns: list[_Turn]


class _File(Struct):
    dialogs: list[_Dialog] = []
    sessions: list[Session] = []


def holds_predictions(data: bytes) -> bool:
    """By their keys. A dialog file has no beliefs under its "goals"."""
    start = data[:4000].lstrip(b"\xef\xbb\xbf \t\r\n")
    is_ours = re.search(rb'"turns"\s*:\s*\[\s*\{\s*"goals"\s*:\s*\{\s*"[^"]*"\s*:\s*\{', start)
    return start.startswith(b"{") and bool(is_ours or (b'"sessions"' in start and b'"session-id"' in start))


def saved_predictions(source: Source, ontology: Ontology) -> Rival:
    with in_file(source.name):
        try:
            file = msgspec.json.decode(source.text, type=_File)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{_NEITHER}: {error}") from None
        listed: list[tuple[str, list[Any]]] = [
            *((each.id, list(map(msgspec.structs.asdict, each.turns))) for each in file.dialogs),
            *(
                (each.session_id, [prediction_of(turn).beliefs for turn in each.turns])
                for each in file.sessions
            ),
        ]
        if not listed:
            raise InputError(_NEITHER)
        by_id: dict[str, list[Any]] = {}
        for id, turns in listed:
            if by_id.setdefault(id, turns) != turns:
                raise InputError(f"it has two dialogs called {quoted(id)}, and predictions are found by name")
    caveat = "Saved predictions do not follow edits or pruning."
    if any(isinstance(turn.goal_labels_joint, list) for each in file.sessions for turn in each.turns):
        caveat += " Their joint goals are not used here, as they are by `cnet-tracker score`."
    return Rival(Path(source.name).name, partial(_look_up, by_id), ontology, caveat)


_NEITHER = "this is neither the output of `cnet-tracker track --json` nor a DSTC2 tracker output file"


def _look_up(by_id: dict[str, list[Any]], dialog: Dialog) -> list[Any]:
    if dialog.id not in by_id:
        raise NoAnswer(f"it has no predictions for this dialog; its first is {quoted(next(iter(by_id)))}")
    return by_id[dialog.id]
