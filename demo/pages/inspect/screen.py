"""Puts the regions together. It is one fragment, so an edit redraws nothing else."""

import time
from functools import partial
from pathlib import Path

import streamlit as st

from demo import extensions, hooks
from demo.host.markdown import plain
from demo.host.surface import surface
from demo.pages.inspect.commands import handle
from demo.pages.inspect.markup import button
from demo.pages.inspect.stage import cleaning_controls, stage_region
from demo.pages.inspect.step import step_region
from demo.pages.inspect.tabs import tabs_region
from demo.pages.inspect.turns import turns_region
from demo.pages.inspect.verdict import verdict_region
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.figures.svg import command, escape
from tracker.phrasing import sentence

_STYLE = Path(__file__).with_name("inspector.css")
_HEAD_START_SECONDS = 0.025


@st.fragment
def screen(session: Session) -> None:
    with st.container(gap=None):
        surface("inspector", session, partial(regions, session), partial(handle, session), _STYLE)
        if panel := next((each for each in extensions.PANELS if each.title == session.panel), None):
            with st.container(key="panel", gap="xsmall"):
                try:
                    panel.draw(session)
                except InputError as error:
                    st.error(plain(sentence(error)))
    # The address and the end of the run each make the page redraw, so the beliefs get a head start.
    time.sleep(_HEAD_START_SECONDS)
    hooks.announce_changes(session)


def regions(session: Session) -> dict[str, str]:
    titles = [panel.title for panel in extensions.PANELS if panel.shown(session)]
    if session.panel not in titles:
        session.panel = None
    colouring = extensions.COLOURING(session)
    session.unit_order = extensions.UNIT_ORDER(session, session.direction)
    drawn = {
        "turns": turns_region(session, colouring) + cleaning_controls(session),
        "stage": stage_region(session, colouring),
        "verdict": verdict_region(session, (note for notes in extensions.NOTES for note in notes(session))),
        "tabs": tabs_region(session, titles),
    }
    if session.panel is None:
        drawn["cell"] = step_region(session)
    if session.message:
        dismiss = button("×", command(do="dismiss"), title="Dismiss")
        drawn["message"] = f'<p role="alert">{escape(session.message)}</p>{dismiss}'
    return drawn
