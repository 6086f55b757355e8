"""The scripts and style sheets that run in Streamlit's own page."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from tracker.live.bundle import script

FOLDER = Path(__file__).parent


@cache
def style_of(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def show_component(name: str, key: str, data: object, **more: Any) -> None:
    """NAME.js, with NAME.css."""
    css, js = style_of(FOLDER / f"{name}.css"), script(FOLDER / f"{name}.js")
    st.components.v2.component(name, css=css, js=js)(key=key, data=data, **more)
