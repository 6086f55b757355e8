"""No visitor sees a traceback, whatever the host's settings say."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from demo.host.markdown import plain
from tracker.errors import InputError
from tracker.phrasing import sentence

_log = logging.getLogger(__name__)


@contextmanager
def faults_shown() -> Iterator[None]:
    """Around a page, a fragment, a panel or a menu."""
    try:
        yield
    except InputError as error:
        st.error(plain(sentence(error)))
    except Exception:
        _log.exception("Drawing failed")
        st.error("This could not be drawn, and the terminal has the details. Your work is as you left it.")
