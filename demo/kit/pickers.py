"""The row above a page, and its pickers of dialog and model."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from demo.workspace import resources
from demo.workspace.session import Session
from tracker.dialog import Dialog
from tracker.phrasing import shortened


def toolbar_row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar")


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
        with session.acting():
            choose(st.session_state[key])

    st.session_state[key] = current
    st.selectbox(label, options, key=key, on_change=chosen, label_visibility="collapsed")
