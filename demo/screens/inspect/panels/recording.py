"""The Recording panel: playing a spoken turn back, and adding noise to it."""

from functools import partial

import streamlit as st

from demo.host.markdown import plain
from demo.kit.figures import Figure
from demo.kit.menus.figures import offer
from demo.kit.regions import show_svg
from demo.screens.inspect.panels.waveform import waveform_drawing
from demo.workspace.session import Session
from demo.workspace.studio import Studio, current_hearing
from demo.workspace.takes import NOISE_LEVELS, Hearing
from tracker.dialog import Cnet, edits
from tracker.phrasing import counted
from tracker.speech.recogniser import warnings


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
    by = f"Heard by {plain(hearing.take.listener.title)}."
    st.caption(
        " ".join([by, _widths(hearing), *warnings(recording, heard), *_edit_warning(session, hearing)])
    )


def _set_noise(session: Session) -> None:
    if (current := current_hearing(session)) is None:
        return
    level = next(level for level in NOISE_LEVELS if _level_name(level) == st.session_state["speech_noise"])
    hearing = Hearing(current.take, level)
    with session.acting():
        cnet = hearing.recognition.cnet
        session.state(Studio).latest = hearing
        session.go_to(session.turn)
        session.edit(edits.with_cnet(session.dialog, session.turn, cnet))


def _level_name(level: int | None) -> str:
    return "none" if level is None else f"{level} dB"


def _widths(hearing: Hearing) -> str:
    def size(cnet: Cnet) -> str:
        return f"{counted(cnet.arc_count, 'arc')} in {counted(len(cnet.steps), 'step')}"

    now = size(hearing.recognition.cnet)
    if hearing.level is None:
        return f"The cnet has **{now}**. Add noise, and watch it widen."
    # A spoken example is stored at one level, and showing it must not need the recogniser.
    if (heard_clean := hearing.take.heard.get(None)) is None:
        return f"At {hearing.level} dB the cnet has **{now}**."
    clean = heard_clean.cnet
    return f"At {hearing.level} dB the cnet has **{now}**; with no noise, {size(clean)}."


def _edit_warning(session: Session, hearing: Hearing) -> list[str]:
    edited = session.dialog.turns[session.turn].cnet != hearing.recognition.cnet
    return ["Moving the slider replaces your edits to this turn; Undo brings them back."] * edited
