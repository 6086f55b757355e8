"""The lines of HTK's Standard Lattice Format, as fields. `tracker.formats.slf` gives them their meaning."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import Struct

from tracker import limits
from tracker.errors import InputError, at, quoted
from tracker.formats.core.lattices import cut_off
from tracker.formats.core.numbers import number, whole_number

_HEADER_NAMES = {"VERSION": "V", "UTTERANCE": "U", "SUBLAT": "S", "NODES": "N", "LINKS": "L"}
_NODE_NAMES = {"time": "t", "WORD": "W"}
_BODY_NAMES = _NODE_NAMES | {"START": "S", "END": "E", "acoustic": "a", "language": "l", "ngram": "n"}
# A quote that is not closed at the end of its field is part of the word, as in W='CAUSE.
_FIELD = re.compile(
    r"""\s*+([^\s=]++)\s*+=(?:"((?:[^"\\]|\\.)*+)"(?!\S)|'((?:[^'\\]|\\.)*+)'(?!\S)"""
    r"""|\s++(?=[^\s=]++(?!\S))(\S++)|((?:\\.|\S)*+))"""
)
_SPECIAL = re.compile(r"""\\|=["']""")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)", re.DOTALL)
_SUB_LATTICES = "sub-lattices belong to grammar networks; expand them first, with HTK's HBuild -x"


class SlfLink(Struct, frozen=True, gc=False):
    """A link as the file has it. What it leaves out is None."""

    line: int
    source: int
    target: int
    word: str | None
    acoustic: float | None
    language: float | None
    pronunciation: float | None
    posterior: float | None


@dataclass
class SlfLattice:
    """`header` maps each field's short name to its value and line."""

    from_pocketsphinx: bool = False
    header: dict[str, tuple[str, int]] = field(default_factory=dict)
    words: dict[int, str | None] = field(default_factory=dict)
    times: dict[int, float] = field(default_factory=dict)
    links: list[SlfLink] = field(default_factory=list)
    last_line: int = 0

    def number(self, name: str, default: float) -> float:
        if name not in self.header:
            return default
        text, line = self.header[name]
        with at(f"line {line}: {name}="):
            return whole_number(text) if name in ("N", "L", "start", "end") else number(text)


def slf_lattices(lines: Iterable[tuple[int, str]]) -> Iterator[SlfLattice]:
    """The lattices of a stream: a header line after nodes or links starts the next one."""
    lattice, announced = SlfLattice(), False
    for line_number, line in lines:
        if not line or line[0] == "#" or line == ".":
            announced = announced or "PocketSphinx" in line
            continue
        with at(f"line {line_number}"):
            if (fields := line_fields(line, literal=lattice.from_pocketsphinx)) is None:
                if not lattice.last_line:
                    continue  # A title above the header.
                raise cut_off(f"{quoted(line)} is not a list of name=value fields")
            if "J" in fields:
                lattice.links.append(_link(_short_names(fields, _BODY_NAMES), line_number))
                limits.LATTICE_LINKS.check(len(lattice.links))
            elif "I" in fields:
                _add_node(lattice, _short_names(fields, _NODE_NAMES))
            else:
                fields = _short_names(fields, _HEADER_NAMES)
                if lattice.words or lattice.links or ("L" in lattice.header and "V" in fields):
                    yield lattice
                    lattice = SlfLattice()
                lattice.from_pocketsphinx, announced = lattice.from_pocketsphinx or announced, False
                lattice.header |= {name: (value, line_number) for name, value in fields.items()}
                if "S" in fields:
                    raise InputError(_SUB_LATTICES)
        lattice.last_line = line_number
    if lattice.last_line:
        yield lattice


def line_fields(line: str, literal: bool = False) -> dict[str, str] | None:
    """None if the line is not made of fields. PocketSphinx escapes nothing, so its lines are literal."""
    if literal or not _SPECIAL.search(line):
        with suppress(ValueError):
            return dict([each.split("=", 1) for each in line.split()])
    fields: dict[str, str] = {}
    position = 0
    while position < len(line):
        if not (match := _FIELD.match(line, position)):
            return fields if fields and line[position:].lstrip().startswith("#") else None
        fields[match[1]] = _unescaped(match[2] or match[3] or match[4] or match[5] or "")
        position = match.end()
    return fields


def _unescaped(text: str) -> str:
    """An octal escape is one byte of the word's UTF-8 form."""
    data = _ESCAPE.sub(lambda it: bytes([int(it[1], 8)]) if len(it[1]) == 3 else it[1], text.encode())
    return data.decode(errors="backslashreplace")


def _short_names(fields: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    return fields if fields.keys().isdisjoint(names) else {names.get(it, it): fields[it] for it in fields}


def _add_node(lattice: SlfLattice, fields: dict[str, str]) -> None:
    node = whole_number(fields["I"])
    if "L" in fields:
        raise InputError(_SUB_LATTICES)
    if node in lattice.words:
        raise InputError(f"node {node} is defined twice")
    lattice.words[node] = fields.get("W")
    if "t" in fields:
        lattice.times[node] = number(fields["t"])


def _link(fields: dict[str, str], line: int) -> SlfLink:
    if "S" not in fields or "E" not in fields:
        raise cut_off("a link needs its start node S= and its end node E=")
    texts = map(fields.get, "alrp" if "l" in fields else "anrp")
    # SRILM writes the log of 0 as -inf.
    scores = [None if text is None else -math.inf if text == "-inf" else number(text) for text in texts]
    return SlfLink(line, whole_number(fields["S"]), whole_number(fields["E"]), fields.get("W"), *scores)
