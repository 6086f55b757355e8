"""The Share menu: a link to the view, or the dialog as a file where it is too large for one."""

import streamlit as st

from demo.host.components import show_component
from demo.host.menus import lazy_menu
from demo.host.visitor import is_shared_server
from demo.kit.figures import file_stem
from demo.workspace import resources
from demo.workspace.links import TOKEN_LENGTH, link, token_of
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Session

# Chat programs tend to cut a longer message.
_LONG_LINK = 2000


def share_menu(session: Session) -> None:
    lazy_menu("Share", "link", "share_menu", 420, lambda: _contents(session))


def _contents(session: Session) -> None:
    has_own_original = session.is_edited and session.original not in resources.examples()
    with_original = has_own_original and st.checkbox("Also send the dialog as it was before your edits")
    if token := token_of(session.snapshot(), with_original=with_original):
        _offer_link(session, link(st.context.url or "", token, st.query_params.to_dict()))
    else:
        st.warning(
            f"This dialog is too large for a link, which holds {TOKEN_LENGTH.most:,} characters. "
            "Send it as a file instead, with your edits."
        )
        st.download_button(
            "Save the dialog file",
            lambda: saved_dialogs([session.dialog], session.setup),
            f"{file_stem(session.dialog.id)}.json",
            "application/octet-stream",
            icon=":material/download:",
            on_click="ignore",
        )


def _offer_link(session: Session, address: str) -> None:
    show_component("link", "share_link", address, on_stale_change=lambda: None)
    notes = ["The link itself holds the dialog as you see it, the model, the cleaning and the selection."]
    if session.model_name not in resources.model_sources():
        notes.append("Your uploaded model does not travel with it.")
    if not is_shared_server():
        notes.append("It opens on any computer that runs the app at this same address.")
    if len(address) > _LONG_LINK:
        notes.append(f"It has {len(address):,} characters, more than some chat programs allow.")
    st.caption(" ".join(notes))
