"""Labelled data for training and evaluation: DSTC2, or a user's own dialogs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input, from_transcripts
from tracker.corpora.values import Spellings, Values
from tracker.dialog import Dialog
from tracker.errors import InputError, in_file, quoted
from tracker.phrasing import counted

# One dialog in this many is held out to choose the epoch, once there are enough to make that meaningful.
HELD_OUT_EVERY = 10
_LEAST_DIALOGS_TO_HOLD_OUT = 50


def labelled(dialogs: Iterable[Dialog]) -> list[Dialog]:
    return [each for each in dialogs if any(turn.goals is not None for turn in each.turns)]


class OwnDialogs:
    """The slots are those that the labels use, with their values and any that are `listed`.

    The splits are train, dev and all. Labels take the list's spelling where only the letter case differs.
    """

    def __init__(self, dialogs: Sequence[Dialog], listed: Values | None = None) -> None:
        spellings = Spellings(listed or {})
        self.dialogs = spellings.respelt(labelled(dialogs))
        turns = [turn for dialog in self.dialogs for turn in dialog.turns]
        values: dict[str, set[str]] = {}
        for slot, value in (pair for turn in turns for pair in turn.goals or ()):
            values.setdefault(slot, set()).add(value)
        if not values:
            raise InputError('no turn has gold goals; label turns like "goals": {"food": "thai"}')
        gold = {(slot, value) for slot in values for value in values[slot] | {NONE, DONTCARE}}
        self.unlabelled = sorted(goal for goal in spellings.goals - gold if goal[0] in values)
        self.unused_slots = sorted({slot for slot, _ in spellings.goals} - values.keys())
        unlisted = sorted(goal for goal in gold - spellings.goals if goal[1] not in (NONE, DONTCARE))
        self.unlisted = None if listed is None else unlisted
        for slot, value in self.unlabelled:
            values[slot].add(value)
        requests = sorted({slot for turn in turns for slot in turn.requests or ()})
        self.ontology = Ontology.of({slot: sorted(values[slot]) for slot in sorted(values)}, requests)
        self.holds_out = len(self.dialogs) >= _LEAST_DIALOGS_TO_HOLD_OUT
        self.has_transcripts = all(turn.transcript is not None for turn in turns)

    def stream(self, split: str, input: Input) -> Iterator[Dialog]:
        if input in (Input.NBEST, Input.FUSED):
            raise InputError(f"the {input} input needs DSTC2's n-best lists; a dialog file has only cnets")
        dialogs = (
            dialog
            for number, dialog in enumerate(self.dialogs, 1)
            if split == "all" or (split == "dev") == (self.holds_out and number % HELD_OUT_EVERY == 0)
        )
        return map(from_transcripts, dialogs) if input is Input.TRANSCRIPT else dialogs


LabelledData = Corpus | OwnDialogs
ReadData = Callable[[Path], Sequence[Dialog]]


def open_data(path: Path | None, listed: Values | None, read: ReadData) -> LabelledData:
    """A folder is DSTC2, and a file is labelled dialogs. What is missing is a file if it has a suffix."""
    if path is None or path.is_dir() or not (path.is_file() or path.suffix):
        return Corpus(path)
    with in_file(path):
        return OwnDialogs(read(path), listed)


def extra_dialogs(
    path: Path, ontology: Ontology, warn: Callable[[str], None], read: ReadData
) -> list[Dialog]:
    """A file's labelled dialogs, to train on beside data that has these slots and values."""
    dialogs = labelled(read(path))
    gold = [pair for dialog in dialogs for turn in dialog.turns for pair in ontology.gold(turn.goals).items()]
    foreign = [f"{slot}={value}" for slot, value in gold if value not in ontology.goals.get(slot, ())]
    if len(foreign) == len(gold):
        raise InputError(f"{path}: no turn has a gold goal with a known value of {', '.join(ontology.goals)}")
    if foreign:
        warn(
            f"note: {path}: leaving out {counted(len(foreign), 'gold goal')} that the main data has no "
            f"value for, such as {quoted(foreign[0])}"
        )
    return dialogs
