"""The row above a page, and its pickers of dialog and model."""

from collections.abc import Callable, Sequence
from itertools import count

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from demo.workspace import resources
from demo.workspace.session import File, Session
from tracker.dialog import Dialog
from tracker.phrasing import shortened


def toolbar_row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar")


def dialog_picker(session: Session) -> None:
    """The opened files' dialogs, the examples, then any others that are in use."""
    choices: dict[str, tuple[Dialog, File | None]] = {}
    edits = [(each.original.dialog, each.current.dialog) for each in session.histories]
    renamed = [(original, now.id) for original, now in edits if original.id != now.id]

    def add(dialog: Dialog, file: File | None, *about: str, kind: str = "") -> None:
        name = next((name for original, name in renamed if original == dialog), kind + dialog.id)
        label = first = " · ".join(filter(None, (shortened(name, 70) or "Untitled", *about)))
        for number in count(2):
            if label not in choices:
                break
            label = f"{first} ({number})"
        choices[label] = dialog, file

    for file in session.files:
        for number, dialog in enumerate(file.dialogs, 1):
            add(dialog, file, f"{number} of {len(file.dialogs)}" * (len(file.dialogs) > 1), file.name)
    for dialog in resources.examples():
        add(dialog, None, kind="Example: ")
    for dialog in session.recent:
        if all(dialog != listed for listed, _ in choices.values()):
            add(dialog, None)

    def choose(label: str) -> None:
        dialog, file = choices[label]
        session.show(dialog)
        session.file = file or session.file

    shown = [label for label, (dialog, _) in choices.items() if dialog == session.original]
    current = next((label for label in shown if choices[label][1] is session.file), shown[0])
    _picker(session, "Dialog", list(choices), current, choose)


def model_picker(session: Session) -> None:
    _picker(session, "Model", session.model_names, session.model_name, session.use_model, _model_label)


def _model_label(name: str) -> str:
    """The note under the beliefs says what it adds."""
    return "ensemble (+ extras)" if name == "ensemble" else name


def _picker(
    session: Session,
    label: str,
    options: Sequence[str],
    current: str,
    choose: Callable[[str], None],
    labelled: Callable[[str], str] = str,
) -> None:
    key = f"{label.lower()}_picker"

    def chosen() -> None:
        # The browser may still send a name that a rename has just replaced.
        if st.session_state[key] in options:
            with session.acting():
                choose(st.session_state[key])

    st.session_state[key] = current
    st.selectbox(
        label, options, format_func=labelled, key=key, on_change=chosen, label_visibility="collapsed"
    )
