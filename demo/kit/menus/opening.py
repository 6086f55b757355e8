"""The toolbar's Open menu: drop files or paste text, then see how they were read."""

import re

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from demo.host.markdown import plain
from demo.host.menus import menu, taken_once
from demo.kit.menus.reading_options import assumption_row, control, repair_controls
from demo.workspace import opening as actions
from demo.workspace.desk import Desk, Files, Opened
from demo.workspace.opening import Opening, opening_of
from demo.workspace.session import Session
from demo.workspace.summary import OUT_OF_DOMAIN, errors_sentence, unknown_sentence, unknown_share
from tracker.phrasing import counted, shortened

_MENU, _PASTED, _PICKED, _JOIN = "open_menu", "pasted_text", "picked_ids", "join_turns"
_ROLES = {"words": "word ids", "scores": "scores", "reference": "reference", "vocabulary": "vocabulary"}
_EXAMPLE = "system: request(food)\nuser: how about (thai 0.6 | italian 0.3 | <eps> 0.1) food"


def open_menu(session: Session) -> None:
    def contents() -> None:
        files, text = st.tabs(["Files", "Paste"])
        with files:
            _uploader(session)
        with text:
            _paster(session)
        _outcome(session, opening_of(session))

    menu("Open", "folder_open", _MENU, 520, contents)


def _uploader(session: Session) -> None:
    def uploaded(files: list[UploadedFile]) -> None:
        before = opening_of(session).desk.opened
        actions.upload(session, [(file.name, file.getvalue()) for file in files])
        _close_if_settled(session, before)

    st.file_uploader(
        "Files", accept_multiple_files=True, label_visibility="collapsed", **taken_once("upload", uploaded)
    )
    if opening_of(session).desk.files is None:
        st.caption(
            "Drop files anywhere on the page: cnets, lattices, n-best lists, tables, a recogniser's JSON, "
            "sound or a model. Drop a words.txt, scores, transcripts or a label.json together with its file."
        )


def _paster(session: Session) -> None:
    def pasted() -> None:
        before = opening_of(session).desk.opened
        actions.paste(session, st.session_state[_PASTED])
        _close_if_settled(session, before)

    with st.form("paste", border=False):
        st.text_area(
            "Text in any of the formats, or cells copied from a spreadsheet",
            key=_PASTED,
            placeholder=_EXAMPLE,
            height=130,
            persist_state="session",
        )
        st.form_submit_button("Read the text", type="primary", on_click=pasted)


def _close_if_settled(session: Session, before: Opened | None) -> None:
    """Stay open only while there is something to read or decide."""
    opening = opening_of(session)
    settled = not (opening.error or opening.notice or opening.desk.waiting)
    if settled and (opened := opening.desk.opened) is not before and opened:
        foreign = unknown_share(opened.masses, session.model) >= OUT_OF_DOMAIN
        settled = len(opened.contents.dialogs) == 1 and not opened.reading.assumptions and not foreign
    st.session_state[_MENU] = not settled


def _outcome(session: Session, opening: Opening) -> None:
    desk = opening.desk
    if opening.notice:
        st.info(plain(opening.notice))
    if opening.error:
        message, _, command = opening.error.partition("\n    ")
        # The command line's options are controls here.
        st.error(plain(re.sub(r" \(see --[^()]*\)", "", message)))
        if command:
            # It has to survive copying, so it gets neither `plain`'s invisible joiners nor a full stop.
            st.code(command.removesuffix("."), language=None, wrap_lines=True)
    if desk.waiting:
        _waiting(session, desk)
    if desk.failed:
        repair_controls(session, desk.failed, opening.error)
        _companions(session, desk.failed)
        st.button("Leave this file", icon=":material/close:", type="tertiary", on_click=opening.give_up)
    elif desk.opened:
        _opened(session, desk.opened)


def _opened(session: Session, opened: Opened) -> None:
    dialogs = opened.contents.dialogs
    noun = "utterance" if all(len(dialog.turns) == 1 for dialog in dialogs) else "dialog"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = f"**{plain(shortened(opened.name, 60))}** · {counted(len(dialogs), noun)}, read as"
        st.markdown(title, width="stretch")
        control(session, "format", opened.reading.format)
    _companions(session, opened.files)
    if len(dialogs) > 1:
        _arrangement(session, opened, noun)
    for assumption in opened.reading.assumptions:
        assumption_row(session, assumption)
    if opened.errors.words:
        st.markdown(plain(errors_sentence(opened.errors, "all")))
    share = unknown_share(opened.masses, session.model)
    (st.warning if share >= OUT_OF_DOMAIN else st.caption)(plain(unknown_sentence(share, "these")))
    st.button("Done", type="primary", on_click=lambda: st.session_state.update({_MENU: False}))


def _waiting(session: Session, desk: Desk) -> None:
    """A companion that came alone joins an open file only on this click."""
    names = ", ".join(f"{shortened(source.name, 30)} ({_ROLES[role]})" for role, source in desk.waiting)
    with st.container(border=True, gap="xsmall"):
        choice = "Add it to the file below, or open" if desk.files else "Now open"
        st.markdown(f"**{plain(names)}** cannot be opened alone. {choice} the file that it goes with.")
        with st.container(horizontal=True, gap="xsmall"):
            if desk.files:
                label = f"Add to {plain(shortened(desk.files.name, 40))}"
                st.button(
                    label, key="attach", icon=":material/add:", on_click=actions.attach, args=(session,)
                )
            st.button("Leave it", key="leave_waiting", type="tertiary", on_click=desk.waiting.clear)


def _companions(session: Session, files: Files) -> None:
    if not (companions := files.options.companions()):
        return
    with st.container(horizontal=True, gap="xsmall"):
        for index, (role, source) in enumerate(companions):
            st.button(
                f"{plain(shortened(source.name, 30))} ({_ROLES[role]})",
                key=f"remove_{role}_{index}",
                icon=":material/close:",
                icon_position="right",
                help="Read again without this file",
                on_click=actions.remove,
                args=(session, source),
            )


def _arrangement(session: Session, opened: Opened, noun: str) -> None:
    options = opened.files.options
    st.session_state[_PICKED], st.session_state[_JOIN] = list(options.dialog), options.join
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.multiselect(
            f"Which {noun}s",
            [dialog.id for dialog in opened.contents.dialogs],
            placeholder=f"All {noun}s, or pick some",
            label_visibility="collapsed",
            key=_PICKED,
            on_change=lambda: actions.change(session, dialog=tuple(st.session_state[_PICKED])),
        )
        st.toggle(
            "Join as turns",
            help="Makes them the turns of one dialog, in the order picked.",
            key=_JOIN,
            width=170,
            on_change=lambda: actions.change(session, join=st.session_state[_JOIN]),
        )
