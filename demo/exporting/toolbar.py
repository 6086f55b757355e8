"""The inspector's Export menu: the figures on screen, and the dialog as a player."""

from functools import partial

import streamlit as st

from demo.exporting.figures import Figure, dialog_picture, graph_figure
from demo.exporting.menu import MENU_WIDTH, figure_controls, offered
from demo.host.markdown import plain
from demo.lazy_menu import lazy_menu
from demo.opening.save_menu import file_stem
from demo.pages.inspect.verdict import belief_marks
from demo.player.page import check_length, player_page
from demo.player.reel import Reel
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.figures.graph import Marks
from tracker.figures.pictures import beliefs_picture, gates_picture, reference_arcs
from tracker.figures.selection import traced_step
from tracker.figures.theme import Theme
from tracker.phrasing import sentence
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
        st.caption("One HTML file that plays this dialog offline.", width="stretch")


def player_button(session: Session, theme: Theme | None = None) -> None:
    """Without `theme`, the file looks as the app does at the click."""
    try:
        with session.lock:
            check_length(Reel(session.trace, session.theme))
    except InputError as error:
        st.button("Save player", icon=":material/slideshow:", disabled=True, help=plain(sentence(error)))
        return
    st.download_button(
        "Save player",
        partial(_page, session, theme),
        f"{file_stem(session.dialog.id)}.html",
        "application/octet-stream",
        icon=":material/slideshow:",
        on_click="ignore",
    )


def _page(session: Session, theme: Theme | None) -> str:
    with session.lock:
        trace, name = session.trace, session.model_name
    return player_page(trace, name, theme or session.theme)


def _inspector_figures(session: Session) -> list[Figure]:
    from demo import extensions  # That module lists this menu.

    trace, turn, traced = session.trace, session.turn, session.turn_trace
    reference = reference_arcs(session.dialog.turns[turn])
    marks = Marks(colouring=extensions.COLOURING(session), reference=reference)
    bars = belief_marks(session)
    figures = [
        graph_figure(trace, turn, marks, all_ghosts=session.all_ghosts),
        Figure(f"Beliefs after turn {turn + 1}", lambda theme: beliefs_picture(traced.beliefs, theme, bars)),
        Figure(f"Turn {turn + 1}, cnet and beliefs", partial(dialog_picture, trace, [turn])),
    ]
    if (step := traced_step(traced, session.selection)) is not None:
        order = extensions.UNIT_ORDER(session, Direction.FORWARD)
        unit = session.unit if session.direction is Direction.FORWARD else None
        gates = partial(gates_picture, traced.steps[step], order=order, unit=unit)
        figures.insert(1, Figure("Gates of the selected step", gates))
    return figures
