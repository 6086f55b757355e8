"""Puts the Compare page together. Below the toolbar it is one fragment."""

from functools import partial
from pathlib import Path

import streamlit as st

from demo.host.fragments import fragment
from demo.host.keeper import write_address
from demo.kit.figures import Figure
from demo.kit.menus.corpus import corpus_menu
from demo.kit.menus.figures import download_menu
from demo.kit.menus.opening import open_menu
from demo.kit.pickers import dialog_picker, toolbar_row
from demo.kit.regions import show_regions
from demo.screens.compare.cards import card_region, cards_picture
from demo.screens.compare.comparison import comparison_of
from demo.screens.compare.overview import bar_region, overview_region
from demo.workspace.session import Session
from tracker.figures.svg import escape

_STYLE = Path(__file__).with_name("compare.css")
_HOW_TO_READ = (
    "Two sides disagree (≠) where a slot's top value differs, or only one gives a request over .5. "
    "Drag an arc sideways to change its score; click a belief to colour both graphs by contribution."
)


def show(session: Session) -> None:
    with toolbar_row():
        dialog_picker(session)
        open_menu(session)
        corpus_menu(session)
        st.space("stretch")
        figure = Figure("Side by side", partial(cards_picture, session))
        download_menu("compare_figure", session, figure, label="Figure")
    _screen(session)


@fragment
def _screen(session: Session) -> None:
    show_regions("compare", session, partial(regions, session), _STYLE)
    write_address(session)


def regions(session: Session) -> dict[str, str]:
    comparison = comparison_of(session)
    sides, pairs = comparison.sides(session), comparison.pairs(session)
    pair = next(each for each in pairs if each.right == session.turn)
    foot = f"<p>{_HOW_TO_READ}</p>"
    if session.message:
        foot = f'<p role="alert">{escape(session.message)}</p>'
    elif session.dialog.source.startswith("DSTC2") and (
        seen := {side.contender.name for side in sides if side.contender.saw_dev}
    ):
        foot += f"<p>Also trained on DSTC2's dev split: {escape(', '.join(sorted(seen)))}.</p>"
    foot += "".join(f"<p>{escape(each)}</p>" for each in {side.contender.caveat for side in sides} if each)
    return {
        "modes": bar_region(session, comparison, sides, pairs),
        "overview": overview_region(session, comparison, sides, pairs),
        "card left": card_region(session, comparison, sides[0], 0, pair),
        "card right": card_region(session, comparison, sides[1], 1, pair),
        "foot": foot,
    }
