"""The notation of the pattern files and of names.txt.

A rule is `name:` and then indented lines of alternatives, separated by `|`.

    3* a b        an alternative that is three times as likely
    (a|b) [a|b]   one of these; one of these or, half of the time, nothing
    <rule>        what the rule gives. With <-rule> its values are refused, and with <=rule> they are the
                  goals held already. <!rule> refuses them after naming them, so it names no rival of a goal,
                  and <~rule> only mentions them
    {food}        a value, by its own name. {food.dish} takes a name from that list in names.txt
    {area=north}  sets a goal with no words, and {?phone} a request.
    {agreed}      accepts the value that the system asked about last, {first} the one before it, and {denied}
                  refuses it. {indifferent} does not mind about any slot that was asked for
    {plain}       a word with no bearing on the task. {fragment} is part of a name, {word} is either of these
                  or a cue such as "not", and {unknown} is <unk>
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from tracker.dialog.words import spoken_words

_FOLDER = Path(__file__).parent
_TOKEN = re.compile(r"[\d.]+\*|<[^>]+>|\{[^}]+\}|[()\[\]|]|[^\s()\[\]|<{]+")
_CLOSERS = {"(": ")", "[": "]"}

Name = tuple[str, ...]


class Choice(NamedTuple):
    """An item is a word, a `<rule>`, a `{marker}` or another choice. `bounds` are cumulative weights."""

    options: "list[list[str | Choice]]"
    bounds: list[float]

    def tokens(self) -> Iterator[str]:
        for item in (item for option in self.options for item in option):
            yield from [item] if isinstance(item, str) else item.tokens()


@cache
def rules() -> dict[str, Choice]:
    bodies: dict[str, list[str]] = {}
    for line in _lines("patterns.txt") + _lines("replies.txt") + _lines("mentions.txt"):
        if line.startswith(" "):
            bodies[next(reversed(bodies))].append(line)
        else:
            bodies[line.removesuffix(":")] = []
    return {name: _choice(iter(_TOKEN.findall("|".join(lines)))) for name, lines in bodies.items()}


@cache
def names() -> dict[str, dict[str, list[Name]]]:
    """For each `slot.kind`, each value's names."""
    lists: dict[str, dict[str, list[Name]]] = {}
    for line in _lines("names.txt"):
        if line.startswith("["):
            kind = lists[line.strip("[]")] = {}
        else:
            value, listed = line.split(":")
            kind[value] = [tuple(spoken_words(name)) for name in listed.split(",")]
    return lists


def _lines(file: str) -> list[str]:
    lines = (_FOLDER / file).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _choice(tokens: Iterator[str], closer: str | None = None) -> Choice:
    options: list[list[str | Choice]] = [[]]
    weights = [1.0]
    while (token := next(tokens, None)) != closer:
        if token is None or token in _CLOSERS.values():
            raise ValueError(f"the brackets do not match after {options[-1]}")
        if token == "|":
            options.append([])
            weights.append(1.0)
        elif token in _CLOSERS:
            options[-1].append(_choice(tokens, _CLOSERS[token]))
        elif token.endswith("*"):
            weights[-1] = float(token[:-1])
        else:
            options[-1].extend([token] if token[0] in "<{" else spoken_words(token))
    if closer == "]":
        options.append([])
        weights.append(sum(weights))
    return Choice(options, list(accumulate(weights)))
