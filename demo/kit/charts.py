"""The look that all Plotly charts share."""

from functools import partial
from typing import Any

import msgspec
import plotly.graph_objects as go
import streamlit as st

from demo.workspace.commands import handle
from demo.workspace.session import Session
from tracker.figures.svg import escape
from tracker.figures.theme import FONT, Theme


def chart_text(text: str) -> str:
    """Plotly reads some HTML in labels, and knows only a few entities."""
    return escape(text).replace("&quot;", '"').replace("&#x27;", "'")


def on_click(**command: object) -> str:
    """A mark's `customdata`, which makes it send that command."""
    return msgspec.json.encode(command).decode()


def chart_layout(theme: Theme, height: int, title: str = "", **more: Any) -> dict[str, Any]:
    """Show such a chart with `theme=None`, or Streamlit restyles them."""
    axis = {"gridcolor": theme.line, "linecolor": theme.line, "zeroline": False, "automargin": True}
    axis |= {"title_font": {"color": theme.muted, "size": 14}, "title_standoff": 10}
    heading = {
        "text": f"<b>{chart_text(title)}</b>",
        "x": 0,
        "xref": "paper",
        "pad": {"b": 10},
        "font_size": 16,
    }
    return {
        "title": heading | {"y": 1, "yref": "paper", "yanchor": "bottom"} if title else None,
        "template": "none",
        "height": height,
        "margin": {"l": 40, "r": 8, "t": 36 if title else 4, "b": 24},
        "font": {"family": FONT, "color": theme.text, "size": 13},
        "paper_bgcolor": theme.background,
        "plot_bgcolor": theme.background,
        "colorway": theme.series,
        "hoverlabel": {"bgcolor": theme.surface, "bordercolor": theme.faint, "font": {"color": theme.text}},
        **more,
        "xaxis": axis | more.get("xaxis", {}),
        "yaxis": axis | more.get("yaxis", {}),
    }


def show_chart(session: Session, figure: go.Figure, key: str, description: str) -> None:
    """As high as the box that it is in."""
    _plot(session, figure, key=key, height="stretch", alt=description)


def show_sized_chart(session: Session, figure: go.Figure, key: str, description: str) -> None:
    """At its own height, grown with the page. A click on a mark sends the command in its `customdata`."""
    more: dict[str, Any] = {}
    if any(each.customdata is not None for each in figure.data):
        more = {"on_select": partial(_clicked, session, key), "selection_mode": "points"}
    height = round(figure.layout.height * session.scale)
    for dots in figure.select_traces(lambda each: each.type == "scatter" and each.marker.size):
        dots.marker.size *= session.scale
    # On a phone a drag must scroll the page.
    figure.update_layout(height=height, dragmode=False if session.narrow else "zoom")
    _plot(session, figure, key=key, height=height, alt=description, **more)


def _plot(session: Session, figure: go.Figure, **options: Any) -> None:
    """With no toolbar, which would link to an outside site, and in type that grows with the page's."""
    layout = figure.layout
    layout.hoverlabel.font.size = layout.font.size
    for part in (layout, layout.hoverlabel, layout.title, layout.xaxis.title, layout.yaxis.title):
        part.font.size = part.font.size and round(part.font.size * session.scale)
    if layout.title.text:
        layout.margin.t *= session.scale
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, **options)


def _clicked(session: Session, key: str) -> None:
    for point in st.session_state[key]["selection"]["points"][:1]:
        with session.lock:
            handle(session, msgspec.json.decode(point["customdata"]))
