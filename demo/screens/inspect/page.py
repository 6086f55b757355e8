"""The inspector, and under it the open panel. They are one fragment, so an edit redraws nothing else."""

from functools import partial
from typing import Any

import streamlit as st

from demo.host.faults import faults_shown
from demo.host.fragments import fragment
from demo.host.keeper import address_notes, write_address
from demo.kit.inspector import show_inspector
from demo.screens.inspect.panels import PANELS
from demo.screens.inspect.toolbar import toolbar
from demo.workspace.commands.reviewing import Review
from demo.workspace.marks import colouring
from demo.workspace.opening import dialog_notes
from demo.workspace.session import Session
from tracker.beliefs import NONE


def show(session: Session) -> None:
    toolbar(session)
    _screen(session)


@fragment
def _screen(session: Session) -> None:
    with st.container(gap=None):
        show_inspector("inspector", session, "calc(100vh - 6.6rem)", marks=partial(marks, session))
        if session.panel in PANELS:
            with st.container(key="panel", gap="xsmall"), faults_shown():
                PANELS[session.panel].draw(session)
    write_address(session)


def marks(session: Session) -> dict[str, Any]:
    """What the view cannot work out for itself."""
    titles = [title for title, panel in PANELS.items() if panel.shown(session)]
    if session.panel not in titles:
        session.panel = None
    found: dict[str, Any] = {"panels": titles, "notes": [*address_notes(session), *dialog_notes(session)]}
    if left := len(session.state(Review).left):
        found["review"] = f"The next of the {left:,} that are left from Corpus"
    if not (colours := colouring(session)):
        return found | {"wrong": _wrong_turns(session)}
    steps = session.turn_trace.steps
    values = {
        f"{at} {steps[at].hypotheses[index].word}": each for (at, index), each in colours.values.items()
    }
    coloured = {"turn": session.turn, "label": colours.label, "totals": colours.turn_totals, "values": values}
    return found | {"wrong": _wrong_turns(session), "colouring": coloured}


def _wrong_turns(session: Session) -> list[int]:
    labelled = [(index, turn) for index, turn in enumerate(session.dialog.turns) if turn.goals is not None]
    if not labelled or session.has_foreign_labels:
        return []
    golds = ((index, session.model.ontology.gold(turn.goals)) for index, turn in labelled)
    beliefs = session.trace.beliefs
    return [
        index
        for index, gold in golds
        if any(beliefs[index].top(slot) != gold.get(slot, NONE) for slot in beliefs[index].goals)
    ]
