"""The inspector's button back to a talk in progress."""

import streamlit as st

from demo.workspace.session import Session

TALK_KEY = "talk_in_progress"


def back_to_talk(session: Session) -> None:
    if TALK_KEY in st.session_state and st.button(
        "Talk", icon=":material/slideshow:", key="back_to_talk", help="Back to the talk (I)"
    ):
        st.switch_page("views/present.py")
