"""The row above the main screen: which dialog, which model, and how cnets are cleaned."""

import streamlit as st
from msgspec.structs import replace

from demo.kit.menus.corpus import corpus_menu
from demo.kit.menus.opening import open_menu
from demo.kit.menus.saving import save_menu
from demo.kit.menus.sharing import share_menu
from demo.kit.menus.work import new_menu
from demo.kit.pickers import dialog_picker, model_picker, toolbar_row
from demo.pages.inspect.export_menu import export_menu
from demo.pages.inspect.speak_menu import speak_menu
from demo.workspace.session import Page, Session
from demo.workspace.talk import Talk


def toolbar(session: Session) -> None:
    with toolbar_row():
        dialog_picker(session)
        new_menu(session)
        open_menu(session)
        speak_menu(session)
        corpus_menu(session)
        st.space("stretch")
        model_picker(session)
        _cleaning(session)
        save_menu(session)
        export_menu(session)
        share_menu(session)
        if session.has_state(Talk) and st.button(
            "Talk", icon=":material/slideshow:", key="back_to_talk", help="Back to the talk (I)"
        ):
            session.destination = Page.PRESENT
            st.rerun()


def _cleaning(session: Session) -> None:
    with st.popover("Cleaning"):
        _switch(session, "remove_interjections", "Read interjections as ε", "Such as uh, um and oh.")
        _switch(
            session,
            "fill_missing",
            "Give missing mass to ε",
            "Where a step's scores sum to less than 1. Without this, a lone doubtful word becomes certain.",
        )


def _switch(session: Session, name: str, label: str, explanation: str) -> None:
    def switched() -> None:
        session.cleaning = replace(session.cleaning, **{name: st.session_state[name]})

    st.session_state[name] = getattr(session.cleaning, name)
    st.toggle(label, key=name, on_change=switched)
    st.caption(explanation)
