"""The row above the main screen: which dialog, which model, and how cnets are cleaned."""

from collections.abc import Callable, Sequence

import streamlit as st
from msgspec.structs import replace

from demo import extensions
from demo.workspace import resources
from demo.workspace.session import Session
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.phrasing import sentence, shortened


def toolbar(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        dialog_picker(session)
        for item in extensions.TOOLBAR_START:
            item(session)
        st.space("stretch")
        model_picker(session)
        _cleaning(session)
        for item in extensions.TOOLBAR_END:
            item(session)


def dialog_picker(session: Session) -> None:
    """The opened file's dialogs, the examples, then any others that are in use."""
    choices: dict[str, Dialog] = {}
    for number, dialog in enumerate(session.dialogs, 1):
        place = f"{number} of {len(session.dialogs)}" if len(session.dialogs) > 1 else ""
        choices[" · ".join(filter(None, (shortened(dialog.id, 60), place, session.collection)))] = dialog
    choices |= {f"Example: {dialog.id}": dialog for dialog in resources.examples()}
    for dialog in session.recent:
        if dialog not in choices.values():
            label = shortened(dialog.id, 60) or "Untitled"
            while label in choices:
                label += " (another)"
            choices[label] = dialog
    current = next(label for label, dialog in choices.items() if dialog == session.original)
    _picker(session, "Dialog", list(choices), current, lambda label: session.show(choices[label]))


def model_picker(session: Session) -> None:
    _picker(session, "Model", session.model_names, session.model_name, session.use_model)


def _picker(
    session: Session,
    label: str,
    options: Sequence[str],
    current: str,
    choose: Callable[[str], None],
) -> None:
    key = f"{label.lower()}_picker"

    def chosen() -> None:
        session.message = ""
        try:
            with session.lock:
                choose(st.session_state[key])
        except InputError as error:
            session.message = sentence(error)

    st.session_state[key] = current
    st.selectbox(label, options, key=key, on_change=chosen, label_visibility="collapsed")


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
