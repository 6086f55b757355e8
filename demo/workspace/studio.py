"""One visitor's recordings, and the turns that came from them."""

from dataclasses import dataclass, field
from functools import partial

from demo.workspace import calls, resources
from demo.workspace.session import File, Page, Session
from demo.workspace.takes import Hearing, Take, example_hearings, hearing_of
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.errors import InputError
from tracker.speech import POCKETSPHINX, Domain, Listener, hub, read_sound

RECORDING_PANEL = "Recording"
SUGGESTED = (
    "openai/whisper-tiny",
    "openai/whisper-base",
    "openai/whisper-small",
    "facebook/wav2vec2-base-960h",
)


@dataclass
class Studio:
    takes: list[Take] = field(default_factory=list)
    latest: Hearing | None = None
    error: str = ""
    recogniser: str = field(default_factory=lambda: Listener().settled().recogniser)
    language: str = ""
    download: hub.Download | None = None


def recognisers(shared: bool) -> list[str]:
    """A shared server's visitors get only the usual models that its owner has downloaded."""
    offered = (name for name in SUGGESTED if not shared or hub.local_folder(name))
    return [POCKETSPHINX, *offered]


def choose_recogniser(session: Session, name: str, shared: bool) -> None:
    if shared and name not in recognisers(shared):
        raise InputError("this server offers only the recognisers in the list")
    studio = session.state(Studio)
    studio.recogniser, studio.language, studio.download = name.strip(), "", None


def listener_of(session: Session) -> Listener:
    """It never downloads."""
    studio = session.state(Studio)
    return Listener(studio.recogniser, studio.language or None, partial(Domain.of, session.model))


def add_take(session: Session, take: Take) -> Take:
    """Unless the same was heard before."""
    takes = session.state(Studio).takes
    if not (same := [each for each in takes if each.heard == take.heard]):
        takes.append(take)
    return same[0] if same else take


def current_hearing(session: Session) -> Hearing | None:
    """The recording behind the turn in view, if it was spoken here or is a spoken example."""
    studio = session.state(Studio)
    takes = [*reversed(studio.takes), *(each.take for each in example_hearings().values())]
    cnet = session.dialog.turns[session.turn].cnet
    # An empty turn that someone added by hand looks just like one that the noise drowned.
    preferred = studio.latest if cnet.steps or session.panel == RECORDING_PANEL else None
    return hearing_of(cnet, takes, preferred)


def has_recording(session: Session) -> bool:
    return current_hearing(session) is not None


def starts_anew(session: Session) -> bool:
    """Unasked, a spoken turn joins only the visitor's own dialog, and only while that is in sight."""
    return session.page not in (Page.INSPECT, Page.PLAY) or session.original in resources.examples()


def listener_note(session: Session) -> str:
    if (listener := listener_of(session)).is_pocketsphinx:
        return "PocketSphinx listens. It takes any word that it does not know for one that it does."
    return f"{listener.title} listens, offline."


def add_recording(session: Session, sound: bytes, *, new_dialog: bool = False) -> None:
    """Recognise a sound file as the next turn. A refusal changes nothing."""
    take = Take(read_sound(sound), listener_of(session))
    cnet = take.at(None).cnet
    if not cnet.best_path():
        raise InputError("no words were heard; check the microphone, and speak close to it")
    studio = session.state(Studio)
    with session.lock:
        if new_dialog:
            source = f"Spoken in the app, and recognised by {take.listener.title}."
            session.open(File("Microphone", [Dialog("spoken", (Turn(cnet, WELCOME),), source)]))
        elif session.page is Page.PLAY or calls.is_call(session.original):
            calls.add_turn(session, cnet)
        else:
            session.add_turn(Turn(cnet))
        studio.takes.append(take)
        studio.latest = Hearing(take, None)
        session.panel = RECORDING_PANEL
