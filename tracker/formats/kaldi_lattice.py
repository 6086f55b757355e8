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
from tracker.formats.core.lattices import cut_off, lattice_utterance, word_penalty
from tracker.formats.core.numbers import is_number, number, whole_number
from tracker.formats.core.symbols import is_id, word_lookup
from tracker.lattice import WeightedLattice, WeightedLink

_BINARY = re.compile(rb"(?:\S{1,1000} (?:\0B)?)?\xd6\xfd\xb2\x7e")
_COST = r"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|inf(?:inity)?|nan)"
_WEIGHT = re.compile(rf"{_COST},{_COST}(?:,[\d_]*)?", re.IGNORECASE)
_WEIGHTED_ARC = re.compile(rf"\d+\s+\d+\s+(?:\d+\s+)?\S+\s+{_WEIGHT.pattern}", re.IGNORECASE)
_FIRST_ARC = re.compile(r"0\s+\d+\s+(?:\d+\s+)?\S+")
_LIKE_A_WEIGHT = re.compile(rf"{_COST},.*|-?\d*\.\d+", re.IGNORECASE)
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
    has_key = len(rows) > 2 and len(rows[0].split()) == 1 and bool(_FIRST_ARC.fullmatch(rows[1]))
    return has_key and any(is_id(row) or _WEIGHTED_ARC.fullmatch(row) for row in rows[1:])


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
            is_over = opens or bool(entry and entry.finals and not spaced)
            is_key = not entry or (after_blank and (is_over or whole_number(fields[0]) not in states))
        else:
            is_key = not is_id(fields[0]) and not (len(fields) > 3 and "," in fields[-1])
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
        raise cut_off(f"line {entries[-1].line}: no lattice follows the key {quoted(entries[-1].key)}")
    return entries


def _arc(line: int, fields: list[str]) -> _Arc:
    """`state [weight]`, `source target word [weight]` or `source target input word [weight]`."""
    if len(fields) > 5:
        raise InputError(f"{quoted(' '.join(fields))} has {len(fields)} fields, and an arc has at most 5")
    # With four fields, the last is a weight or the word that follows an input label.
    is_fourth = len(fields) == 4 and (not is_id(fields[2]) or _LIKE_A_WEIGHT.fullmatch(fields[3]))
    weighted = is_fourth or len(fields) in (2, 5)
    parts = fields[-1].split(",") if weighted else []
    labels = fields[2 : len(fields) - bool(weighted)]
    if len(parts) > 3 or (len(fields) == 2 and is_id(fields[1]) and fields[1] != "0"):
        raise cut_off(f"{quoted(fields[-1])} is not a weight, such as 2.5,310.2,4_4_7")
    # OpenFst writes Infinity for a weight of 0, as on a state that is not final.
    graph, acoustic = (math.inf if part == "Infinity" else number(part) for part in [*parts, "0", "0"][:2])
    frames = parts[2].count("_") + 1 if len(parts) == 3 and parts[2] else 0
    word = labels[-1] if labels else ""
    if _WEIGHT.fullmatch(word) or (labels[1:] and not is_id(labels[0]) and is_number(word)):
        raise InputError(f"{quoted(word)} stands where the word should, and looks like a cost")
    if len(labels) == 2:
        frames = int(labels[0] != "0")
    target = whole_number(fields[1]) if labels else None
    return _Arc(line, whole_number(fields[0]), target, word, graph, acoustic, frames)


def _weighted(entry: _Entry, scale: float, penalty: float, times: dict[int, float]) -> WeightedLattice:
    def weight(arc: _Arc) -> float:
        score = -math.inf if math.inf in (arc.graph, arc.acoustic) else -arc.graph - scale * arc.acoustic
        return score + (0.0 if arc.target is None or arc.label == EPSILON else penalty)

    if not entry.arcs:
        return WeightedLattice([], 0, {0: 0.0})
    ends = {arc.source: weight(arc) for arc in entry.finals if weight(arc) > -math.inf}
    if not ends:
        cause = f"the lattice that starts on line {entry.line} has no final state"
        raise cut_off(f"line {entry.arcs[-1].line}: {cause}")
    links = [WeightedLink(it.source, it.target or 0, it.label, weight(it), it.line) for it in entry.arcs]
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
