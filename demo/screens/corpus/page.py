"""Puts the Corpus page together. It is no fragment, so that a click can interrupt long work."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from demo.kit import sources, work
from demo.kit.charts import show_sized_chart
from demo.kit.figures import Figure
from demo.kit.menus.corpus import corpus_menu, shared_corpus
from demo.kit.menus.figures import download_menu
from demo.kit.menus.opening import open_menu
from demo.kit.pickers import picker, toolbar_row
from demo.kit.regions import show_regions
from demo.screens.corpus import charts
from demo.screens.corpus.exports import data_menu
from demo.screens.corpus.headline import headline_region, tabs_region
from demo.screens.corpus.study import Findings, Study, Tab, study_of
from demo.screens.corpus.tune_menu import tune_menu
from demo.screens.corpus.turn_table import turns_body
from demo.workspace.contenders import contender, contender_names, rival_name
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
        _tracker_pickers(session, study)
    with progress:
        findings = _findings(session, study)
    sweep = work.sweeping(findings.own, findings.collection)
    points = sweep.result if sweep else None
    with toolbar:
        tune_menu(session, study)
        data_menu(study, findings)
        download_menu("corpus_figures", session, *_figures(study, findings, points), label="Figures")
    show_regions("corpus", session, partial(regions, session, findings), _STYLE)
    if study.tab is Tab.PRUNING and not sweep:
        st.caption("Only a model has a pruning threshold.")
    elif study.tab not in (Tab.TURNS, Tab.CAUSES):
        _show_charts(session, findings, points)
    if study.tab is Tab.PRUNING and sweep and points is None:
        sweep.finish()
        st.rerun()


def regions(session: Session, findings: Findings) -> dict[str, str]:
    study = study_of(session)
    top = {"headline": headline_region(study, findings), "tabs": tabs_region(study, findings)}
    if study.tab is Tab.TURNS:
        return top | {"body": turns_body(study, findings, session.message)}
    return top | {"body": charts.causes_body(study, findings)} if study.tab is Tab.CAUSES else top


def _show_charts(session: Session, findings: Findings, points: Sequence[PruningPoint] | None) -> None:
    study = study_of(session)
    if drawn := charts.charts_of(study.tab, findings, points):
        listed = study.tab is Tab.CONFUSIONS
        places = st.columns((5, 6) if listed else len(drawn), gap="medium")
        if listed:
            with places[0]:
                show_regions(
                    "corpus_pairs", session, lambda: {"pairs": charts.confusions_list(findings)}, _STYLE
                )
        for place, (title, draw) in zip(places[listed:], drawn.items(), strict=True):
            with place:
                show_sized_chart(session, draw(session.theme), f"corpus_chart_{title}", title)
    under = charts.under_charts(study.tab, findings, points)
    show_regions("corpus_under", session, lambda: {"under": under}, _STYLE)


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


def _tracker_pickers(session: Session, study: Study) -> None:
    """A model that is picked first becomes the inspector's too."""
    names = contender_names(session)
    study.own = study.own if study.own in names else ""

    def first(name: str) -> None:
        study.own = "" if name in session.model_names else name
        if name != session.model_name and not study.own:
            session.use_model(name)

    def second(name: str) -> None:
        session.rival = name
        if name == session.model_name and not study.own:
            session.message = "Pick another tracker than the first."

    picker(session, "Model", names, study.own or session.model_name, first)
    st.caption("against", width="content")
    picker(session, "Rival", names, rival_name(session, study.own), second)


def _findings(session: Session, study: Study) -> Findings:
    study.source = sources.with_edits(session)
    collection = study.source.collection
    both = (
        contender(session, name) for name in (study.own or session.model_name, rival_name(session, study.own))
    )
    return study.look_at(collection, *((each, work.surveying(each, collection).finish()) for each in both))


def _figures(study: Study, findings: Findings, points: Sequence[PruningPoint] | None) -> list[Figure]:
    """Those in view come first."""
    caption = f"{findings.own.name} on {findings.collection.name}, {findings.slot or 'all goals jointly'}."
    return [
        Figure(title, draw, caption=caption)
        for tab in sorted(Tab, key=lambda tab: tab is not study.tab)
        for title, draw in charts.charts_of(tab, findings, points).items()
    ]
