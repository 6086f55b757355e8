"""From files to dialogs: recognise, read, check, add references, then pick and join."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.dialog.scores import HIGHEST_STEP_SUM
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError, quoted
from tracker.formats.core.contract import (
    OVERFULL,
    UNSTATED_ACTS,
    Assumption,
    Evidence,
    Format,
    Notes,
    Utterance,
    at,
)
from tracker.formats.core.labels import read_acts
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.reference_files import with_references
from tracker.formats.core.registry import format_named, recognise
from tracker.formats.core.source import Source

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


@dataclass(frozen=True)
class Contents:
    """All that some files hold. Arranging it again is quick, because nothing is parsed again."""

    name: str
    dialogs: tuple[Dialog, ...]
    format: str
    assumptions: tuple[Assumption, ...]
    lattices: _Lattices

    def arranged(self, options: ReadOptions) -> Reading:
        """Apply the options `dialog`, `join` and `system`."""
        dialogs, lattices = self._picked(options.dialog), self.lattices
        if options.join and len(dialogs) > 1:
            with at(self.name):
                dialogs, lattices = _joined(self.name, dialogs, lattices)
        notes = Notes()
        dialogs = _with_acts(dialogs, options.system, notes)
        assumptions = (*self.assumptions, *notes.assumptions.values())
        return Reading(dialogs, self.format, assumptions, lattices, self.name, options)

    def _picked(self, ids: Sequence[str]) -> tuple[Dialog, ...]:
        by_id = {dialog.id: dialog for dialog in self.dialogs}
        for missing in (id for id in ids if id not in by_id):
            known = ", ".join(quoted(dialog.id) for dialog in self.dialogs[:_IDS_IN_MESSAGE])
            more = f" and {len(by_id) - _IDS_IN_MESSAGE:,} more" if len(by_id) > _IDS_IN_MESSAGE else ""
            raise InputError(f"{self.name}: there is no dialog {quoted(missing)}; there are {known}{more}")
        return tuple(by_id[id] for id in dict.fromkeys(ids)) or self.dialogs


def read_contents(sources: Sequence[Source], options: ReadOptions) -> Contents:
    """Read files of cnets, lattices or lists. Their companions are in `options`."""
    dialogs: dict[str, Dialog] = {}
    lattices: _Lattices = {}
    notes, found, repeats, hypotheses = Notes(), [], 0, 0
    for source in sources:
        if options.encoding:
            source = Source(source.name, source.data, options.encoding)
        with at(source.name):
            found.append(_format_of(source, options, notes))
            for dialog, lattice in _dialogs(found[-1], source, options, notes):
                id = dialog.id
                while dialog.id in dialogs:
                    repeats += 1
                    dialog = replace(dialog, id=f"{id}#{repeats + 1}")
                    notes.assume("Some ids are repeated, so the later ones have a number added.")
                dialogs[dialog.id] = dialog
                if lattice is not None:
                    lattices[dialog.id, 0] = lattice
                limits.DIALOGS.check(len(dialogs))
                limits.FILE_HYPOTHESES.check(hypotheses := hypotheses + _size(dialog))
    complete = tuple(dialogs.values())
    if options.reference:
        with at(options.reference.name):
            complete = with_references(complete, options.reference, notes)
    return Contents(sources[0].name, complete, found[0].name, tuple(notes.assumptions.values()), lattices)


def _format_of(source: Source, options: ReadOptions, notes: Notes) -> Format:
    if not source.data or source.data.isspace():
        raise InputError("the file is empty")
    found = format_named(options.format) if options.format else recognise(source)
    if options.scores and not options.format and found.evidence is Evidence.LAST_RESORT:
        found = format_named("nbest")
    if found.evidence is not Evidence.MAGIC_BYTES and source.head:
        encoding = source.decoded[1]
        if options.encoding or not encoding.startswith(("utf", "ascii")):
            notes.assume(f"The text is read in the encoding {encoding}.", "encoding", encoding)
    return found


def _dialogs(
    found: Format, source: Source, options: ReadOptions, notes: Notes
) -> Iterator[tuple[Dialog, "Lattice | None"]]:
    dialog = None
    for item in found.read(source, options, notes):
        if isinstance(item, Utterance):
            turn = Turn(item.cnet, UNSTATED_ACTS, transcript=item.transcript)
            dialog, lattice = Dialog(item.id or source.stem, (turn,), found.title), item.lattice
        else:
            dialog, lattice = item, None
        with at(f"{'utterance' if isinstance(item, Utterance) else 'dialog'} {quoted(dialog.id)}"):
            check_dialog(dialog)
        _note_overfull(dialog, notes)
        yield dialog, lattice
    if dialog is None:
        raise InputError(f"read as {found.title}, it holds no utterance")


def _note_overfull(dialog: Dialog, notes: Notes) -> None:
    for turn_number, turn in enumerate(dialog.turns, 1):
        for number, step in enumerate(turn.cnet.steps, 1):
            if (total := sum(each.score for each in step.hypotheses)) > HIGHEST_STEP_SUM:
                place = f"{quoted(dialog.id)}, turn {turn_number}, step {number}"
                notes.assume_once(OVERFULL, f"{OVERFULL}, such as {total:g} in {place}.")


def _size(dialog: Dialog) -> int:
    return sum(turn.cnet.arc_count or 1 for turn in dialog.turns)


def _joined(name: str, dialogs: Sequence[Dialog], lattices: _Lattices) -> tuple[tuple[Dialog], _Lattices]:
    places = [(dialog.id, index) for dialog in dialogs for index in range(len(dialog.turns))]
    limits.TURNS.check(len(places))
    turns = tuple(turn for dialog in dialogs for turn in dialog.turns)
    joined = Dialog(Source(name, b"").stem, turns, dialogs[0].source)
    moved = {(joined.id, index): lattices[place] for index, place in enumerate(places) if place in lattices}
    return (joined,), moved


def _with_acts(dialogs: Sequence[Dialog], system: str | None, notes: Notes) -> tuple[Dialog, ...]:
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
