"""Files that say what was really said: DSTC2's label.json, Kaldi's `text` and sclite's trn."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.formats.core import Job, Source
from tracker.formats.core.dstc2_records import Label, with_labels
from tracker.formats.core.json_values import messages
from tracker.formats.core.numbers import is_number
from tracker.formats.core.symbols import keyed_turns

# Sphinx adds a score to the id.
_TRN = re.compile(r"(?P<text>[^|]*?)(?<!\S)\((?P<id>[\w./-]++)(?: -?\d{2,}+)?\)")
_NO_WORD = re.compile(r"(?<!\S)\(\S*[\d_]\S*|^-?\d*+[.,]\d++\s|\d[.,:]\d++\s++\d++[.,:]\d")
_ID = re.compile(r"[\d_]")


def is_trn(source: Source) -> bool:
    """Most lines end in an id in brackets, which is neither a score nor a word."""
    lines = [line for line in source.head if not line.startswith((";;", "#"))]
    ids = [match["id"] for line in lines if (match := _TRN.fullmatch(line)) and ": " not in line]
    # One line can end in (north-east), but not every line of several.
    are_compounds = len(set(ids)) == len(lines) > 1 and all("-" in id[1:] for id in ids)
    ids = [id for id in ids if are_compounds or (_ID.search(id) and (id[:2] == "00" or not is_number(id)))]
    return 2 * len(ids) > len(lines) or len(ids) == len(lines) - 1 == 1


def transcript_lines(job: Job) -> Iterator[tuple[int, str, str]]:
    """Each line's number, id and words."""
    if not is_trn(job.source):
        yield from ((number, id, " ".join(words)) for number, (id, *words) in job.source.rows())
        return
    for number, line in job.lines(_TRN.fullmatch, ";;", "#"):
        if line.count(" ") > limits.STEPS.most:
            raise limits.STEPS.exceeded().at(f"line {number}")
        if not (match := _TRN.fullmatch(line)):
            raise InputError(f"line {number}: it does not end in an id in brackets, unlike the other lines")
        if other := _NO_WORD.search(match["text"]):
            raise InputError(f"line {number}: {quoted(other[0])} stands among the words")
        yield number, match["id"], " ".join(match["text"].split())


def is_label_file(source: Source) -> bool:
    return source.is_json and '"goal-labels"' in source.text


def with_references(dialogs: Sequence[Dialog], job: Job) -> tuple[Dialog, ...]:
    """The job's file is the reference."""
    return tuple(_with_labels(dialogs, job.source) if job.source.is_json else _with_transcripts(dialogs, job))


def _with_labels(dialogs: Sequence[Dialog], source: Source) -> Iterator[Dialog]:
    by_id: dict[str, Label] = {}
    for label in messages(source.json, Label, str.lower):
        if by_id.setdefault(label.session_id, label) != label:
            raise InputError(f"the dialog {quoted(label.session_id)} has two sets of labels")
    if not by_id:
        raise InputError("it holds no labels")
    if not any(dialog.id in by_id for dialog in dialogs):
        first = quoted(next(iter(by_id)))
        raise InputError(f"these labels are for the dialog {first}, not {quoted(dialogs[0].id)}")
    return (with_labels(dialog, by_id[dialog.id]) if dialog.id in by_id else dialog for dialog in dialogs)


def _with_transcripts(dialogs: Sequence[Dialog], job: Job) -> Iterator[Dialog]:
    texts: dict[str, str] = {}
    for number, key, text in transcript_lines(job):
        if texts.setdefault(key, text) != text:
            raise InputError(f"line {number}: {quoted(key)} already has another transcript")
    if not texts:
        raise InputError("the file is empty")
    keys = [key for key, _ in keyed_turns(dialogs)]
    if not (matched := sum(key in texts for key in keys)):
        cause = f"no line starts with an utterance's id: the first starts with {quoted(next(iter(texts)))}"
        raise InputError(f"{cause}, and the first utterance is {quoted(keys[0])}")
    if matched < len(keys):
        job.assume(f"The reference has transcripts for {matched:,} of the {len(keys):,} utterances.")
    for dialog in dialogs:
        keyed = keyed_turns([dialog])
        turns = (replace(turn, transcript=texts.get(key, turn.transcript)) for key, turn in keyed)
        yield replace(dialog, turns=tuple(turns))
