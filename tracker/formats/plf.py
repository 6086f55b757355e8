"""The Python Lattice Format of Moses and cdec: one lattice a line. It looks like Python, and is never run."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker import limits
from tracker.dialog import EPSILON
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Job, Source, Utterance
from tracker.formats.core.lattices import lattice_utterance, word_penalty
from tracker.formats.core.numbers import number, whole_number
from tracker.lattice import WeightedLattice, WeightedLink

_STRING = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_START = re.compile(r"""\(\s*\(\s*\(\s*u?['"]""")
_ARC = re.compile(
    rf"""\(\s*+u?({_STRING})\s*+,\s*+(?:\{{((?:{_STRING}|[^{{}}'"])*+)\}}\s*+,)?([^()'"{{}}]*+)\)[\s,]*+"""
)
_FEATURE = re.compile(rf"({_STRING})\s*+:\s*+([^\s,]++)")
_OPEN, _CLOSE = re.compile(r"\(\s*+"), re.compile(r"\)[\s,]*+")
_EXPECTED = ("( to open a lattice", ") to close the lattice", "an arc such as ('word', 0.5, 1)")
_ESCAPE = re.compile(r"\\(.)")
_EMPTY = frozenset({"", "*EPS*", "*eps*", EPSILON})


class _Arc(Struct, frozen=True, gc=False):
    source: int
    target: int
    word: str
    scores: tuple[float, ...]


def recognises(source: Source) -> bool:
    return any(_START.match(line) for line in (*source.head, "".join(source.head[:3])))


def read(job: Job) -> Iterator[Utterance]:
    lines = list(job.source.lines())
    while lines and not lines[-1][1]:
        lines.pop()
    # Text above the first lattice is a title. Blank lines count, to stay in step with the references.
    first = next((index for index, (_, line) in enumerate(lines) if line.startswith("(")), 0)
    lines = lines[first:] if any(line for _, line in lines[:first]) else lines
    if lines and lines[0][1] in ("(", "(("):
        lines = list(_unfolded(lines))
    limits.DIALOGS.check(len(lines))
    lattices = []
    for line_number, line in lines:
        with at(f"line {line_number}"):
            lattices.append((line_number, *_parse(line or "()")))

    arcs = [arc for _, arcs, _ in lattices for arc in arcs]
    # Moses takes probabilities, and cdec logs. The few scores with the other sign are then errors.
    lead = sum((arc.scores[0] > 0) - (arc.scores[0] < 0) for arc in arcs if arc.scores)
    domain = job.domain(ScoreDomain.PROBABILITY if lead > 0 else ScoreDomain.LN, usual=None)
    if any(len(arc.scores) > 1 for arc in arcs):
        job.assume("Where an arc has several scores, the first is used.")
    if any(not line for _, line in lines):
        job.assume("A blank line is an empty lattice.")
    scale = job.number("acoustic_scale", 1.0, "Log scores are scaled by {:g}.")
    penalty = word_penalty(job)

    def weight(arc: _Arc) -> float:
        score = scale * domain.ln(arc.scores[0]) if arc.scores and scale else 0.0
        return score + (0.0 if arc.word == EPSILON else penalty)

    for index, (line_number, arcs, end) in enumerate(lattices, 1):
        with at(f"line {line_number}"):
            links = [WeightedLink(arc.source, arc.target, arc.word, weight(arc), line_number) for arc in arcs]
        weighted = WeightedLattice(links, 0, {end if links else 0: 0.0})
        yield lattice_utterance(str(index) if len(lattices) > 1 else "", weighted, job, may_dangle=True)


def _unfolded(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join lattices that are spread over several lines, as Moses's manual prints them."""
    depth, parts = 0, []
    for line_number, line in lines:
        if line:
            parts.append((line_number, line))
            bare = re.sub(rf"{_STRING}|['\"].*", "", line)
            depth += bare.count("(") - bare.count(")")
        if parts and (depth <= 0 or line_number == lines[-1][0]):
            yield parts[0][0], "".join(part for _, part in parts)
            depth, parts = 0, []


def _parse(line: str) -> tuple[list[_Arc], int]:
    """The arcs, and the number of the final node. Brackets hold the lattice, then a node, then an arc."""
    arcs: list[_Arc] = []
    node = depth = position = 0
    while depth or not position:
        if depth == 2 and (match := _ARC.match(line, position)):
            with at(f"column {position + 1}"):
                arcs.append(_arc(node, match))
        elif depth < 2 and (match := _OPEN.match(line, position)):
            depth += 1
        elif depth and (match := _CLOSE.match(line, position)):
            node, depth = node + (depth == 2), depth - 1
        else:
            found = quoted(line[position:]) if position < len(line) else "the end of the line"
            cut = "" if line.count("(") <= line.count(")") else ". Is the line cut off?"
            raise InputError(f"column {position + 1}: expected {_EXPECTED[depth]}, but found {found}{cut}")
        limits.LATTICE_LINKS.check(max(len(arcs), node))
        position = match.end()
    if position < len(line):
        raise InputError(f"column {position + 1}: {quoted(line[position:])} follows the end of the lattice")
    for arc in (arc for arc in arcs if arc.target > node):
        cause = f"it leads to node {arc.target}, past the last, {node}"
        raise InputError(f"the arc {quoted(arc.word)} dangles: {cause}")
    return arcs, node


def _arc(node: int, match: re.Match[str]) -> _Arc:
    *scores, distance = match[3].strip().removesuffix(",").split(",")
    if match[2] is not None:
        features = {name[1:-1]: value for name, value in _FEATURE.findall(match[2])}
        scores = [features.pop("LatticeCost_0")] if "LatticeCost_0" in features else []
        scores.extend(features.values())
    if (steps := whole_number(distance)) == 0:
        raise InputError("an arc with distance 0 makes a cycle, and a lattice has none")
    word = _ESCAPE.sub(r"\1", match[1][1:-1])
    word = word.partition("|")[0] or word  # Moses puts further factors, such as the lemma, after a bar.
    return _Arc(node, node + steps, EPSILON if word in _EMPTY else word, tuple(map(number, scores)))


FORMAT = Format("plf", "PLF lattice", recognises, read)
