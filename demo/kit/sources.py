"""The collections that a visitor can analyse: their own files, DSTC2's splits, and the examples."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import streamlit as st

from demo.kit.menus.corpus import shared_corpus
from demo.workspace import resources
from demo.workspace.session import File, Page, Session
from tracker.analysis import Collection
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import Dialog
from tracker.phrasing import shortened

EXAMPLES = "The examples"
_SPLITS = ("dev", "test", "train")


class Edited(NamedTuple):
    """`collection` is `original`, with the visitor's `edits` by the index of their dialog."""

    original: Collection
    edits: dict[int, Dialog]
    collection: Collection


@dataclass
class _Choice:
    """`newest` is the last file that was chosen for the visitor. `own` is the collection of `file`."""

    name: str = ""
    newest: File | None = None
    file: File | None = None
    own: Collection | None = None
    edited: "Edited | None" = None


def names(session: Session) -> list[str]:
    """The first is the default, which a file with a single dialog never is."""
    files = _files(session)
    many = [name for name, file in files.items() if len(file.dialogs) > 1]
    return [*many, *_split_names(), EXAMPLES, *(name for name in files if name not in many)]


def choose(session: Session, name: str) -> None:
    _choice(session).name = name


def chosen_name(session: Session) -> str:
    name, offered = _choice(session).name, names(session)
    return name if name in offered else offered[0]


def chosen(session: Session) -> Collection:
    choice, name = _choice(session), chosen_name(session)
    if file := _files(session).get(name):
        if choice.own is None or choice.file is not file or choice.own.name != name:
            choice.file, choice.own = file, Collection.of(file.dialogs, name)
        return choice.own
    if name == EXAMPLES:
        return _examples()
    with st.spinner("Reading the corpus. The first time takes a little while."):
        return _split(shared_corpus(), _split_names()[name])


def with_edits(session: Session) -> Edited:
    """The chosen collection. A split's schedule is by turn, so there only edits that keep the turns count."""
    choice, original = _choice(session), chosen(session)
    changed = {each.original.dialog.id: each for each in session.histories if each.current != each.original}
    corpus = shared_corpus()
    ids = corpus.ids(original.split) if corpus and original.split else (each.id for each in original.stream())
    edits = {
        index: history.current.dialog
        for index, id in enumerate(ids if changed else ())
        if (history := changed.get(id)) and history.original.dialog == original.dialog(index)
        if not original.split or history.current.origins == history.original.origins
    }
    if choice.edited is None or choice.edited[:2] != (original, edits):
        slots = {slot for each in edits.values() for turn in each.turns for slot, _ in turn.goals or ()}
        gold = tuple(dict.fromkeys((*original.gold_slots, *sorted(slots))))
        now = replace(
            original, dialog=lambda index: edits.get(index) or original.dialog(index), gold_slots=gold
        )
        choice.edited = Edited(original, edits, now if edits else original)
    return choice.edited


def _choice(session: Session) -> _Choice:
    """Opening a file chooses it. Away from the Corpus page, it must have several dialogs for that."""
    choice = session.state(_Choice)
    for name, file in islice(_files(session).items(), 1):
        if file is not choice.newest and (len(file.dialogs) > 1 or session.page is Page.CORPUS):
            choice.name, choice.newest = name, file
    return choice


def _files(session: Session) -> dict[str, File]:
    """By the names that they are offered under, latest first."""
    files: dict[str, File] = {}
    for file in session.files:
        name = f"Your file: {shortened(file.name or file.dialogs[0].id, 80)}"
        while name in files:
            name += " (earlier)"
        files[name] = file
    return files


def _split_names() -> dict[str, str]:
    corpus = shared_corpus()
    return {f"DSTC2 {split}": split for split in _SPLITS if corpus and split in corpus.splits}


@lru_cache(maxsize=len(_SPLITS))
def _split(corpus: Corpus, split: str) -> Collection:
    return Collection.of_split(corpus, split)


@cache
def _examples() -> Collection:
    return Collection.of(resources.examples(), EXAMPLES)
