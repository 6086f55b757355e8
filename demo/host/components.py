"""The scripts and style sheets that run in Streamlit's own page."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_FOLDER = Path(__file__).parent


@cache
def joined(*files: str | Path) -> str:
    """A component takes one script and one style sheet. A bare name is in this folder."""
    return "\n".join((_FOLDER / file).read_text(encoding="utf-8") for file in files)


def show_component(name: str, key: str, data: object, **more: Any) -> None:
    """NAME.js, with NAME.css."""
    st.components.v2.component(name, css=joined(f"{name}.css"), js=joined(f"{name}.js"))(
        key=key, data=data, **more
    )


def run_once(script: str) -> None:
    """In a tab's life, whichever pages it visits."""
    once = f"if (!window.appScriptsRan) {{\nwindow.appScriptsRan = true;\n{script}\n}}"
    st.html(f"<script>{once}</script>", unsafe_allow_javascript=True)


def dismiss_page_not_found() -> None:
    """Until the app has run once, the folder named pages puts Streamlit in a mode that knows no route."""
    st.html(f"<script>{joined('not_found.js')}</script>", unsafe_allow_javascript=True)
