"""Popovers that cost nothing while they are closed, and inputs that hand over each file once."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from demo.host.faults import faults_shown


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
    if popover.open:
        with popover, st.container(width=width, gap=gap, key=f"{key}_body"), faults_shown():
            draw()


def lazy_menu(label: str, icon: str, key: str, width: int, draw: Callable[[], object]) -> None:
    """A menu that redraws only itself."""
    # Left to itself, a fragment would stretch to fill a row of buttons.
    with st.container(width="content"):
        st.fragment(menu)(label, icon, key, width, draw)


def taken_once(name: str, take: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a file or audio input. A new key empties it after each use, and frees its memory."""
    key = f"{name}_{st.session_state.setdefault(f'{name}_round', 0)}"

    def given() -> None:
        if files := st.session_state.get(key):
            st.session_state[f"{name}_round"] += 1
            take(files)

    return {"key": key, "on_change": given}
