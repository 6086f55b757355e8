"""Telling speech from data. Formats that take any line as words ask here first."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from statistics import median_low

from tracker.errors import quoted

# The least `likeness` that speaks for rival sentences, where keys or scores do too.
RIVALS_ALIKE = 0.55

_MARK = re.compile(r"\[[a-zA-Z_ -]++\](?!\()|</?[\w-]++>|\{[\w-]++\}|\((?:\d++|s)\)")
_NOT_SAID = re.compile(
    r"""[=\\|{}\[\]▁\ufffd\x00-\x1f] | \w\([\w"'] | ^[<#]! | ://      # markup and code
    | ^["'(]?(?:-\.?\d | (?:0|\d{3,})?[.,]\d | 00\d)                # a score or a padded number
    | ^["'(]?(?:0?0:\d\d | \d++:\d\d:\d\d) | -00\d\d                # a time stamp
    | ^(?=.*_).*\d | ^[a-z]++/(?:NN|JJ|VB) | \.(?:wav|flac|mp3)$               # an id or a file""",
    re.VERBOSE,
)
_ANNOUNCERS = "at|by|for|to|from|of|or|and|is|about|than|until|under|over|below|above|around"
_UNANNOUNCED = "".join(rf"(?<!\b{word} )" for word in _ANNOUNCERS.split("|"))
_LAST_FRACTION = re.compile(rf"(?<=[ ,;]){_UNANNOUNCED}\d++[.,]\d++$")
# What a line of data has in the same place as its neighbours, and a sentence only by chance.
_COLUMNS = {
    "start with a name": r"^(?:(?:\S++ ){0,3}\S+: |\[[A-Z][a-z]++\] |[A-Z][a-z]++ - |[$>] )",
    "start with a number or an id": r"^(?![2-9] \D*+$|\d++(?:st|nd|rd|th) )[^\s\d]*+\d",
    "end with a number": rf".* {_UNANNOUNCED}\d[\d.,:]*+$",
    "end with a tag": r"(?=.*[a-z\d]).*[ /](?!OK|UK|USA?$|ASAP)(?:[A-Z][A-Z\d]*+|[BI]-\w++)$|[A-Z']++  \S",
    "have commas between cells": r"^[^,]*+(?:,[^\s,\d][^,]*+|(?:,[^,]*+){2,}+)(?<![.?!])$",
}


def stray(line: str) -> str | None:
    """The first thing in a line that nobody would say, such as a score, a time stamp, an id or markup."""
    tokens = _MARK.sub(" mark ", line).split()
    if tokens and re.match(r"[a-zA-Z]{3,}+\d", tokens[0]):
        return tokens[0]
    if len(tokens) > 1 and _LAST_FRACTION.search(line):
        return tokens[-1]
    numbers = [token for token in tokens[:2] if re.fullmatch(r"[\d.,]*\d", token)]
    return next(filter(_NOT_SAID.search, tokens), numbers[1] if numbers[1:] and tokens[2:] else None)


def fault_of(line: str) -> str | None:
    """Why a line is no plain sentence."""
    if "\t" in line:
        return "it has columns, with tabs between them"
    token = stray(line)
    cause = f", since it holds {quoted(token)}" if token != line else ""
    return token and f"{quoted(line)} is not a plain sentence{cause}"


def shared_column(lines: Sequence[str]) -> str | None:
    found = Counter(kind for line in lines for kind, shape in _COLUMNS.items() if re.match(shape, line[:200]))
    kind, count = found.most_common(1)[0] if found else ("", 0)
    return f"{count} of the lines {kind}" if count > 1 and 2 * count >= len(lines) else None


def likeness(sentences: Sequence[str]) -> float:
    """From 0 to 1, how much most are spelt like the first, as rival transcriptions of one utterance are."""
    first, *others = (sentence.lower()[:200] for sentence in sentences[:10])
    return median_low([SequenceMatcher(None, first, other).ratio() for other in others] or [0.0])
