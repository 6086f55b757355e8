"""The collections that a visitor can analyse: their own file, DSTC2's splits, and the examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import streamlit as st

from demo.kit.menus.corpus import shared_corpus
from demo.workspace import resources
from demo.workspace.session import Session
from tracker.analysis import Collection
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import Dialog

EXAMPLES = "The examples"
_SPLITS = ("dev", "test", "train")


@dataclass
class _Choice:
    name: str = ""
    dialogs: Sequence[Dialog] = ()
    own: Collection | None = None


def names(session: Session) -> list[str]:
    """The first is the default, which a file with a single dialog never is."""
    own = [each.name for each in [_choice(session).own] if each]
    shared = [*_split_names(), EXAMPLES]
    return [*own, *shared] if len(session.dialogs) > 1 else [*shared, *own]


def choose(session: Session, name: str) -> None:
    _choice(session).name = name


def chosen_name(session: Session) -> str:
    name, offered = _choice(session).name, names(session)
    return name if name in offered else offered[0]


def chosen(session: Session) -> Collection:
    choice, name = _choice(session), chosen_name(session)
    if choice.own and name == choice.own.name:
        return choice.own
    if name == EXAMPLES:
        return _examples()
    with st.spinner("Reading the corpus. The first time takes a little while."):
        return _split(shared_corpus(), _split_names()[name])


def _choice(session: Session) -> _Choice:
    """Opening a file of many dialogs chooses it."""
    choice = session.state(_Choice)
    if choice.dialogs is not session.dialogs:
        name = f"Your file: {session.collection}" if session.collection else "Your dialogs"
        choice.dialogs = session.dialogs
        choice.own = Collection.of(session.dialogs, name) if session.dialogs else None
        if len(session.dialogs) > 1:
            choice.name = name
    return choice


def _split_names() -> dict[str, str]:
    corpus = shared_corpus()
    return {f"DSTC2 {split}": split for split in _SPLITS if corpus and split in corpus.splits}


@lru_cache(maxsize=len(_SPLITS))
def _split(corpus: Corpus, split: str) -> Collection:
    return Collection.of_split(corpus, split)


@cache
def _examples() -> Collection:
    return Collection.of(resources.examples(), EXAMPLES)
