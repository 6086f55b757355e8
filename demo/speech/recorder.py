"""Speaking a turn, playing it back, and adding noise to it."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from demo.exporting.figures import Figure
from demo.exporting.menu import offer
from demo.host.markdown import plain
from demo.host.surface import show_svg
from demo.speech.takes import NOISE_LEVELS, Hearing, Take, example_hearings, hearing_of
from demo.speech.waveform import waveform_drawing
from demo.workspace.session import Session
from tracker.dialog import WELCOME, Cnet, Dialog, Turn, edits
from tracker.errors import InputError
from tracker.phrasing import counted, sentence
from tracker.speech import read_wav
from tracker.speech.recogniser import warnings
from tracker.speech.recording import MAX_SECONDS

RECORDING_PANEL = "Recording"
REMEMBERED_TAKES = 20
_POPOVER = "speak_popover"


@dataclass
class _Studio:
    """One visitor's recordings. `round` is part of the input widgets' keys, so raising it empties them."""

    takes: deque[Take] = field(default_factory=lambda: deque(maxlen=REMEMBERED_TAKES))
    latest: Hearing | None = None
    round: int = 0
    error: str = ""


def speak_button(session: Session) -> None:
    popover = st.popover("Speak", icon=":material/mic:", key=_POPOVER, on_change="rerun")
    if popover.open:
        with popover, st.container(width=380):
            speech_input(session)


def speech_input(session: Session) -> None:
    """Record or give a WAV file. What is heard becomes the dialog's next turn."""
    studio = _studio()
    microphone, upload = f"speech_microphone_{studio.round}", f"speech_file_{studio.round}"
    st.audio_input(
        "Ask for a restaurant, in English", key=microphone, on_change=_listen, args=(session, microphone)
    )
    st.file_uploader("Or give a WAV file", key=upload, on_change=_listen, args=(session, upload))
    st.checkbox(
        "Start a new dialog", key="speech_new_dialog", help="Otherwise it is the next turn of this one."
    )
    if studio.error:
        st.error(plain(studio.error))
    st.caption(
        "Try “I want a cheap Thai restaurant in the north”. "
        f"Up to {MAX_SECONDS} seconds, recognised offline by the computer that runs this app."
    )


def current_hearing(session: Session) -> Hearing | None:
    """The recording behind the turn in view, if it was spoken here or is a spoken example."""
    studio = _studio()
    takes = [*reversed(studio.takes), *(each.take for each in example_hearings().values())]
    cnet = session.dialog.turns[session.turn].cnet
    # An empty turn that someone added by hand looks just like one that the noise drowned.
    preferred = studio.latest if cnet.steps or session.panel == RECORDING_PANEL else None
    return hearing_of(cnet, takes, preferred)


def has_recording(session: Session) -> bool:
    return current_hearing(session) is not None


def recording_panel(session: Session) -> None:
    """Playback, and a slider that has the turn recognised again with noise."""
    if (hearing := current_hearing(session)) is None:
        return
    recording, heard = hearing.recording, hearing.recognition
    noise, playback = st.columns([3, 2], gap="large", vertical_alignment="center")
    # Undo and the choice of turn move the slider too.
    st.session_state["speech_noise"] = _level_name(hearing.level)
    noise.select_slider(
        "Added noise, as a signal-to-noise ratio",
        [_level_name(level) for level in NOISE_LEVELS],
        key="speech_noise",
        on_change=_set_noise,
        args=(session,),
    )
    playback.audio(recording.wav(), format="audio/wav")
    waveform = partial(waveform_drawing, recording, heard.cnet)
    show_svg("speech_waveform", session, lambda theme: waveform(theme).svg(theme, "The sound and its words"))
    offer(session, Figure("Waveform", waveform))
    st.caption(" ".join([_widths(hearing), *warnings(recording, heard), *_edit_warning(session, hearing)]))


def add_recording(session: Session, wav: bytes, *, new_dialog: bool = False) -> None:
    """Recognise a WAV file as the next turn. A refusal changes nothing."""
    take = Take(read_wav(wav))
    cnet = take.at(None).cnet
    if not cnet.best_path():
        raise InputError("no words were heard; check the microphone, and speak close to it")
    studio = _studio()
    with session.lock:
        if new_dialog:
            source = "Spoken in the app, and recognised by PocketSphinx."
            session.open([Dialog("spoken", (Turn(cnet, WELCOME),), source)], "Microphone")
        else:
            session.add_turn(Turn(cnet))
        studio.takes.append(take)
        studio.latest = Hearing(take, None)
        session.panel = RECORDING_PANEL


def _studio() -> _Studio:
    studio: _Studio = st.session_state.setdefault("speech_studio", _Studio())
    return studio


def _listen(session: Session, key: str) -> None:
    studio = _studio()
    if (file := st.session_state.get(key)) is None:
        return
    studio.round += 1
    try:
        add_recording(session, file.getvalue(), new_dialog=st.session_state.get("speech_new_dialog", False))
    except InputError as error:
        studio.error = sentence(error)
    else:
        studio.error = ""
        st.session_state[_POPOVER] = st.session_state["speech_new_dialog"] = False


def _set_noise(session: Session) -> None:
    if (current := current_hearing(session)) is None:
        return
    level = next(level for level in NOISE_LEVELS if _level_name(level) == st.session_state["speech_noise"])
    hearing = Hearing(current.take, level)
    cnet = hearing.recognition.cnet
    with session.lock:
        _studio().latest = hearing
        session.selection = None
        session.edit(edits.with_cnet(session.dialog, session.turn, cnet))


def _level_name(level: int | None) -> str:
    return "none" if level is None else f"{level} dB"


def _widths(hearing: Hearing) -> str:
    def size(cnet: Cnet) -> str:
        return f"{counted(cnet.arc_count, 'arc')} in {counted(len(cnet.steps), 'step')}"

    now = size(hearing.recognition.cnet)
    if hearing.level is None:
        return f"The cnet has **{now}**. Add noise, and watch it widen."
    clean = hearing.take.at(None).cnet
    return f"At {hearing.level} dB the cnet has **{now}**; with no noise, {size(clean)}."


def _edit_warning(session: Session, hearing: Hearing) -> list[str]:
    edited = session.dialog.turns[session.turn].cnet != hearing.recognition.cnet
    return ["Moving the slider replaces your edits to this turn; Undo brings them back."] * edited
