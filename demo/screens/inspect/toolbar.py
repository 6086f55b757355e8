"""The row above the main screen: which dialog, which model, and the menus."""

import streamlit as st

from demo.kit.menus.corpus import corpus_menu
from demo.kit.menus.opening import open_menu
from demo.kit.menus.saving import save_menu
from demo.kit.menus.sharing import share_menu
from demo.kit.menus.speaking import speak_menu
from demo.kit.menus.work import new_menu
from demo.kit.pickers import dialog_picker, model_picker, toolbar_row
from demo.screens.inspect.export_menu import export_menu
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
        save_menu(session)
        export_menu(session)
        share_menu(session)
        if session.has_state(Talk) and st.button(
            "Talk", icon=":material/slideshow:", key="back_to_talk", help="Back to the talk (I)"
        ):
            session.destination = Page.PRESENT
            st.rerun()
