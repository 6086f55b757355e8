"""The Corpus page's Tune menu: the model learns the visitor's own labelled dialogs."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from demo.host.markdown import plain
from demo.host.menus import menu
from demo.host.visitor import Asked
from demo.kit.figures import file_stem
from demo.kit.sources import Edited
from demo.screens.corpus.study import Study
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.model.files import model_to_bytes
from tracker.phrasing import counted, sentence
from tracker.training.tuning import Tuning, tune

_MENU = "tune_menu"


@dataclass
class _Last:
    tuning: Tuning | None = None
    refusal: str = ""
    is_new: bool = False


def tune_menu(session: Session, study: Study) -> None:
    """On a shared server it would take the others' processor."""
    if (
        (source := study.source)
        and source.collection.gold_slots
        and not (session.is_shared or source.original.split)
    ):
        asked, last = session.state(Asked), session.state(_Last)
        if last.is_new:
            last.is_new, st.session_state[_MENU] = False, True
        menu("Tune", "school", _MENU, 400, partial(_contents, session, source))
        if asked.work == source.original.name:
            _tune(session, study, source)
            asked.work, last.is_new = None, True
            st.rerun()


def _contents(session: Session, source: Edited) -> None:
    last, old = session.state(_Last), session.model_name
    if last.refusal:
        st.error(plain(last.refusal))
    if tuning := last.tuning:
        st.markdown(plain(" ".join(tuning.sentences())))
    if model := tuning.model if tuning else session.own_models.get(old):
        name = f"{file_stem(model.name)}.safetensors"
        st.download_button("Save the model", partial(model_to_bytes, model), name, on_click="ignore")
    size = counted(source.collection.size, "dialog")
    st.caption(plain(f"A copy of {old} learns the labels of these {size}, with a fifth held out."))
    st.button("Fine-tune", type="primary", on_click=_ask, args=(session, source))


def _ask(session: Session, source: Edited) -> None:
    session.state(Asked).work, st.session_state[_MENU] = source.original.name, False


def _tune(session: Session, study: Study, source: Edited) -> None:
    last, old, name = session.state(_Last), session.model_name, f"{session.model.name}-tuned"
    last.tuning, last.refusal = None, ""
    try:
        dialogs, corrected = list(source.collection.stream()), set(source.edits.values())
        last.tuning = tune(session.trained, dialogs, name=name, corrected=corrected)
    except InputError as error:
        last.refusal = sentence(error)
        return
    except Exception:
        session.state(Asked).work = None
        raise
    with session.acting():
        session.use_own_model(last.tuning.model)
        study.own, session.rival = "", old
