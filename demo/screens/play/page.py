"""A call to the system, by keyboard or voice."""

from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from demo.host.fragments import fragment
from demo.host.keeper import write_address
from demo.host.markdown import plain
from demo.host.menus import menu, taken_once
from demo.host.visitor import Arrival
from demo.kit.inspector import show_call
from demo.kit.menus.live_page import player_button
from demo.kit.menus.opening import open_menu
from demo.kit.menus.saving import save_menu
from demo.kit.menus.sharing import share_menu
from demo.kit.menus.speaking import speak_menu
from demo.kit.pickers import dialog_picker, model_picker, toolbar_row
from demo.workspace import calls, resources
from demo.workspace.session import Session
from demo.workspace.talk import Talk, talk_of
from tracker.dialog import Dialog


@dataclass
class _Line:
    """`subject` is the dialog that was last on this page, and `refusal` is about the last file of venues."""

    subject: Dialog | None = None
    refusal: str = ""


def show(session: Session) -> None:
    """A call goes on from an example or a talk's dialog only if a link or this page's picker asks."""
    line, arrival = session.state(_Line), session.state(Arrival)
    with session.lock:
        is_brought = arrival.is_new and not arrival.is_linked and session.original != line.subject
        is_staged = session.has_state(Talk) and talk_of(session).shows(session.original)
        is_exhibit = session.original in resources.examples() or is_staged
        if is_brought and is_exhibit and not calls.is_call(session.original):
            calls.begin(session)
        line.subject = session.original
    with toolbar_row():
        dialog_picker(session)
        st.button(
            "New call", icon=":material/add_call:", on_click=lambda: session.show(calls.blank_call(session))
        )
        open_menu(session)
        speak_menu(session)
        menu("Venues", "storefront", "venues_menu", 420, partial(_venues, session, line))
        st.space("stretch")
        model_picker(session)
        save_menu(session, player_button)
        share_menu(session)
    _screen(session)


@fragment
def _screen(session: Session) -> None:
    show_call("call", session, "calc(100vh - 7rem)")
    write_address(session)


def _venues(session: Session, line: _Line) -> None:
    def given(file: UploadedFile) -> None:
        with session.acting():
            calls.use_venues(session, file.name, file.getvalue())
        line.refusal, session.message = session.message, ""

    town = calls.town_of(session)
    st.markdown(plain(" ".join((town.venues.about, *town.notes))))
    if line.refusal:
        st.error(plain(line.refusal))
    columns = ", ".join(("name", *session.model.ontology.goals))
    st.file_uploader(
        plain(f"Your own, as a CSV file with the columns {columns}"), **taken_once("venues", given)
    )
    if own := [each for each in session.extras if each.kind == calls.VENUES]:
        st.button(plain(f"Close {own[-1].name}"), on_click=session.extras.remove, args=(own[-1],))
