"""The look that all Plotly charts share."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from demo.workspace.session import Session
from tracker.figures.svg import escape
from tracker.figures.theme import FONT, Theme


def chart_text(text: str) -> str:
    """Plotly reads some HTML in labels, and knows only a few entities."""
    return escape(text).replace("&quot;", '"').replace("&#x27;", "'")


def chart_layout(theme: Theme, height: int, **more: Any) -> dict[str, Any]:
    """Show such a chart with `theme=None`, or Streamlit restyles them."""
    axis = {"gridcolor": theme.line, "linecolor": theme.line, "zeroline": False, "automargin": True}
    return {
        "template": "none",
        "height": height,
        "margin": {"l": 40, "r": 8, "t": 4, "b": 24},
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
    """With no toolbar, which would link to an outside site, and in type that grows with the page's."""
    figure.update_layout(font_size=round(13 * session.scale))
    config = {"displayModeBar": False}
    st.plotly_chart(figure, theme=None, key=key, height="stretch", config=config, alt=description)
