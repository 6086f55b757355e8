"""WCN-BERT's cnets. A line is a turn: `system acts <=> word:step:score … <=> labels`."""

import re
from collections.abc import Iterator

from tracker import limits
from tracker.dialog import EPSILON, Act, Cnet, Dialog, Turn
from tracker.errors import InputError, at, quoted
from tracker.formats.core import UNSTATED_ACTS, Format, Job, Source
from tracker.formats.core.numbers import NUMBER, probability, whole_number

_LINE = re.compile(rf"(?:.*?<=>\s*+)?[^\s:]*[^\s:\d][^\s:]*+:\d++:{NUMBER}(?:\s++\S+:\d++:|\s*+<=>|$)")
_ROOT = re.compile("<cls>:-1:", re.IGNORECASE)
_ACT_WORD = re.compile(r"(\S+):(-?\d++):\d++:([1-4])")
# The layout splits DSTC2's names into English words.
_NAMES = {"welcome message": "welcomemsg", "request more": "reqmore", "address": "addr"}


def recognises(source: Source) -> bool:
    return not source.is_json and any(source.starts_with(each.match) for each in (_LINE, _ROOT))


def read(job: Job) -> Iterator[Dialog]:
    job.assume("The layout does not say where a call ends, and has no goals. Each line is a dialog.")
    lines = job.lines(lambda line: "<=>" in line or _LINE.match(line))
    for count, (line_number, line) in enumerate(lines, 1):
        with at(f"line {line_number}"):
            fields = line.split("<=>")
            if len(fields) not in (1, 3, 4) or (len(fields) == 4 and len(fields[0].split()) != 1):
                raise InputError("expected system acts, a cnet and labels, with <=> between them")
            acts = _acts(fields[-3]) if len(fields) > 1 else UNSTATED_ACTS
            turn = Turn(_cnet(fields[-2] if len(fields) > 1 else line), acts)
        id = fields[0].strip() if len(fields) == 4 else f"{job.source.stem}-{count}"
        yield Dialog(id, (turn,), FORMAT.title)


def _cnet(text: str) -> Cnet:
    steps: dict[int, list[tuple[str, float]]] = {}
    for item in text.split():
        word, *numbers = item.rsplit(":", 2)
        if len(numbers) < 2 or re.search(r":-?\d", word):
            raise InputError(f"{quoted(item)} is not word:step:score")
        place = whole_number(numbers[0])
        if place < next(reversed(steps), 0):
            raise InputError(f"{quoted(item)} goes back to an earlier step")
        step = steps.setdefault(place, [])
        step.append((EPSILON if word.lower() in ("", "!null") else word, probability(numbers[1])))
        limits.STEPS.check(len(steps))
        limits.HYPOTHESES.check(len(step))
    return Cnet.from_scores(
        step for step in steps.values() if any(word.lower() not in ("<s>", "</s>") for word, _ in step)
    )


def _acts(text: str) -> tuple[Act, ...]:
    """Each word is `word:parent:sibling:kind`, where the kinds are the root, act, slot and value."""
    limits.ACTS_LENGTH.check(len(text) // 3)
    acts: list[tuple[list[str], list[tuple[list[str], list[str]]]]] = []
    for item in text.lower().split():
        match = _ACT_WORD.fullmatch(item)
        word, kind = (match[1], match[3]) if match else ("", "")
        continues = item.split(":")[-2:-1] != ["0"]
        if kind == "2" and not (continues and acts):
            acts.append(([word], []))
        elif kind == "2":
            acts[-1][0].append(word)
        elif kind == "3" and acts and not (continues and acts[-1][1]):
            acts[-1][1].append(([word], []))
        elif kind in ("3", "4") and acts and acts[-1][1]:
            acts[-1][1][-1][kind == "4"].append(word)
        elif kind != "1":
            raise InputError(f"{quoted(item)} is not a word of a system act, such as request:0:0:2")
    return tuple(
        Act(_name(name), tuple((_name(slot), " ".join(value) or None) for slot, value in slots))
        for name, slots in acts
    )


def _name(words: list[str]) -> str:
    return _NAMES.get(" ".join(words), "".join(words))


FORMAT = Format("wcn-bert", "WCN-BERT cnets", recognises, read)
