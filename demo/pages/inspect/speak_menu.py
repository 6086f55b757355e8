"""The toolbar's Speak menu: record or give a WAV file, and what is heard becomes the next turn."""

from functools import partial
from io import BytesIO

import streamlit as st

from demo.host.markdown import plain
from demo.host.menus import menu, taken_once
from demo.workspace.session import Session
from demo.workspace.studio import Studio, add_recording
from tracker.speech.recording import MAX_SECONDS

_MENU, _NEW_DIALOG = "speak_popover", "speech_new_dialog"


def speak_menu(session: Session) -> None:
    menu("Speak", "mic", _MENU, 380, partial(_contents, session), gap="small")


def _contents(session: Session) -> None:
    listen = partial(_listen, session)
    st.audio_input("Ask for a restaurant, in English", **taken_once("speech_microphone", listen))
    st.file_uploader("Or give a WAV file", **taken_once("speech_file", listen))
    st.checkbox("Start a new dialog", key=_NEW_DIALOG, help="Otherwise it is the next turn of this one.")
    if error := session.state(Studio).error:
        st.error(plain(error))
    st.caption(
        "Try “I want a cheap Thai restaurant in the north”. "
        f"Up to {MAX_SECONDS} seconds, recognised offline by the computer that runs this app."
    )


def _listen(session: Session, file: BytesIO) -> None:
    with session.acting():
        add_recording(session, file.getvalue(), new_dialog=st.session_state.get(_NEW_DIALOG, False))
        st.session_state[_MENU] = st.session_state[_NEW_DIALOG] = False
    # A refusal is shown in the menu, which covers the page.
    session.state(Studio).error, session.message = session.message, ""
