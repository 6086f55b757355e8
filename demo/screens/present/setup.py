"""Choosing the talk and what is on stage, and saving it, without leaving the talk."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from demo.host.faults import faults_shown
from demo.host.keeper import write_address
from demo.host.markdown import plain
from demo.host.progress import without_bar
from demo.kit.menus.opening import open_menu
from demo.kit.pickers import dialog_picker, model_picker, picker
from demo.screens.present.document import talk_page
from demo.screens.present.saving import with_edits
from demo.workspace.talk import Talk
from demo.workspace.talks.files import saved

_TURN = "talk_turn"


def setup_dialog(talk: Talk) -> None:
    session = talk.session

    def close() -> None:
        talk.overlay = None

    def turn_chosen() -> None:
        with session.acting():
            session.go_to(st.session_state[_TURN] - 1)

    @st.dialog("On stage", width="medium", on_dismiss=close)
    @faults_shown()
    @without_bar()
    def choices() -> None:
        if session.destination:
            st.rerun()
        talk.take_stage()
        _talk_row(talk)
        with st.container(horizontal=True, vertical_alignment="center"):
            dialog_picker(session)
            open_menu(session)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            model_picker(session)
            st.session_state[_TURN] = session.turn + 1
            turns = len(session.dialog.turns)
            st.number_input(f"Turn, of {turns:,}", 1, turns, key=_TURN, on_change=turn_chosen, width=200)
        if session.message:
            st.error(plain(session.message))
        st.caption("The scenes are about this turn. To change its words, close this and press I.")
        write_address(session)
        if st.button("Done", on_click=close):
            st.rerun()

    choices()


def _talk_row(talk: Talk) -> None:
    script = talk.script
    names = {name or f"{script.given.name}, the app’s own": name for name in script.talks}

    def choose(label: str) -> None:
        script.own = names[label]
        talk.begin()
        talk.go_to("")

    stem, edited = PurePath(script.file.name).stem, with_edits(talk)
    with st.container(horizontal=True, vertical_alignment="center"):
        picker(
            talk.session,
            "Talk",
            list(names),
            next(each for each in names if script.talks[names[each]] is script.file),
            choose,
        )
        name = f"{stem}.zip" if edited.more else edited.name
        st.download_button("Save", partial(saved, edited, dict(edited.more)), name, on_click="ignore")
    with st.container(horizontal=True, vertical_alignment="center"):
        button, with_notes = st.empty(), st.checkbox("With the notes")
        page = partial(talk_page, talk, with_notes=with_notes)
        button.download_button(
            "Save as one page", page, f"{stem}.html", "application/octet-stream", on_click="ignore"
        )
        st.caption("It works offline. Printing it gives a PDF.")
    for mistake in script.deck.mistakes[:5]:
        st.warning(plain(f"{script.file.name}, {mistake}"))
