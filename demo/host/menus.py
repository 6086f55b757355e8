"""Popovers that cost nothing while they are closed, and inputs that hand over each file once."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from demo.host.faults import faults_shown
from demo.host.fragments import fragment

_DRAWN = "menus_as_drawn"


def a_menu_is_stale() -> bool:
    """Streamlit sends a click on a menu just after an edit with that edit, and runs only its fragment."""
    drawn = st.session_state.get(_DRAWN, {})
    stale = [key for key, is_open in drawn.items() if st.session_state.get(key, is_open) != is_open]
    for key in stale:
        del drawn[key]
    return bool(stale)


def menu(
    label: str,
    icon: str,
    key: str,
    width: int,
    draw: Callable[[], object],
    gap: Literal["xsmall", "small"] = "xsmall",
) -> None:
    """`icon` is the name of a Material symbol. Setting `key` to False in the session state closes it."""
    popover = st.popover(label, icon=f":material/{icon}:", key=key, on_change="rerun")
    st.session_state.setdefault(_DRAWN, {})[key] = bool(popover.open)
    if popover.open:
        with popover, st.container(width=width, gap=gap, key=f"{key}_body"), faults_shown():
            draw()


def lazy_menu(label: str, icon: str, key: str, width: int, draw: Callable[[], object]) -> None:
    """A menu that redraws only itself, or the fragment that it is in."""
    # Left to itself, a fragment would stretch to fill a row of buttons.
    with st.container(width="content"):
        fragment(menu, is_main=False)(label, icon, key, width, draw)


def taken_once(name: str, take: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a file or audio input. A new key empties it after each use, and frees its memory."""
    key = f"{name}_{st.session_state.setdefault(f'{name}_round', 0)}"

    def given() -> None:
        if files := st.session_state.get(key):
            st.session_state[f"{name}_round"] += 1
            take(files)

    return {"key": key, "on_change": given}
