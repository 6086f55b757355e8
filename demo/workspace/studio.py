"""One visitor's recordings, and the turns that came from them."""

from collections import deque
from dataclasses import dataclass, field

from demo.workspace.session import Session
from demo.workspace.takes import Hearing, Take, example_hearings, hearing_of
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.errors import InputError
from tracker.speech import read_sound

RECORDING_PANEL = "Recording"
REMEMBERED_TAKES = 20


@dataclass
class Studio:
    takes: deque[Take] = field(default_factory=lambda: deque(maxlen=REMEMBERED_TAKES))
    latest: Hearing | None = None
    error: str = ""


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


def add_recording(session: Session, wav: bytes, *, new_dialog: bool = False) -> None:
    """Recognise a WAV file as the next turn. A refusal changes nothing."""
    take = Take(read_sound(wav))
    cnet = take.at(None).cnet
    if not cnet.best_path():
        raise InputError("no words were heard; check the microphone, and speak close to it")
    studio = session.state(Studio)
    with session.lock:
        if new_dialog:
            source = "Spoken in the app, and recognised by PocketSphinx."
            session.open([Dialog("spoken", (Turn(cnet, WELCOME),), source)], "Microphone")
        else:
            session.add_turn(Turn(cnet))
        studio.takes.append(take)
        studio.latest = Hearing(take, None)
        session.panel = RECORDING_PANEL
