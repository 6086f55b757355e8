"""The toolbar's Speak menu: record or give a sound file, and what is heard becomes the next turn."""

from functools import partial
from io import BytesIO

import streamlit as st

from demo.host.markdown import plain
from demo.host.menus import menu, taken_once
from demo.host.visitor import is_shared_server
from demo.workspace.session import Session
from demo.workspace.studio import (
    Studio,
    add_recording,
    choose_recogniser,
    listener_note,
    listener_of,
    recognisers,
    starts_anew,
)
from tracker.errors import InputError
from tracker.speech import POCKETSPHINX, Domain, hub
from tracker.speech.recogniser import WHISPER, WHISPER_SIZE
from tracker.speech.recording import MAX_SECONDS

_MENU, _NEW_DIALOG = "speak_popover", "speech_new_dialog"
_RECOGNISER, _LANGUAGE = "speech_recogniser", "speech_language"
_BUILT_IN = "PocketSphinx"


def speak_menu(session: Session) -> None:
    menu("Speak", "mic", _MENU, 380, partial(_contents, session), gap="small")


def _contents(session: Session) -> None:
    studio = session.state(Studio)
    choice = st.container(horizontal=True, gap="xsmall")
    with choice:
        _recogniser_picker(session)
    if studio.error:
        st.error(plain(studio.error))
    try:
        if studio.recogniser == POCKETSPHINX and not is_shared_server() and hub.local_folder(WHISPER) is None:
            _offer_whisper(session)
        if not _is_ready(session):
            return
    except InputError as error:
        st.info(plain(str(error)))
        return
    if studio.recogniser != POCKETSPHINX and hub.is_whisper(hub.model_folder(studio.recogniser, None)):
        st.session_state[_LANGUAGE] = studio.language
        choice.text_input(
            "Language", key=_LANGUAGE, placeholder="en", width=80, on_change=_set_language, args=(studio,)
        )

    domain, listen = Domain.of(session.model), partial(_listen, session)
    request = "Say what you want" if domain else "Ask for a restaurant"
    st.audio_input(
        request + ", in English" * (not studio.language), **taken_once("speech_microphone", listen)
    )
    st.file_uploader("Or give a sound file", **taken_once("speech_file", listen))
    st.checkbox(
        "Start a new dialog",
        starts_anew(session),
        _new_dialog(session),
        help="Otherwise it is the next turn of this one.",
    )
    st.caption(f"{_hint(domain)} Up to {MAX_SECONDS} seconds. {plain(listener_note(session))}")


def _new_dialog(session: Session) -> str:
    """Each default has its own checkbox."""
    return f"{_NEW_DIALOG}_{starts_anew(session)}"


def _offer_whisper(session: Session) -> None:
    """If the download fails, PocketSphinx goes on listening."""
    place = st.empty()
    if place.button(
        f"Get Whisper, which hears people far better ({WHISPER_SIZE})", icon=":material/download:"
    ):
        try:
            hub.download(WHISPER)
        except InputError as error:
            place.error(plain(str(error)))
            return
        choose_recogniser(session, WHISPER, shared=False)
        st.rerun()


def _recogniser_picker(session: Session) -> None:
    shared, studio = is_shared_server(), session.state(Studio)

    def chosen() -> None:
        name = st.session_state[_RECOGNISER] or _BUILT_IN
        with session.acting():
            choose_recogniser(session, POCKETSPHINX if name.lower() == POCKETSPHINX else name, shared)
        studio.error, session.message = session.message, ""

    def label(name: str) -> str:
        return _BUILT_IN if name == POCKETSPHINX else name

    st.session_state[_RECOGNISER] = label(studio.recogniser)
    st.selectbox(
        "Recogniser",
        [label(name) for name in dict.fromkeys((*recognisers(shared), studio.recogniser))],
        key=_RECOGNISER,
        on_change=chosen,
        accept_new_options=not shared,
        help=None if shared else "Or type any Whisper or CTC model's Hugging Face name, or its folder.",
    )


def _is_ready(session: Session) -> bool:
    """Loads the recogniser, or offers to download it."""
    studio = session.state(Studio)
    name = studio.recogniser
    if name != POCKETSPHINX and hub.local_folder(name) is None and not is_shared_server():
        with st.spinner("Asking Hugging Face…"):
            studio.download = download = studio.download or hub.Download.of(name)
        with (offer := st.empty()).container(gap="small"):
            st.caption(f"{plain(name)} is not on this computer yet. Once it is, it works offline.")
            if not st.button(f"Download {download.size} from Hugging Face", icon=":material/download:"):
                return False
        offer.empty()
        download.run()
    with st.spinner("Loading the recogniser…"):
        listener_of(session).load()
    return True


def _hint(domain: Domain | None) -> str:
    if domain is None:
        return "Try “I want a cheap Thai restaurant in the north”."
    values = [f"“{plain(values[len(values) // 2])}”" for values in domain.values if values]
    return f"Try one of the model’s values, such as {' or '.join(values[:2])}."


def _set_language(studio: Studio) -> None:
    studio.language, studio.error = st.session_state[_LANGUAGE].strip(), ""


def _listen(session: Session, file: BytesIO) -> None:
    with session.acting():
        add_recording(session, file.getvalue(), new_dialog=st.session_state.pop(_new_dialog(session), False))
        st.session_state[_MENU] = False
    # A refusal is shown in the menu, which covers the page.
    session.state(Studio).error, session.message = session.message, ""
