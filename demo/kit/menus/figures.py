"""The download control: a preview, the choice of background, and a button for each kind of file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from demo.host.components import show_component
from demo.host.faults import faults_shown
from demo.host.markdown import plain
from demo.host.menus import lazy_menu
from demo.kit.figures import Figure, file_stem
from demo.workspace.session import Session
from tracker.figures.documents import drawing_file
from tracker.figures.svg import Drawing
from tracker.figures.theme import THEMES, Theme

MENU_WIDTH = 460


@dataclass
class _Downloads:
    """The figures that the open panel has offered, and the background last chosen."""

    panel: str | None = None
    figures: Sequence[Figure] = ()
    background: str | None = None


def download_menu(key: str, session: Session, *figures: Figure, label: str = "Download") -> None:
    lazy_menu(label, "download", key, MENU_WIDTH, lambda: figure_controls(key, session, figures))


def offer(session: Session, *figures: Figure) -> None:
    """List the open panel's figures in the toolbar's Export menu."""
    downloads = session.state(_Downloads)
    downloads.panel, downloads.figures = session.panel, figures


def offered(session: Session) -> Sequence[Figure]:
    downloads = session.state(_Downloads)
    return downloads.figures if downloads.panel == session.panel else ()


def figure_controls(key: str, session: Session, figures: Sequence[Figure]) -> Theme:
    """Returns the theme of the chosen background."""
    titled = {figure.title: figure for figure in figures}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        title = next(iter(titled))
        if len(titled) > 1:
            title = st.selectbox("Figure", list(titled), label_visibility="collapsed")
        else:
            st.markdown(f"**{plain(title)}**", width="stretch")
        theme = _background(key, session)
    with faults_shown():
        with session.lock:
            data = _files(titled[title], theme)
        show_component("download", f"{key}_files", data)
    return theme


def _background(key: str, session: Session) -> Theme:
    """The last choice holds for every figure, so that a set of slides matches."""
    widget = f"{key}_background"

    def chosen() -> None:
        session.state(_Downloads).background = st.session_state[widget]

    name = session.state(_Downloads).background or session.theme.name
    st.session_state[widget] = name
    st.segmented_control(
        "Background",
        list(THEMES),
        format_func=str.capitalize,
        required=True,
        key=widget,
        on_change=chosen,
        label_visibility="collapsed",
    )
    return THEMES[name]


def _files(figure: Figure, theme: Theme) -> dict[str, Any]:
    """A Plotly figure becomes SVG in the browser, where Plotly's drawing code is."""
    drawn = figure.draw(theme)
    files: dict[str, Any] = {
        "name": f"{file_stem(figure.title.lower())}-{theme.name}",
        "title": figure.title,
        "dot": figure.dot and figure.dot(theme),
    }
    if isinstance(drawn, Drawing):
        return files | {"svg": drawing_file(drawn, theme, figure.title, figure.caption)}
    drawn.update_layout(paper_bgcolor=theme.background)
    return files | {"chart": json.loads(drawn.to_json()), "caption": figure.caption, "ink": theme.muted}
