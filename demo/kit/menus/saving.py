"""The toolbar's Save menu: the edited dialog, in each format that can be written."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from demo.host.keeper import SAVE
from demo.host.markdown import plain
from demo.host.menus import menu
from demo.kit.figures import file_stem
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.formats import formats, write, writers
from tracker.formats.core.contract import Writer
from tracker.phrasing import counted, sentence

_TRIED_HYPOTHESES = 5_000


def save_menu(session: Session, *more: Callable[[Session], None]) -> None:
    menu("Save", "download", "save_menu", 440, lambda: [draw(session) for draw in (_contents, *more)])


def _contents(session: Session) -> None:
    in_file = len(session.dialogs) > 1 and session.original in session.dialogs
    whole = in_file and st.toggle(f"All {counted(len(session.dialogs), 'dialog')} of the file")
    stem = session.collection.partition(".")[0] if whole else session.dialog.id
    for name, writer in sorted(writers().items(), key=_most_complete_first):
        fault = _fault(session, whole, name)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.download_button(
                formats()[name].title,
                partial(_text, session, whole, name),
                f"{file_stem(stem)}.{writer.extension}",
                "application/octet-stream",
                on_click="ignore",
                type="primary" if name == "json" else "secondary",
                width=140,
                disabled=bool(fault),
            )
            settings = ", with the model’s name and the cleaning" * (name == "json")
            st.caption(plain(fault) or f"Keeps {writer.keeps}{settings}.", width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button("Workspace", key=SAVE, width=140)
        st.caption(
            "All your dialogs, with their undos, and your files, recordings, models and talks.",
            width="stretch",
        )


def _most_complete_first(named: tuple[str, Writer]) -> tuple[int, str]:
    """The less a format loses, the less there is to say about it."""
    return len(named[1].keeps), named[0]


def _fault(session: Session, whole: bool, to: str) -> str:
    """A download cannot say why it failed, so all but large ones are tried first."""
    dialogs = session.dialogs if whole else [session.dialog]
    try:
        if sum(turn.cnet.arc_count + 1 for each in dialogs for turn in each.turns) <= _TRIED_HYPOTHESES:
            _text(session, whole, to)
    except InputError as error:
        return sentence(error.message)
    return ""


def _text(session: Session, whole: bool, to: str) -> str:
    """Made on the click, so that it has the latest edits."""
    dialogs = session.all_edited(session.dialogs) if whole else [session.dialog]
    return saved_dialogs(dialogs, session.setup) if to == "json" else write(dialogs, to)
