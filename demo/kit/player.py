"""The live page's view in the app. The browser says what it holds, and is sent only what it lacks."""

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st
from msgspec import Struct

from demo.host.address import write_address
from demo.host.faults import faults_shown
from demo.host.markdown import plain
from demo.host.visitor import is_shared_server
from demo.workspace import resources
from demo.workspace.rewriting import rewrite
from demo.workspace.session import Session
from tracker.dialog import Dialog
from tracker.live.bundle import script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data, edited_dialog
from tracker.live.models import model_weights
from tracker.live.recording import Recording
from tracker.model import Model, shipped_models

_SCRIPT = Path(__file__).with_suffix(".mjs")
_SHEETS_AT_ONCE = 4


class _Edit(Struct):
    name: str
    subject: str
    dialog: Any


class _Told(Struct):
    """`showing` names the contents that the browser holds, and `version` the dialog."""

    showing: str = ""
    version: str = ""
    edit: _Edit | None = None
    sheet: int | None = None
    turn: int = 0


@dataclass
class _Played:
    """What the player was last given."""

    subject: tuple[object, ...] = ()
    name: str = ""
    recording: Recording | None = None
    last_edit: str = ""


def is_private(session: Session) -> bool:
    """Whether the model is a file of the server's own, whose weights its visitors must never get."""
    source = resources.model_sources().get(session.model_name)
    return source is not None and source not in shipped_models() and is_shared_server()


@st.fragment
@faults_shown()
def show_player(key: str, session: Session, model: Model, height: str, *, slides: bool = False) -> None:
    """The session's dialog under `model`. With `slides`, it only plays, and the slides keep their keys."""
    played, told = session.state(_Played), _told(key)
    _take_edit(session, played, told.edit)
    with session.lock:
        data = _delivery(session, model, played, told) | {"height": height, "slides": slides}
    component = st.components.v2.component("player", css=style(), js=script(_SCRIPT))
    component(key=key, data={"json": msgspec.json.encode(data).decode()}, on_told_change=lambda: None)
    write_address(session)


def turn_in_view(key: str) -> int:
    return _told(key).turn


def _told(key: str) -> _Told:
    return msgspec.convert(st.session_state.get(key, {}).get("told") or {}, _Told)


def _take_edit(session: Session, played: _Played, edit: _Edit | None) -> None:
    """An edit is sent until it is acknowledged. One to a dialog that has since been put away is dropped."""
    if edit is None or edit.name == played.last_edit:
        return
    played.last_edit = edit.name
    with session.acting():
        dialog = edited_dialog(edit.dialog)
        if edit.subject == _name_of(session.original):
            rewrite(session, dialog.turns)
    if session.message:
        st.toast(plain(session.message), icon=":material/error:")


def _name_of(dialog: Dialog) -> str:
    """The same after a restart of the server, unlike a hash."""
    return hashlib.sha256(msgspec.msgpack.encode(dialog)).hexdigest()[:16]


def _delivery(session: Session, model: Model, played: _Played, told: _Told) -> dict[str, Any]:
    dialog, cleaning = session.dialog, model.cleaning_for(None, session.cleaning)
    member = session.member if model is session.model else 0
    is_recorded = is_private(session) or not fits_a_browser(dialog, model)
    subject = (model, cleaning, member, session.original, is_recorded and dialog)
    if subject != played.subject:
        played.subject, played.name = subject, secrets.token_hex(4)
        played.recording = (
            Recording(model.trace(dialog, cleaning=cleaning, member=member)) if is_recorded else None
        )

    version = _name_of(dialog)
    data: dict[str, Any] = {"showing": played.name, "version": version, "edit": played.last_edit}
    if told.showing != played.name:
        data["subject"] = _name_of(session.original)
        data["contents"] = view_contents(model, cleaning, member) | (
            {"recording": {"sizes": played.recording.sizes, "sheets": {}}, "dialogs": [dialog_data(dialog)]}
            if played.recording
            else {"weights": model_weights(model, member), "dialogs": [dialog_data(session.original)]}
        )
    if not played.recording and (told.showing, told.version) != (played.name, version):
        data["dialog"] = dialog_data(dialog)
    if played.recording:
        wanted = told.sheet if told.showing == played.name else 0
        indices = (
            [] if wanted is None else range(len(played.recording.starts))[max(wanted, 0) :][:_SHEETS_AT_ONCE]
        )
        data["sheets"] = {index: played.recording.sheet(index) for index in indices}
    return data
