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
from tracker.formats.core import UNSTATED_ACTS, Evidence, Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.contract import OVERFULL, Assumption, Setup
from tracker.formats.core.labels import read_acts
from tracker.formats.core.reference_files import with_references
from tracker.formats.core.registry import format_named, recognise
from tracker.formats.core.speakers import Voice, conversations, listed, speakers_of

if TYPE_CHECKING:
    from tracker.lattice import Lattice

_Lattices = dict[tuple[str, int], "Lattice"]
_IDS_IN_MESSAGE = 5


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
class Contents:
    """All that a file holds. Arranging it again is quick, because nothing is parsed again."""

    name: str
    dialogs: tuple[Dialog, ...]
    format: str
    assumptions: tuple[Assumption, ...]
    lattices: _Lattices
    voices: Mapping[str, Voice]
    setup: Setup | None

    @property
    def speakers(self) -> dict[str, str]:
        return speakers_of(self.dialogs, self.voices)

    def arranged(self, options: ReadOptions) -> Reading:
        """Apply the options `dialog`, `speaker`, `join` and `system`."""
        notes, stem = Notes(), Source(self.name, b"").stem
        with in_file(self.name):
            dialogs = self._picked(options.dialog)
            if options.speaker is not None:
                calls = list(conversations(dialogs, self.voices, options.speaker, notes))
                ids = [f"{stem}-{number}" if len(calls) > 1 else stem for number in range(1, len(calls) + 1)]
                dialogs = tuple(Dialog(*pair, dialogs[0].source) for pair in zip(ids, calls, strict=True))
            elif len(speakers := speakers_of(dialogs, self.voices)) > 1:
                text = f"has {len(speakers)} speakers: {listed(speakers)}"
                if options.join:
                    raise InputError(f"it {text}. Say which speaker or channel is the user", "speaker")
                notes.assume(f"The file {text}. Naming the user makes one dialog of it.", "speaker")
            reading = Reading(dialogs, self.format, (), self.lattices, self.name, options, self.setup)
            reading = joined([reading], stem) if options.join else reading
        dialogs = with_acts(reading.dialogs, options.system, notes)
        return dataclasses.replace(
            reading, dialogs=dialogs, assumptions=(*self.assumptions, *notes.assumptions.values())
        )

    def _picked(self, ids: Sequence[str]) -> tuple[Dialog, ...]:
        by_id = {dialog.id: dialog for dialog in self.dialogs}
        for missing in (id for id in ids if id not in by_id):
            known = ", ".join(quoted(dialog.id) for dialog in self.dialogs[:_IDS_IN_MESSAGE])
            more = f" and {len(by_id) - _IDS_IN_MESSAGE:,} more" if len(by_id) > _IDS_IN_MESSAGE else ""
            raise InputError(f"there is no dialog {quoted(missing)}; there are {known}{more}")
        return tuple(by_id[id] for id in dict.fromkeys(ids)) or self.dialogs


def read_contents(source: Source, options: ReadOptions) -> Contents:
    """Read a file of cnets, lattices or lists. Its companions are in `options`."""
    dialogs: dict[str, Dialog] = {}
    lattices: _Lattices = {}
    voices: dict[str, Voice] = {}
    notes, repeats, hypotheses = Notes(), 0, 0
    if options.encoding:
        source = Source(source.name, source.data, options.encoding)
    with in_file(source.name):
        found = _format_of(source, options, notes)
        for item in found.read(source, options, notes):
            dialog = _checked(item, source.stem, found.title, notes)
            id = dialog.id
            while dialog.id in dialogs:
                dialog = replace(dialog, id=f"{id}#{(repeats := repeats + 1) + 1}")
                notes.assume("Some ids are repeated, so the later ones have a number added.")
            dialogs[dialog.id] = dialog
            if isinstance(item, Utterance):
                lattices |= {(dialog.id, 0): item.lattice} if item.lattice is not None else {}
                voices |= {dialog.id: Voice(item.speaker, item.recording)} if item.speaker else {}
            limits.DIALOGS.check(len(dialogs))
            limits.FILE_HYPOTHESES.check(
                hypotheses := hypotheses + sum(turn.cnet.arc_count or 1 for turn in dialog.turns)
            )
        if not dialogs:
            raise InputError(f"read as {found.title}, it holds no utterance")
    complete = tuple(dialogs.values())
    if options.reference:
        with in_file(options.reference.name):
            complete = with_references(complete, options.reference, notes)
    assumptions = tuple(notes.assumptions.values())
    return Contents(source.name, complete, found.name, assumptions, lattices, voices, notes.setup)


def _format_of(source: Source, options: ReadOptions, notes: Notes) -> Format:
    if not source.data or source.data.isspace():
        raise InputError("the file is empty")
    found = format_named(options.format) if options.format else recognise(source)
    if options.scores and not options.format and found.evidence is Evidence.LAST_RESORT:
        found = format_named("nbest")
    if found.name != "wav" and source.head and (encoding := options.encoding or source.decoded[1]):
        notes.assume(f"The text is read in the encoding {encoding}.", "encoding", encoding)
    return found


def _checked(item: Dialog | Utterance, stem: str, title: str, notes: Notes) -> Dialog:
    kind = "utterance" if isinstance(item, Utterance) else "dialog"
    if isinstance(item, Utterance):
        turn = (
            item.heard
            if isinstance(item.heard, Turn)
            else Turn(item.heard, UNSTATED_ACTS, "", item.transcript)
        )
        item = Dialog(item.id or stem, (turn,), title)
    with at(f"{kind} {quoted(item.id)}"):
        check_dialog(item)
    _note_overfull(item, notes)
    return item


def _note_overfull(dialog: Dialog, notes: Notes) -> None:
    for turn_number, turn in enumerate(dialog.turns, 1):
        for number, step in enumerate(turn.cnet.steps, 1):
            if (total := sum(each.score for each in step.hypotheses)) > HIGHEST_STEP_SUM:
                place = f"{quoted(dialog.id)}, turn {turn_number}, step {number}"
                notes.assume_once(OVERFULL, f"{OVERFULL}, such as {total:g} in {place}.")


def joined(readings: Sequence[Reading], id: str) -> Reading:
    """All the turns as one dialog, unless they are one already."""
    dialogs = [(reading, dialog) for reading in readings for dialog in reading.dialogs]
    if len(dialogs) < 2:
        return readings[0]
    turns = tuple(turn for _, dialog in dialogs for turn in dialog.turns)
    limits.TURNS.check(len(turns))
    found = (each.lattices.get((dialog.id, n)) for each, dialog in dialogs for n in range(len(dialog.turns)))
    lattices = {(id, index): lattice for index, lattice in enumerate(found) if lattice is not None}
    return dataclasses.replace(
        readings[0], dialogs=(Dialog(id, turns, dialogs[0][1].source),), lattices=lattices
    )


def with_acts(dialogs: Sequence[Dialog], system: str | None, notes: Notes) -> tuple[Dialog, ...]:
    with at("the system acts given"):
        first, later = (WELCOME, ()) if system is None else (read_acts(system),) * 2

    def completed(index: int, turn: Turn) -> Turn:
        if turn.acts != UNSTATED_ACTS:
            return turn
        if system is not None:
            notes.assume(f"Turns with no system acts get {format_acts(first) or 'none'}.", "system", system)
        elif index == 0:
            notes.assume("A first turn with no system acts gets welcomemsg(); later ones get none.", "system")
        return replace(turn, acts=later if index else first)

    return tuple(
        replace(dialog, turns=tuple(completed(index, turn) for index, turn in enumerate(dialog.turns)))
        for dialog in dialogs
    )
