"""Opening one of DSTC2's dialogs, or fetching the corpus first."""

import random
from threading import Lock

import streamlit as st

from demo.host.menus import menu
from demo.host.visitor import is_shared_server
from demo.workspace.session import Session
from tracker.corpora.dstc2.corpus import Corpus, find_corpus
from tracker.corpora.dstc2.download import download

_POPOVER = "corpus_picker"
_downloading = Lock()


@st.cache_resource(show_spinner=False, validate=lambda corpus: corpus is not None)
def shared_corpus() -> Corpus | None:
    return find_corpus()


def corpus_menu(session: Session) -> None:
    def contents() -> None:
        if (corpus := shared_corpus()) is None:
            offer_download()
        else:
            _choose(session, corpus)

    menu("DSTC2", "database", _POPOVER, 380, contents, gap="small")


def offer_download() -> None:
    st.write("DSTC2 has 3,235 real calls to a restaurant guide, with transcripts and gold labels.")
    if is_shared_server():
        st.caption("This server does not have it. Its host can fetch it with `cnet-tracker download`.")
    elif st.button("Download DSTC2", type="primary", icon=":material/download:"):
        with _downloading, st.spinner("Fetching the corpus…"):
            download()
        st.rerun()


def _choose(session: Session, corpus: Corpus) -> None:
    splits = list(corpus.splits)
    default = "dev" if "dev" in splits else splits[0]
    split = (
        st.segmented_control("Split", splits, default=default, required=True, key="corpus_split") or default
    )
    with st.spinner("Reading the corpus. The first time takes a little while."):
        ids = corpus.ids(split)

    def show(id: str | None) -> None:
        if id is not None:
            with session.acting():
                session.show(corpus.dialog(id))
            st.session_state[_POPOVER] = False

    st.selectbox(
        f"One of its {len(ids):,} dialogs",
        ids,
        index=None,
        placeholder="Choose, or type part of an id",
        key="corpus_dialog",
        on_change=lambda: show(st.session_state["corpus_dialog"]),
    )
    st.button("Open one at random", icon=":material/casino:", on_click=lambda: show(random.choice(ids)))
