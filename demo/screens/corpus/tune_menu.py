"""The Corpus page's Tune menu: the model learns the visitor's own labelled dialogs."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from demo.host.markdown import plain
from demo.host.menus import menu
from demo.kit.figures import file_stem
from demo.kit.sources import Edited
from demo.screens.corpus.study import Study
from demo.workspace.session import Session
from tracker.model.files import model_to_bytes
from tracker.phrasing import counted
from tracker.training.tuning import Tuning, tune


@dataclass
class _Last:
    tuning: Tuning | None = None


def tune_menu(session: Session, study: Study) -> None:
    """On a shared server it would take the others' processor."""
    if (
        (source := study.source)
        and source.collection.gold_slots
        and not (session.is_shared or source.original.split)
    ):
        menu("Tune", "school", "tune_menu", 400, partial(_contents, session, study, source))


def _contents(session: Session, study: Study, source: Edited) -> None:
    last, old = session.state(_Last), session.model_name
    if tuning := last.tuning:
        st.markdown(plain(" ".join(tuning.sentences())))
        st.caption("The page’s figures include the dialogs that it learnt from.")
    # The figures go with a reload, but the model stays.
    if model := tuning.model if tuning else session.own_models.get(old):
        name = f"{file_stem(model.name)}.safetensors"
        st.download_button("Save the model", partial(model_to_bytes, model), name, on_click="ignore")
    size = counted(source.collection.size, "dialog")
    st.caption(plain(f"A copy of {old} learns the labels of these {size}, with a fifth held out."))
    if st.button("Fine-tune", type="primary"):
        dialogs, name = list(source.collection.stream()), f"{session.model.name}-tuned"
        last.tuning = tune(session.trained, dialogs, name=name, corrected=set(source.edits.values()))
        with session.acting():
            session.use_own_model(last.tuning.model)
            study.own, session.rival = "", old
        st.rerun()
