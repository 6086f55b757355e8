"""A bar for whatever takes long, wherever it runs, and a button that stops it.

Only a run of the whole script interrupts another, so the button is drawn outside every fragment, and is
hidden until some bar shows.
"""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from tracker.progress import set_watcher

_BAR = "long_work_bar"


def progress_with_stop() -> bool:
    """Whether the visitor has just stopped the last run."""
    set_watcher(_show)
    st.html(Path(__file__).with_name("progress.css"))
    with st.container(key="long_work", horizontal=True, vertical_alignment="center"):
        st.session_state[_BAR] = st.empty()
        return st.button("Stop", key="stop_work")


def _show(description: str, fraction: float) -> None:
    """Drawing is also where Streamlit ends a run that has been interrupted."""
    if get_script_run_ctx(suppress_warning=True) and (bar := st.session_state.get(_BAR)):
        if fraction < 1:
            bar.progress(fraction, f"{description}…")
        else:
            bar.empty()
