"""The inspector's Export menu: the figures on screen, and the dialog as a player."""

from functools import partial

import streamlit as st

from demo.host.keeper import write_address
from demo.host.menus import lazy_menu
from demo.kit.figures import Figure, graph_figure
from demo.kit.menus.figures import MENU_WIDTH, figure_controls, offered
from demo.kit.menus.live_page import player_button
from demo.workspace.gates import focus_of
from demo.workspace.marks import colouring
from demo.workspace.session import Session
from demo.workspace.talk import talk_of
from tracker.figures.beliefs import BeliefMarks
from tracker.figures.documents import dialog_picture
from tracker.figures.graph import Marks
from tracker.figures.pictures import beliefs_picture, gates_picture, reference_arcs
from tracker.trace import Direction

_KEY = "export_menu"


def export_menu(session: Session) -> None:
    lazy_menu("Export", "image", _KEY, MENU_WIDTH, partial(_contents, session))


def _contents(session: Session) -> None:
    with session.lock:
        figures = [*offered(session), *_inspector_figures(session)]
    theme = figure_controls(_KEY, session, figures)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        player_button(session, theme)
        st.caption("One HTML file that plays and edits this dialog offline.", width="stretch")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        about = "Puts this view at the end of your talk."
        if st.button("Add as a slide", icon=":material/add_box:"):
            with session.lock:
                about = f"It is slide {talk_of(session).script.add_view()} of your talk."
            write_address(session)
        st.caption(about, width="stretch")


def _inspector_figures(session: Session) -> list[Figure]:
    trace, turn, traced = session.trace, session.turn, session.turn_trace
    reference = reference_arcs(session.dialog.turns[turn])
    marks = Marks(colouring=colouring(session), reference=reference)
    # An added turn is compared with the last original turn before it.
    earlier = [origin for origin in session.history.current.origins[: turn + 1] if origin is not None]
    before = session.baseline.turns[earlier[-1]].beliefs if session.is_changed and earlier else None
    labels = None if session.has_foreign_labels else session.dialog.turns[turn]
    bars = BeliefMarks(before, traced.member_beliefs, labels, session.explained)
    figures = [
        graph_figure(trace, turn, marks, all_ghosts=session.all_ghosts),
        Figure(f"Beliefs after turn {turn + 1}", lambda theme: beliefs_picture(traced.beliefs, theme, bars)),
        Figure(f"Turn {turn + 1}, cnet and beliefs", partial(dialog_picture, trace, [turn])),
    ]
    if focus := focus_of(session):
        gates = partial(
            gates_picture,
            focus.step,
            hypothesis=focus.hypothesis,
            slot=focus.slot,
            order=range(session.units) if session.by_number else None,
            unit=session.unit if session.direction is Direction.FORWARD else None,
            member=session.member if len(session.model.members) > 1 else None,
        )
        figures.insert(1, Figure("Gates of the selected step", gates))
    return figures
