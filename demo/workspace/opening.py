"""What uploading, pasting and changing an option do to a session. Nothing here draws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from demo.workspace.calls import town_of, use_venues
from demo.workspace.contenders import add_predictions
from demo.workspace.desk import Desk
from demo.workspace.keeping import is_workspace, open_workspace
from demo.workspace.session import File, Page, Session
from demo.workspace.studio import add_recording, current_hearing, starts_anew
from demo.workspace.summary import errors_sentence, total_errors
from demo.workspace.talk import Talk, talk_of
from demo.workspace.talks.files import from_uploads, is_picture, is_talk
from tracker.conversation.venues import holds_venues
from tracker.dialog import Cnet
from tracker.errors import InputError, in_file
from tracker.formats import Source
from tracker.lattice import Lattice
from tracker.model import model_from_bytes
from tracker.model.coverage import warnings
from tracker.phrasing import counted
from tracker.rivals.saved import holds_predictions
from tracker.speech.recording import is_sound

PASTED = "Pasted text"
EDITS_LEFT = "Your edits stay with the earlier reading, which is now at the end of the list of dialogs."


@dataclass
class Opening:
    """A visitor's desk, the file in the picker that came from it, and what the last action has to say.

    `followed` is the file that was in use when the desk was last looked at.
    """

    desk: Desk = field(default_factory=Desk)
    file: File | None = None
    followed: File | None = None
    errors: list[InputError] = field(default_factory=list)
    notice: str = ""

    @property
    def refusals(self) -> list[InputError]:
        return [*self.errors, *(each.refusal for each in self.desk.files if each.refusal)]

    @contextmanager
    def trying(self, name: str = "") -> Iterator[None]:
        """One bad file does not stop the others."""
        try:
            with in_file(name):
                yield
        except InputError as error:
            self.errors.append(error)


def opening_of(session: Session) -> Opening:
    return session.state(Opening)


def follow_file(session: Session) -> None:
    """The desk turns to the file in use, as after a reload, unless it has one that could not come back."""
    opening, file = opening_of(session), session.file
    is_new = file is not opening.followed and file is not opening.file
    if is_new and file and file.brought and (not opening.file or opening.file.brought):
        with session.lock, opening.trying():
            opening.desk.read_again(file.brought)
            opening.file = file if opening.desk.readings else None
    opening.followed = file


def upload(session: Session, files: Sequence[tuple[str, bytes]]) -> None:
    """Names and contents. Models come first, so that sound is heard for the model that it came with."""
    with _reporting(session) as opening:
        sources, sounds, others = list[Source](), list[Source](), list[Source]()
        for name, data in _without_talk(session, opening, files):
            with opening.trying(name):
                if is_workspace(data):  # It may be larger than a reader's files.
                    opening.notice = open_workspace(session, data)
                else:
                    sources.append(Source(name, data))
        for source in sorted(sources, key=lambda each: not _is_model(each.name, each.data)):
            with opening.trying(name := source.name):
                if _is_model(name, data := source.data):
                    session.use_own_model(model_from_bytes(data, name))
                    opening.notice = f"The model is now {session.model_name}."
                elif holds_predictions(data):
                    session.rival = add_predictions(session, source)
                    opening.notice = f"Compare and Corpus now set the model against {session.rival}."
                elif holds_venues(source, session.model.ontology):
                    use_venues(session, name, data)
                    opening.notice = f"The system now offers {town_of(session).venues.about}"
                else:
                    (sounds if is_sound(data) else others).append(source)
        if others:
            _add(session, opening, others)
        for index, source in enumerate(sounds):
            with opening.trying(source.name):
                add_recording(session, source.data, new_dialog=not index and starts_anew(session))


def _without_talk(
    session: Session, opening: Opening, files: Sequence[tuple[str, bytes]]
) -> list[tuple[str, bytes]]:
    """All that comes with a talk is the talk's, but for models.

    Alone, a picture joins the talk in use, and so, on its page, does a file that it names.
    """
    rest = [each for each in files if not _is_model(*each)]
    if any(is_talk(*each) for each in rest):
        with opening.trying():
            talk, file = talk_of(session), from_uploads(rest)
            models = [each for each in file.more if _is_model(*each)]
            for name, data in models:
                session.add_model(model_from_bytes(data, name))
            talk.script.open(file._replace(more=tuple(each for each in file.more if each not in models)))
            talk.has_begun, talk.stage.place, talk.overlay, talk.follows_address = False, "", None, False
            session.destination = Page.PRESENT
        return [each for each in files if each not in rest]
    if not session.has_state(Talk):
        return list(files)
    script = talk_of(session).script
    named = script.deck.named if session.page is Page.PRESENT else {}
    if joining := tuple(each for each in rest if is_picture(each[0]) or each[0] in named):
        with opening.trying():
            script.rewrite(more=tuple((named.get(name, name), data) for name, data in joining))
            opening.notice = f"The talk can now show {', '.join(name for name, _ in joining)}."
    return [each for each in files if each not in joining]


def paste(session: Session, text: str) -> None:
    if text.strip():
        upload(session, [(PASTED, text.encode(errors="replace"))])
    else:
        opening_of(session).errors = [InputError("there is no text to read")]


def reread(session: Session, change: Callable[[], None]) -> None:
    """`change` is to the desk, or to one of its files."""
    with _reporting(session) as opening:
        change()
        _show(session, opening)


@contextmanager
def _reporting(session: Session) -> Iterator[Opening]:
    opening = opening_of(session)
    opening.errors, opening.notice = [], ""
    with session.acting(), opening.trying():
        yield opening


def _add(session: Session, opening: Opening, sources: Sequence[Source]) -> None:
    desk = opening.desk
    opening.followed = session.file
    before, waiting = desk.files, [source for _, source in desk.waiting]
    desk.add(sources)
    if desk.files is not before:
        opening.file = None
        used = {
            source.name for each in desk.files for _, source in each.options.companions() if source in waiting
        }
        if used and desk.readings:
            opening.notice = f"{desk.name} is read with {', '.join(sorted(used))}, added just before it."
    _show(session, opening)


def _show(session: Session, opening: Opening) -> None:
    """When the same files are read another way, the dialog and turn in view stay in view."""
    read = [(reading, dialog) for reading in opening.desk.readings for dialog in reading.dialogs]
    dialogs, earlier = tuple(dialog for _, dialog in read), opening.file.dialogs if opening.file else ()
    if not dialogs or dialogs == earlier:
        return
    lattices = {
        (index, turn): lattice
        for index, (reading, dialog) in enumerate(read)
        for turn in range(len(dialog.turns) if reading.lattices else 0)
        if (lattice := reading.lattices.get((dialog.id, turn))) is not None
    }
    ids, name = [dialog.id for dialog in dialogs], opening.desk.name
    stays = earlier and session.original.id in ids
    index, turn = (ids.index(session.original.id), session.turn) if stays else (0, 0)
    file = File("" if ids == [name] else name, dialogs, lattices, opening.desk.packed())
    session.open(file, index, turn, earlier)
    opening.file = opening.followed = file
    if not earlier and (setup := read[0][0].setup) and setup != session.setup:
        refusal = session.use_setup(setup)
        session.message = (
            refusal or f"As the file was saved, it is shown with {session.model_name} and its cleaning."
        )
    if any(
        each in earlier and each not in dialogs for each in session.recent if session.edited(each) != each
    ):
        opening.notice = EDITS_LEFT


def _is_model(name: str, data: bytes) -> bool:
    """A safetensors file starts with the length of its JSON header, in eight bytes."""
    return data[4:9] == b"\0\0\0\0{" or name.lower().endswith(".safetensors")


def _file_of(session: Session) -> File | None:
    return next((file for file in session.files if session.original in file.dialogs), None)


def source_lattice(session: Session) -> Lattice | None:
    """The lattice that the current turn's cnet was made from, if it came from a file of lattices."""
    if (file := _file_of(session)) is None or not file.lattices or session.origin is None:
        return None
    return file.lattices.get((file.dialogs.index(session.original), session.origin))


def dialog_notes(session: Session) -> Iterator[str]:
    if _file_of(session):
        yield from warnings([session.dialog], session.model, "this dialog's")
    if (errors := total_errors([session.dialog])).words:
        turns = session.dialog.turns
        known = sum(turn.transcript is not None for turn in turns)
        some = f"the {counted(known, 'turn')} with a transcript"
        yield errors_sentence(errors, "this dialog" if known == len(turns) else some)


def turn_lattice(session: Session) -> tuple[Lattice, Cnet] | None:
    """The lattice that the turn in view came from, and the cnet that it gave before any edits."""
    if hearing := current_hearing(session):
        heard = hearing.recognition
        return (heard.lattice, heard.cnet) if heard.lattice.links else None
    if session.origin is not None and (lattice := source_lattice(session)):
        return lattice, session.original.turns[session.origin].cnet
    return None
