"""Puts the regions together. Below the toolbar it is one fragment, so an edit redraws nothing else."""

import time
from functools import partial
from pathlib import Path

import streamlit as st

from demo.host.address import address_notes, write_address
from demo.host.faults import faults_shown
from demo.kit.controls import button
from demo.kit.regions import show_regions
from demo.pages.inspect.panels import PANELS
from demo.pages.inspect.stage import cleaning_controls, stage_region
from demo.pages.inspect.step import step_region
from demo.pages.inspect.tabs import tabs_region
from demo.pages.inspect.toolbar import toolbar
from demo.pages.inspect.turns import turns_region
from demo.pages.inspect.verdict import verdict_region
from demo.workspace.gates import focus_of
from demo.workspace.marks import colouring
from demo.workspace.opening import dialog_notes
from demo.workspace.session import Session
from tracker.figures.svg import command, escape

_STYLE = Path(__file__).with_name("inspector.css")
_HEAD_START_SECONDS = 0.025


def show(session: Session) -> None:
    toolbar(session)
    _screen(session)


@st.fragment
@faults_shown()
def _screen(session: Session) -> None:
    with st.container(gap=None):
        show_regions("inspector", session, partial(regions, session), _STYLE)
        if session.panel:
            with st.container(key="panel", gap="xsmall"), faults_shown():
                PANELS[session.panel].draw(session)
    # The address and the end of the run each make the page redraw, so the beliefs get a head start.
    time.sleep(_HEAD_START_SECONDS)
    write_address(session)


def regions(session: Session) -> dict[str, str]:
    titles = [title for title, panel in PANELS.items() if panel.shown(session)]
    if session.panel not in titles:
        session.panel = None
    colours, focus = colouring(session), focus_of(session)
    drawn = {
        "turns": turns_region(session, colours) + cleaning_controls(session),
        "stage": stage_region(session, colours, focus.slot if focus else None),
        "verdict": verdict_region(session, [*address_notes(session), *dialog_notes(session)]),
        "tabs": tabs_region(session, titles),
    }
    if session.panel is None:
        drawn["cell"] = step_region(session, focus)
    if session.message:
        dismiss = button("×", command(do="dismiss"), title="Dismiss")
        drawn["message"] = f'<p role="alert">{escape(session.message)}</p>{dismiss}'
    return drawn
