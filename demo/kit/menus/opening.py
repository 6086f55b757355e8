"""The toolbar's Open menu: drop files or paste text, then see how they were read."""

from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from demo.host.keeper import PASTED
from demo.host.markdown import plain
from demo.host.menus import menu, taken_once
from demo.kit.menus.reading_options import assumption_row, control, repair_controls
from demo.workspace.desk import Brought, Desk
from demo.workspace.opening import Opening, follow_file, opening_of, paste, reread, upload
from demo.workspace.session import File, Session
from demo.workspace.summary import errors_sentence, total_errors
from tracker.formats import formats
from tracker.model.coverage import OUT_OF_DOMAIN, unknown_sentence, unknown_share, word_masses
from tracker.phrasing import counted, sentence, shortened

_MENU, _JOIN = "open_menu", "join_turns"
_FILES_SHOWN = 30
_ROLES = {"words": "word ids", "scores": "scores", "reference": "reference", "vocabulary": "vocabulary"}
_EXAMPLE = "system: request(food)\nuser: how about (thai 0.6 | italian 0.3 | <eps> 0.1) food"


def open_menu(session: Session) -> None:
    def contents() -> None:
        follow_file(session)
        files, text = st.tabs(["Files", "Paste"])
        with files:
            _uploader(session)
        with text:
            _paster(session)
        _outcome(session, opening_of(session))

    menu("Open", "folder_open", _MENU, 520, contents)


def _uploader(session: Session) -> None:
    def uploaded(files: list[UploadedFile]) -> None:
        before = opening_of(session).file
        upload(session, [(file.name, file.getvalue()) for file in files])
        _close_if_settled(session, before)

    st.file_uploader(
        "Files", accept_multiple_files=True, label_visibility="collapsed", **taken_once("upload", uploaded)
    )
    if not opening_of(session).desk.files:
        st.caption(
            "Drop files anywhere on the page: cnets, lattices, n-best lists, tables, a recogniser's JSON, "
            "sound, a model, predictions, a talk or a workspace. "
            "Drop a words.txt, scores, transcripts or a label.json together with its file."
        )


def _paster(session: Session) -> None:
    def pasted() -> None:
        before = opening_of(session).file
        paste(session, st.session_state[PASTED])
        _close_if_settled(session, before)

    label = "Text in any of the formats, or cells copied from a spreadsheet"
    st.text_area(label, key=PASTED, placeholder=_EXAMPLE, height=130, persist_state="session")
    st.button("Read the text", type="primary", on_click=pasted)


def _close_if_settled(session: Session, before: File | None) -> None:
    """Stay open only while there is something to read or decide."""
    opening = opening_of(session)
    settled = not (opening.refusals or opening.notice or opening.desk.waiting)
    if settled and (file := opening.file) and file is not before:
        foreign = unknown_share(word_masses(file.dialogs), session.model) >= OUT_OF_DOMAIN
        settled = len(file.dialogs) == 1 and not opening.desk.readings[0].assumptions and not foreign
    st.session_state[_MENU] = not (settled or session.destination)


def _outcome(session: Session, opening: Opening) -> None:
    desk = opening.desk
    if opening.notice:
        st.info(plain(opening.notice))
    for error in opening.refusals[:_FILES_SHOWN]:
        st.error(plain(sentence(error)))
        if error.command:
            # It has to survive copying, so it gets neither `plain`'s invisible joiners nor a full stop.
            st.code(error.command, language=None, wrap_lines=True)
    if desk.waiting:
        _waiting(session, desk)
    for file in sorted(desk.files, key=lambda each: not each.refusal)[:_FILES_SHOWN]:
        how = formats()[file.reading.format].title if file.reading else "not read"
        label = f"{plain(shortened(file.source.name, 50))} · {how}"
        is_unsettled = bool(file.refusal or (file.contents and len(file.contents.speakers) > 1))
        with st.expander(label, is_unsettled) if desk.files[1:] else st.container(gap="xsmall"):
            _file(session, desk, file)
    if opening.file:
        _summary(session, desk, opening.file)


def _file(session: Session, desk: Desk, file: Brought) -> None:
    if not (file.reading and file.contents):
        repair_controls(session, file)
        _companions(session, file)
        leave = partial(desk.files.remove, file)
        st.button(
            "Leave this file", f"leave_{id(file)}", icon=":material/close:", type="tertiary", on_click=leave
        )
        return
    dialogs, key = file.contents.dialogs, f"picked_{id(file)}"
    noun = "utterance" if all(len(dialog.turns) == 1 for dialog in dialogs) else "dialog"
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        title = f"**{plain(shortened(file.source.name, 60))}** · {counted(len(dialogs), noun)}, read as"
        st.markdown(title, width="stretch")
        control(session, file, "format", file.reading.format)
    _companions(session, file)
    if len(dialogs) > 1:
        st.session_state[key] = list(file.options.dialog)
        st.multiselect(
            f"Which {noun}s",
            [dialog.id for dialog in dialogs],
            placeholder=f"All {noun}s, or pick some",
            label_visibility="collapsed",
            key=key,
            on_change=lambda: reread(session, lambda: file.read(dialog=tuple(st.session_state[key]))),
        )
    for assumption in file.reading.assumptions:
        assumption_row(session, file, assumption)


def _summary(session: Session, desk: Desk, file: File) -> None:
    if desk.join or len(file.dialogs) > 1:
        st.session_state[_JOIN] = desk.join
        st.toggle(
            "Join as turns",
            help="Makes them the turns of one dialog, in the order picked.",
            key=_JOIN,
            on_change=lambda: reread(session, lambda: desk.set_join(st.session_state[_JOIN])),
        )
    if (errors := total_errors(file.dialogs)).words:
        st.markdown(plain(errors_sentence(errors, "all")))
    masses = word_masses(file.dialogs)
    is_foreign = unknown_share(masses, session.model) >= OUT_OF_DOMAIN
    (st.warning if is_foreign else st.caption)(plain(unknown_sentence(masses, session.model, "these")))
    st.button("Done", type="primary", on_click=lambda: st.session_state.update({_MENU: False}))


def _waiting(session: Session, desk: Desk) -> None:
    """A companion that came alone joins an open file only on this click."""
    names = ", ".join(f"{shortened(source.name, 30)} ({_ROLES[role]})" for role, source in desk.waiting)
    with st.container(border=True, gap="xsmall"):
        choice = "Add it to the file below, or open" if desk.files else "Now open"
        st.markdown(f"**{plain(names)}** cannot be opened alone. {choice} the file that it goes with.")
        with st.container(horizontal=True, gap="xsmall"):
            if desk.files:
                name = (
                    "the files below" if desk.files[1:] else plain(shortened(desk.files[0].source.name, 40))
                )
                attach = partial(reread, session, desk.attach)
                st.button(f"Add to {name}", key="attach", icon=":material/add:", on_click=attach)
            st.button("Leave it", key="leave_waiting", type="tertiary", on_click=desk.waiting.clear)


def _companions(session: Session, file: Brought) -> None:
    if not (companions := file.options.companions()):
        return
    with st.container(horizontal=True, gap="xsmall"):
        for index, (role, source) in enumerate(companions):
            st.button(
                f"{plain(shortened(source.name, 30))} ({_ROLES[role]})",
                key=f"remove_{id(file)}_{index}",
                icon=":material/close:",
                icon_position="right",
                help="Read again without this file",
                on_click=reread,
                args=(session, partial(file.read, [*companions[:index], *companions[index + 1 :]])),
            )
