"""The download control: a preview, the choice of background, and a button for each kind of file."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from demo.host.components import show_component
from demo.host.faults import faults_shown
from demo.host.markdown import plain
from demo.host.menus import lazy_menu
from demo.kit.figures import Figure, file_stem
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.figures.conversion import pdf_file
from tracker.figures.documents import drawing_file
from tracker.figures.svg import Drawing
from tracker.figures.theme import THEMES, Theme
from tracker.phrasing import sentence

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
            data = _preview(titled[title], theme)
        asked = st.session_state.get(f"{key}_files", {}).get("asked")
        if asked and asked["kind"] in data["kinds"]:
            data["file"] = asked | _file(titled[title], theme, data["svg"], asked["kind"])
        show_component("download", f"{key}_files", data, on_asked_change=lambda: None)
        if "chart" in data:
            # Streamlit loads Plotly with the first chart that it shows, so show it one, unseen.
            st.plotly_chart(go.Figure(), key=f"plotly_loader_{key}")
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


def _preview(figure: Figure, theme: Theme) -> dict[str, Any]:
    """A Plotly figure becomes SVG in the browser, where Plotly's drawing code is."""
    drawn = figure.draw(theme)
    shown: dict[str, Any] = {"name": f"{file_stem(figure.title.lower())}-{theme.name}", "title": figure.title}
    if isinstance(drawn, Drawing):
        kinds = ["pdf", *["tex"] * bool(figure.tikz), *["dot"] * bool(figure.dot)]
        return shown | {"svg": drawing_file(drawn, theme, figure.title, figure.caption), "kinds": kinds}
    # Margins are measured in the page, whose own font a saved file does not have.
    drawn.update_layout(paper_bgcolor=theme.background, font_family="Helvetica,Arial,sans-serif")
    chart = json.loads(drawn.to_json())
    return shown | {"chart": chart, "caption": figure.caption, "ink": theme.muted, "kinds": []}


def _file(figure: Figure, theme: Theme, svg: str, kind: str) -> dict[str, str]:
    """The file that was asked for, or the reason that there is none."""
    source = {"tex": figure.tikz, "dot": figure.dot}.get(kind)
    try:
        content = source(theme).encode() if source else pdf_file(svg)
    except InputError as error:
        return {"refusal": sentence(error)}
    return {"base64": base64.b64encode(content).decode()}
