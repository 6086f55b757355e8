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
    """The opened files' dialogs, the examples, then any others that are in use. ✎ marks an edited one."""
    choices: dict[str, tuple[Dialog, File | None]] = {}
    bare: set[str] = set()
    histories = {each.original.dialog: each for each in session.histories}
    ids, unlisted = {dialog.id for dialog in histories}, dict(histories)

    def add(dialog: Dialog, file: File | None, *about: str, kind: str = "") -> None:
        now = dialog
        if dialog.id in ids and dialog in histories:
            now = histories[dialog].current.dialog
            unlisted.pop(dialog, None)
        name = shortened(kind * (now.id == dialog.id) + now.id, 70) or "Untitled"
        label = first = "✎ " * (now != dialog) + " · ".join(filter(None, (name, *about)))
        for number in count(2):
            if label.removeprefix("✎ ") not in bare:
                break
            label = f"{first} ({number})"
        choices[label] = dialog, file
        bare.add(label.removeprefix("✎ "))

    for file in session.files:
        for number, dialog in enumerate(file.dialogs, 1):
            add(dialog, file, f"{number} of {len(file.dialogs)}" * (len(file.dialogs) > 1), file.name)
    for dialog in resources.examples():
        add(dialog, None, kind="Example: ")
    for dialog in list(unlisted):
        add(dialog, None)

    def choose(label: str) -> None:
        dialog, file = choices[label]
        session.show(dialog)
        session.file = file or session.file

    shown = [label for label, (dialog, _) in choices.items() if dialog == session.original]
    current = next((label for label in shown if choices[label][1] is session.file), shown[0])
    picker(session, "Dialog", list(choices), current, choose)


def model_picker(session: Session) -> None:
    picker(session, "Model", session.model_names, session.model_name, session.use_model, _model_label)


def _model_label(name: str) -> str:
    """The note under the beliefs says what it adds."""
    return "ensemble (+ extras)" if name == "ensemble" else name


def picker(
    session: Session,
    label: str,
    options: Sequence[str],
    current: str,
    choose: Callable[[str], None],
    labelled: Callable[[str], str] = str,
) -> None:
    key, bare = f"{label.lower()}_picker", {name.removeprefix("✎ "): name for name in options}

    def chosen() -> None:
        # The browser may still send a name that an edit has just replaced.
        if name := bare.get(str(st.session_state[key]).removeprefix("✎ ")):
            with session.acting():
                choose(name)

    st.session_state[key] = current
    st.selectbox(
        label, options, format_func=labelled, key=key, on_change=chosen, label_visibility="collapsed"
    )
