"""From files to dialogs: recognise, read, check, add references, then pick and join."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.dialog.scores import HIGHEST_STEP_SUM
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError, at, in_file, quoted
from tracker.formats.core import UNSTATED_ACTS, Evidence, Format, Job, Source, Utterance
from tracker.formats.core.contract import Assumption, Setup
from tracker.formats.core.labels import read_acts
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.references import with_references
from tracker.formats.core.registry import format_named, recognise
from tracker.formats.core.speakers import Voice, as_first_spelt, some_of, speakers_of, with_user

if TYPE_CHECKING:
    from tracker.lattice import Lattice


@dataclass(frozen=True)
class Reading:
    """What was read. `lattices` is keyed by a dialog's id and a turn's index."""

    dialogs: tuple[Dialog, ...]
    format: str
    assumptions: tuple[Assumption, ...]
    lattices: Mapping[tuple[str, int], "Lattice"]
    name: str
    options: ReadOptions = field(compare=False)
    setup: Setup | None = None


@dataclass(frozen=True)
class Contents(Reading):
    """All that a file holds. Arranging it again is quick, because nothing is parsed again."""

    voices: Mapping[str, Voice] = field(default_factory=dict)

    @property
    def speakers(self) -> dict[str, str]:
        return speakers_of(self.dialogs, self.voices)

    def arranged(self, options: ReadOptions) -> Reading:
        """Apply the options `dialog`, `speaker`, `join` and `system`."""
        job = Job(Source(self.name, b""), options)
        with in_file(self.name):
            dialogs = with_user(self._picked(options.dialog), self.voices, job)
            reading = Reading(dialogs, self.format, (), self.lattices, self.name, options, self.setup)
            reading = joined([reading], job.source.stem) if options.join else reading
        dialogs = _with_acts(reading.dialogs, job)
        assumptions = (*self.assumptions, *job.assumptions.values())
        return dataclasses.replace(reading, dialogs=dialogs, assumptions=assumptions)

    def _picked(self, ids: Sequence[str]) -> tuple[Dialog, ...]:
        by_id = {dialog.id: dialog for dialog in self.dialogs}
        for missing in (id for id in ids if id not in by_id):
            raise InputError(
                f"there is no dialog {quoted(missing)}; there are {some_of([*map(quoted, by_id)])}"
            )
        return tuple(by_id[id] for id in dict.fromkeys(ids)) or self.dialogs


def read_contents(source: Source, options: ReadOptions) -> Contents:
    """Read a file of cnets, lattices or lists. Its companions are in `options`."""
    job = Job(Source(source.name, source.data, options.encoding) if options.encoding else source, options)
    dialogs: dict[str, Dialog] = {}
    lattices: dict[tuple[str, int], Lattice] = {}
    voices: dict[str, Voice] = {}
    spellings: dict[str, str] = {}
    repeats, hypotheses = 0, 0
    with in_file(source.name):
        found = _format_of(job.source, options)
        if found.name != "wav" and job.source.head and (encoding := options.encoding or source.decoded[1]):
            job.assume(f"The text is read in the encoding {encoding}.", "encoding", encoding)
        for item in found.read(job):
            dialog = _checked(item, found.title, job)
            id = dialog.id
            while dialog.id in dialogs:
                dialog = replace(dialog, id=f"{id}#{(repeats := repeats + 1) + 1}")
                job.assume("Some ids are repeated, so the later ones have a number added.")
            dialogs[dialog.id] = dialog
            if isinstance(item, Utterance):
                lattices |= {(dialog.id, 0): item.lattice} if item.lattice is not None else {}
                if item.speaker:
                    voices[dialog.id] = Voice(as_first_spelt(item.speaker, spellings), item.recording)
            hypotheses += sum(turn.cnet.arc_count or 1 for turn in dialog.turns)
            limits.DIALOGS.check(len(dialogs))
            limits.FILE_HYPOTHESES.check(hypotheses)
        if not dialogs:
            raise InputError(f"read as {found.title}, it holds no utterance")
    complete = tuple(dialogs.values())
    if options.reference:
        with in_file(options.reference.name):
            complete = with_references(complete, Job(options.reference, options, job.assumptions))
    assumptions = tuple(job.assumptions.values())
    return Contents(complete, found.name, assumptions, lattices, source.name, options, job.setup, voices)


def _format_of(source: Source, options: ReadOptions) -> Format:
    if not source.data or source.data.isspace():
        raise InputError("the file is empty")
    if options.format:
        return format_named(options.format)
    found = recognise(source)
    return format_named("nbest") if options.scores and found.evidence is Evidence.LAST_RESORT else found


def _checked(item: Dialog | Utterance, title: str, job: Job) -> Dialog:
    dialog = item if isinstance(item, Dialog) else Dialog(item.id or job.source.stem, (item.turn,), title)
    with at(f"{'dialog' if item is dialog else 'utterance'} {quoted(dialog.id)}"):
        check_dialog(dialog)
    for turn_number, turn in enumerate(dialog.turns, 1):
        for number, step in enumerate(turn.cnet.steps, 1):
            if (total := sum(each.score for each in step.hypotheses)) > HIGHEST_STEP_SUM:
                job.overfull(total, f"{quoted(dialog.id)}, turn {turn_number}, step {number}")
    return dialog


def joined(readings: Sequence[Reading], id: str) -> Reading:
    """All the turns as one dialog, unless they are one already."""
    dialogs = [(reading, dialog) for reading in readings for dialog in reading.dialogs]
    if len(dialogs) < 2:
        return readings[0]
    turns = tuple(turn for _, dialog in dialogs for turn in dialog.turns)
    limits.TURNS.check(len(turns))
    found = (each.lattices.get((dialog.id, n)) for each, dialog in dialogs for n in range(len(dialog.turns)))
    lattices = {(id, index): lattice for index, lattice in enumerate(found) if lattice is not None}
    whole = Dialog(id, turns, dialogs[0][1].source)
    return dataclasses.replace(readings[0], dialogs=(whole,), lattices=lattices)


def _with_acts(dialogs: Sequence[Dialog], job: Job) -> tuple[Dialog, ...]:
    system = job.options.system
    with at("the system acts given"):
        first, later = (WELCOME, ()) if system is None else (read_acts(system),) * 2

    def completed(index: int, turn: Turn) -> Turn:
        if turn.acts != UNSTATED_ACTS:
            return turn
        if system is not None:
            job.assume(f"Turns with no system acts get {format_acts(first) or 'none'}.", "system", system)
        elif index == 0:
            job.assume("A first turn with no system acts gets welcomemsg(); later ones get none.", "system")
        return replace(turn, acts=later if index else first)

    return tuple(
        replace(dialog, turns=tuple(completed(index, turn) for index, turn in enumerate(dialog.turns)))
        for dialog in dialogs
    )
