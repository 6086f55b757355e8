"""Kaldi's text lattices, compact or not. A binary archive is refused with the command that converts it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from msgspec import Struct

from tracker import limits
from tracker.dialog import EPSILON
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Evidence, Format, Job, Source, Utterance
from tracker.formats.core.lattices import lattice_utterance, word_penalty
from tracker.formats.core.numbers import is_number, number, whole_number
from tracker.formats.core.symbols import is_id, word_lookup
from tracker.lattice import WeightedLattice, WeightedLink

_BINARY = re.compile(rb"(?:\S{1,1000} (?:\0B)?)?\xd6\xfd\xb2\x7e")
_COST = r"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_WEIGHT = re.compile(rf"{_COST},{_COST}(?:,[\d_]*)?", re.IGNORECASE)
_WEIGHTED_ARC = re.compile(rf"\d+\s+\d+\s+(?:\d+\s+)?\S+\s+{_WEIGHT.pattern}", re.IGNORECASE)
_BARE_ARC = re.compile(r"\d+\s+\d+\s+(?:\d+\s+)?\S+")
_FRAME_SECONDS = 0.01


class _Arc(Struct, gc=False):
    """A final state is an arc with no target."""

    line: int
    source: int
    target: int | None
    label: str
    graph: float
    acoustic: float
    frames: int


@dataclass
class _Entry:
    key: str
    line: int
    arcs: list[_Arc] = field(default_factory=list)
    finals: list[_Arc] = field(default_factory=list)


def recognises(source: Source) -> bool:
    if _BINARY.match(source.data):
        return True
    rows = source.head
    for above, row in pairwise(["", *rows[:6]]):
        if _WEIGHTED_ARC.fullmatch(row):
            # A table row with a decimal comma looks the same, but the header above it is longer than a key.
            return row.count(",") > 1 or len(above.split()) < 4 or is_id(above.split()[0])
    body = rows[1:]
    return (
        len(body) > 1
        and len(rows[0].split()) == 1
        and body[0].split()[0] == "0"
        and bool(_BARE_ARC.fullmatch(body[0]))
        and any(is_id(row) or _WEIGHTED_ARC.fullmatch(row) for row in body)
    )


def read(job: Job) -> Iterator[Utterance]:
    if _BINARY.match(job.source.data):
        raise InputError(
            "this is a binary Kaldi lattice. Turn it into text with Kaldi, and open that with its words.txt:",
            command="lattice-copy 'ark:gunzip -cf LATTICES |' ark,t:lattices.txt",
        )
    entries = _entries(job.source)
    word_of = word_lookup(job, (arc.label for entry in entries for arc in entry.arcs))
    advice = "Kaldi does not store the scale: 1 suits chain models, and about 0.1 others."
    scale = job.number("acoustic_scale", 1.0, "Acoustic costs are scaled by {:g}. " + advice)
    penalty = word_penalty(job)
    for entry in entries:
        for arc in entry.arcs:
            with at(f"line {arc.line}"):
                arc.label = word_of(arc.label)
        weighted = _weighted(entry, scale, penalty, _times(entry, job))
        yield lattice_utterance(entry.key, weighted, job, may_dangle=False)


def _entries(source: Source) -> list[_Entry]:
    entries: list[_Entry] = []
    states: set[int] = set()
    previous_line, spaced = -1, False
    for (line, fields), (_, following) in pairwise(chain(source.rows(), [(0, [])])):
        after_blank, previous_line = line > previous_line + 1, line
        entry = entries[-1] if entries else None
        if len(fields) == 1 and is_id(fields[0]):
            # A lone number is a final state, unless it stands where a key would.
            opens = len(following) > 2 and following[0] == "0"
            is_key = entry is None or (
                after_blank
                and (opens or whole_number(fields[0]) not in states or (bool(entry.finals) and not spaced))
            )
        else:
            is_key = not is_id(fields[0]) and not _looks_like_arc(fields)
        if is_key:
            # A title is text with no lattice under it. An empty lattice has a one-word key and a blank line.
            if entry and not entry.arcs and not entry.finals and (" " in entry.key or not after_blank):
                entries.pop()
            entries.append(_Entry(" ".join(fields), line))
            limits.DIALOGS.check(len(entries))
            states, spaced = set(), False
            continue
        if entry is None:
            entries.append(entry := _Entry("", line))
        with at(f"line {line}"):
            arc = _arc(line, fields)
        if after_blank and not spaced and entry.finals and entry.arcs and arc.source == entry.arcs[0].source:
            raise InputError(f"line {line}: a lattice starts here with no key above it")
        spaced = spaced or after_blank
        if arc.target is None:
            entry.finals.append(arc)
        else:
            entry.arcs.append(arc)
            states.add(arc.target)
            limits.LATTICE_LINKS.check(len(entry.arcs))
    if entries and not entries[-1].arcs and not entries[-1].finals and not source.text.endswith("\n\n"):
        raise InputError(
            f"line {entries[-1].line}: no lattice follows the key {quoted(entries[-1].key)}. "
            "Is the file cut off?"
        )
    return entries


def _looks_like_arc(fields: list[str]) -> bool:
    return len(fields) > 3 and "," in fields[-1]


def _arc(line: int, fields: list[str]) -> _Arc:
    """`state [weight]`, `source target word [weight]` or `source target input word [weight]`."""
    if len(fields) > 5:
        raise InputError(f"{quoted(' '.join(fields))} has {len(fields)} fields, and an arc has at most 5")
    # With four fields, the last is a weight or the word that follows an input label.
    weighted = len(fields) in (2, 5) or (
        len(fields) == 4
        and (not is_id(fields[2]) or re.fullmatch(rf"{_COST},.*|-?\d*\.\d+", fields[3], re.I))
    )
    parts = fields[-1].split(",") if weighted else []
    labels = fields[2 : len(fields) - bool(weighted)]
    if len(parts) > 3 or (len(fields) == 2 and is_id(fields[1]) and fields[1] != "0"):
        raise InputError(
            f"{quoted(fields[-1])} is not a weight, such as 2.5,310.2,4_4_7. Is the file cut off?"
        )
    graph, acoustic = (_cost(part) for part in [*parts, "0", "0"][:2])
    frames = parts[2].count("_") + 1 if len(parts) == 3 and parts[2] else 0
    if _WEIGHT.fullmatch("".join(labels[-1:])) or (
        labels[1:] and not is_id(labels[0]) and is_number(labels[1])
    ):
        raise InputError(f"{quoted(labels[-1])} stands where the word should, and looks like a cost")
    if len(labels) == 2:
        frames = int(labels[0] != "0")
    target = whole_number(fields[1]) if labels else None
    return _Arc(line, whole_number(fields[0]), target, labels[-1] if labels else "", graph, acoustic, frames)


def _cost(text: str) -> float:
    """OpenFst writes Infinity for a weight of 0, as on a state that is not final."""
    return math.inf if text == "Infinity" else number(text)


def _weighted(entry: _Entry, scale: float, penalty: float, times: dict[int, float]) -> WeightedLattice:
    def weight(arc: _Arc) -> float:
        score = -math.inf if math.inf in (arc.graph, arc.acoustic) else -arc.graph - scale * arc.acoustic
        return score + (0.0 if arc.target is None or arc.label == EPSILON else penalty)

    if not entry.arcs:
        return WeightedLattice([], 0, {0: 0.0})
    ends = {arc.source: weight(arc) for arc in entry.finals if weight(arc) > -math.inf}
    if not ends:
        raise InputError(
            f"line {entry.arcs[-1].line}: the lattice that starts on line {entry.line} has no final state. "
            "Is the file cut off?"
        )
    links = [
        WeightedLink(arc.source, arc.target or 0, arc.label, weight(arc), arc.line) for arc in entry.arcs
    ]
    first = min(entry.arcs[:1] + entry.finals[:1], key=lambda arc: arc.line)
    return WeightedLattice(links, first.source, ends, times)


def _times(entry: _Entry, job: Job) -> dict[int, float]:
    """Each state's time, if the lattice looks word-aligned. Otherwise frames say little about words."""
    lengths = [arc.frames for arc in entry.arcs if arc.label != EPSILON]
    if not lengths or min(lengths) == 0 or max(lengths) == 1 or any(arc.frames for arc in entry.finals):
        return {}
    leaving: dict[int, list[_Arc]] = {}
    for arc in entry.arcs:
        leaving.setdefault(arc.source, []).append(arc)
    frames = {entry.arcs[0].source: 0}
    pending = list(frames)
    while pending:
        for arc in leaving.get(state := pending.pop(), ()):
            if (target := arc.target or 0) not in frames:
                pending.append(target)
            if frames.setdefault(target, frames[state] + arc.frames) != frames[state] + arc.frames:
                return {}
    text = "Times take a frame to last {:g} s; chain models use 0.03."
    length = job.number("frame_length", _FRAME_SECONDS, text)
    return {state: count * length for state, count in frames.items()}


FORMAT = Format("kaldi-lattice", "Kaldi lattice", recognises, read, Evidence.MAGIC_BYTES)
