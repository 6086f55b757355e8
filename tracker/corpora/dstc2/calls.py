"""Parsing the corpus into calls: all that tracking, training and scoring need of each dialog."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from tracker.beliefs import Ontology
from tracker.corpora.dstc2 import files
from tracker.corpora.dstc2.schedule import schedule_2
from tracker.corpora.scoring import Counted
from tracker.dialog import Act, Cnet, Dialog
from tracker.dialog.alignment import fuse
from tracker.dialog.scores import softmax
from tracker.errors import InputError, at
from tracker.formats.core.dstc2_records import Label, Log, dialog_from_log, with_labels

TRACKED_GOALS = ("area", "food", "pricerange")
FUSED_CNET_WEIGHT = 0.4

T = TypeVar("T")
NbestList = tuple[tuple[str, float], ...]


class Call(Struct, frozen=True, array_like=True):
    """`live` has each turn's n-best list from the live recogniser, with log scores.

    `meanings` has the acts that each of the caller's turns was labelled with.
    """

    dialog: Dialog
    live: tuple[NbestList, ...]
    schedule: tuple[Counted, ...]
    meanings: tuple[tuple[Act, ...], ...] = ()

    def from_nbest(self) -> Dialog:
        turns = (
            replace(turn, cnet=_fused(Cnet(), nbest, 0.0))
            for turn, nbest in zip(self.dialog.turns, self.live, strict=True)
        )
        return Dialog(self.dialog.id, tuple(turns), "DSTC2, the live recogniser's n-best lists, aligned")

    def fused(self) -> Dialog:
        turns = (
            replace(turn, cnet=_fused(turn.cnet, nbest, FUSED_CNET_WEIGHT))
            for turn, nbest in zip(self.dialog.turns, self.live, strict=True)
        )
        return Dialog(self.dialog.id, tuple(turns), "DSTC2, the live n-best lists fused into the batch cnets")


class Split(Struct):
    """Calls by id, in the official order. Each stays encoded until it is used."""

    calls: dict[str, Raw]
    ontology: Ontology | None


class _OntologyRecord(Struct):
    informable: dict[str, list[str]]
    requestable: list[str]


def parse_splits(source: Path, splits: list[str]) -> dict[str, Split]:
    logs: dict[str, Raw] = {}
    labels: dict[str, Label] = {}
    others: dict[str, bytes] = {}
    for path, data in files.contents(source):
        if path.name == "log.json":
            logs[path.parent.name] = Raw(msgspec.msgpack.encode(_call(_decode(data, Log, path), path)))
        elif path.name == "label.json":
            labels[path.parent.name] = _decode(data, Label, path)
        elif path.name == files.ONTOLOGY or path.suffix == ".flist":
            others[path.name] = data

    ontology = None
    if files.ONTOLOGY in others:
        record = _decode(others[files.ONTOLOGY], _OntologyRecord, files.ONTOLOGY)
        goals = {slot: record.informable.get(slot, []) for slot in TRACKED_GOALS}
        ontology = Ontology.of(goals, record.requestable)

    parsed = {}
    for split in splits:
        listed = others.get(files.list_name(split), b"").decode("utf-8", "replace").split()
        if not listed:
            raise InputError(f"it has no list of calls named {files.list_name(split)}")
        ids = (line.rstrip("/").rpartition("/")[2] for line in listed)
        parsed[split] = Split({id: _labelled(id, logs, labels) for id in ids}, ontology)
    return parsed


def _decode(data: bytes, kind: type[T], place: object) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None


def _call(log: Log, place: object) -> Call:
    live = tuple(
        tuple((each.asr_hyp, each.score) for each in turn.input.live.asr_hyps) if turn.input.live else ()
        for turn in log.turns
    )
    with at(str(place)):
        return Call(dialog_from_log(log), live, schedule_2(log))


def _labelled(id: str, logs: dict[str, Raw], labels: dict[str, Label]) -> Raw:
    if id not in logs or id not in labels:
        raise InputError(f"call {id} has no {'label' if id in logs else 'log'}.json")
    call = msgspec.msgpack.decode(logs[id], type=Call)
    dialog, meanings = with_labels(call.dialog, labels[id]), tuple(turn.meaning for turn in labels[id].turns)
    return Raw(msgspec.msgpack.encode(replace(call, dialog=dialog, meanings=meanings)))


def _fused(cnet: Cnet, nbest: NbestList, cnet_weight: float) -> Cnet:
    weights = softmax([score for _, score in nbest])
    sentences = [(text.split(), weight) for (text, _), weight in zip(nbest, weights, strict=True)]
    given = (cnet.scores(), [step.times for step in cnet.steps])
    return Cnet.from_scores(*fuse(given, sentences or [([], 1.0)], cnet_weight))
