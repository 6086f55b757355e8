"""Parts of a page that redraw by themselves.

They never nest. When one reruns, Streamlit drops what it has drawn but not yet sent, and still sends what an
inner one drew. The browser has no place for that, and the page dies. A dialog is a fragment too.
"""

from collections.abc import Callable
from contextlib import nullcontext
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec

import streamlit as st

from demo.host.faults import faults_shown
from demo.host.progress import reserve_bar, without_bar

P = ParamSpec("P")
_is_inside = ContextVar("is_inside_a_fragment", default=False)


def fragment(draw: Callable[P, None], *, is_main: bool = True) -> Callable[P, None]:
    """A page has one main fragment. Inside another fragment, `draw` is simply a part of it."""

    @wraps(draw)
    def outermost(*arguments: P.args, **options: P.kwargs) -> None:
        token = _is_inside.set(True)
        try:
            with faults_shown(), nullcontext() if is_main else without_bar():
                reserve_bar()
                draw(*arguments, **options)
        finally:
            _is_inside.reset(token)

    def drawn(*arguments: P.args, **options: P.kwargs) -> None:
        (draw if _is_inside.get() else st.fragment(outermost))(*arguments, **options)

    return drawn
