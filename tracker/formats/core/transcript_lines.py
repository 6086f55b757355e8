"""Lines with an utterance's id and its words, as sclite and Kaldi keep them."""

import re
from collections.abc import Iterator

from tracker import limits
from tracker.errors import InputError, quoted
from tracker.formats.core import Notes, Source
from tracker.formats.core.numbers import is_number
from tracker.formats.core.titles import data_lines

# Sphinx adds a score to the id.
_TRN = re.compile(r"(?P<text>[^|]*?)(?<!\S)\((?P<id>[\w./-]++)(?: -?\d{2,}+)?\)")
_ID = re.compile(r"[\d_]")


def is_trn(source: Source) -> bool:
    """Most lines end in an id in brackets, which is neither a score nor a word."""
    lines = [line for line in source.head if not line.startswith((";;", "#"))]
    ids = [match["id"] for line in lines if (match := _TRN.fullmatch(line)) and ": " not in line]
    # One line can end in (north-east), but not every line of several.
    are_compounds = len(set(ids)) == len(lines) > 1 and all("-" in id[1:] for id in ids)
    ids = [id for id in ids if are_compounds or (_ID.search(id) and (id[:2] == "00" or not is_number(id)))]
    return 2 * len(ids) > len(lines) or len(ids) == len(lines) - 1 == 1


def transcript_lines(source: Source, notes: Notes) -> Iterator[tuple[int, str, str]]:
    """Each line's number, id and words."""
    if not is_trn(source):
        yield from ((number, id, " ".join(words)) for number, (id, *words) in source.rows())
        return
    for number, line in data_lines(source, _TRN.fullmatch, notes):
        if line.startswith((";;", "#")):
            continue
        if line.count(" ") > limits.STEPS.most:
            raise limits.STEPS.exceeded().at(f"line {number}")
        if not (match := _TRN.fullmatch(line)):
            raise InputError(f"line {number}: it does not end in an id in brackets, unlike the other lines")
        if other := re.search(
            r"(?<!\S)\(\S*[\d_]\S*|^-?\d*+[.,]\d++\s|\d[.,:]\d++\s++\d++[.,:]\d", match["text"]
        ):
            raise InputError(f"line {number}: {quoted(other[0])} stands among the words")
        yield number, match["id"], " ".join(match["text"].split())
