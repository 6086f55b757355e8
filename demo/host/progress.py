"""A bar for whatever takes long, wherever it runs, and a button that stops it.

Only a run of the whole script interrupts another, so the button is drawn outside every fragment, and is
hidden until some bar shows.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import streamlit as st
from streamlit.errors import StreamlitAPIException
from streamlit.runtime.scriptrunner import get_script_run_ctx

from demo.host.markdown import plain
from tracker.progress import set_watcher

_BAR = "long_work_bar"
_has_bar = ContextVar("has_bar", default=True)


def progress_with_stop() -> bool:
    """Whether the visitor has just stopped the last run."""
    set_watcher(_show)
    st.html(Path(__file__).with_name("progress.css"))
    with st.container(key="long_work", horizontal=True, vertical_alignment="center"):
        st.session_state[_BAR] = _page(), st.empty()
        return st.button("Stop", key="stop_work")


def reserve_bar() -> None:
    """A fragment may draw outside itself only where it drew during the last full run."""
    _show("", 1)


@contextmanager
def without_bar() -> Iterator[None]:
    """For every fragment but a page's main one. If two drew on the bar, their drawing could arrive mixed."""
    token = _has_bar.set(False)
    try:
        yield
    finally:
        _has_bar.reset(token)


def _page() -> str | None:
    run = get_script_run_ctx(suppress_warning=True)
    return run.page_script_hash if run else None


def _show(description: str, fraction: float) -> None:
    """Drawing is also where Streamlit ends a run that has been interrupted."""
    page, bar = st.session_state.get(_BAR, (None, None)) if _page() else (None, None)
    # The browser empties the page when it changes, and fails for good if the old page's bar is drawn on.
    if bar and page == _page() and _has_bar.get():
        # A fragment that began after the last full run goes without a bar. Its work must not fail for that.
        with suppress(StreamlitAPIException):
            if fraction < 1:
                bar.progress(fraction, f"{plain(description)}…")
            else:
                bar.empty()
