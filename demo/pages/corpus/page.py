"""Puts the Corpus page together. It is no fragment, so that a click can interrupt long work."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from demo.kit import sources, work
from demo.kit.figures import Figure
from demo.kit.menus.corpus import corpus_menu, shared_corpus
from demo.kit.menus.figures import download_menu
from demo.kit.menus.opening import open_menu
from demo.kit.pickers import model_picker, toolbar_row
from demo.kit.regions import show_regions
from demo.pages.corpus import charts
from demo.pages.corpus.exports import data_menu
from demo.pages.corpus.headline import headline_region, tabs_region
from demo.pages.corpus.study import Findings, Study, Tab, study_of
from demo.pages.corpus.turn_table import turns_body
from demo.workspace.contenders import contender, rival_name
from demo.workspace.session import Session
from tracker.analysis import PruningPoint

_STYLE = Path(__file__).with_name("corpus.css")
_SOURCE = "dialog_source"


def show(session: Session) -> None:
    study = study_of(session)
    toolbar = toolbar_row()
    progress = work.progress_area()
    with toolbar:
        _source_picker(session)
        open_menu(session)
        if shared_corpus() is None:
            corpus_menu(session)
        st.space("stretch")
        model_picker(session)
    with progress:
        findings = _findings(session, study)
    sweep = work.sweeping(findings.own, findings.collection)
    points = sweep.result
    with toolbar:
        data_menu(study, findings)
        download_menu("corpus_figures", session, *_figures(study, findings, points), label="Figures")
    show_regions("corpus", session, partial(regions, session, findings, points), _STYLE)
    if study.tab is Tab.PRUNING and points is None:
        with progress:
            sweep.finish()
        st.rerun()


def regions(session: Session, findings: Findings, points: Sequence[PruningPoint] | None) -> dict[str, str]:
    study, theme = study_of(session), session.theme
    match study.tab:
        case Tab.TURNS:
            body = turns_body(study, findings, session.message)
        case Tab.CAUSES:
            body = charts.causes_body(study, findings)
        case Tab.CONFUSIONS:
            body = charts.confusions_body(findings, theme)
        case Tab.CALIBRATION:
            body = charts.calibration_body(findings, theme)
        case Tab.PRUNING:
            body = charts.pruning_body(findings, points, theme)
    return {"headline": headline_region(study, findings), "tabs": tabs_region(study, findings), "body": body}


def _source_picker(session: Session) -> None:
    st.session_state[_SOURCE] = sources.chosen_name(session)
    st.selectbox(
        "Dialogs",
        sources.names(session),
        key=_SOURCE,
        on_change=lambda: sources.choose(session, st.session_state[_SOURCE]),
        label_visibility="collapsed",
        width=322,
    )


def _findings(session: Session, study: Study) -> Findings:
    collection = sources.chosen(session)
    both = (contender(session, name) for name in (session.model_name, rival_name(session)))
    return study.look_at(collection, *((each, work.surveying(each, collection).finish()) for each in both))


def _figures(study: Study, findings: Findings, points: Sequence[PruningPoint] | None) -> list[Figure]:
    """The one in view comes first."""
    pictures = {Tab.CALIBRATION: partial(charts.calibration_picture, findings)}
    if any(row.right is False for row in findings.rows):
        pictures[Tab.CONFUSIONS] = partial(charts.confusion_picture, findings)
    if points is not None:
        pictures[Tab.PRUNING] = partial(charts.pruning_picture, findings, points)
    caption = f"{findings.own.name} on {findings.collection.name}, {findings.slot or 'all goals jointly'}."
    tabs = sorted(pictures, key=lambda tab: tab is not study.tab)
    return [Figure(tab.value, pictures[tab], caption=caption) for tab in tabs]
