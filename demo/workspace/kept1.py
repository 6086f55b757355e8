"""What a version 1 kept workspace holds, as MessagePack. These types never change.

Each part is stored by itself, under its `PartName`, so that an edit writes only what it changed.
"""

from typing import Annotated

from msgspec import Meta, Struct

from demo.workspace.version1 import Turns

PartName = str
_Index = Annotated[int, Meta(ge=0, lt=2**31)]


class Edits(Struct, array_like=True):
    id: str
    source: str
    turns: Turns


class Edited(Struct, array_like=True):
    """A `version1.Original`, and `Edits` of it: the current ones, and those that Undo and Redo lead to."""

    original: PartName
    current: PartName
    past: list[PartName]
    future: list[PartName]


class Loan(Struct, array_like=True):
    subject: PartName
    dialog: PartName
    turn: _Index
    selection: tuple[_Index, _Index | None] | None


class Talk(Struct, array_like=True):
    place: tuple[_Index, _Index]
    threshold: float
    remove_interjections: bool
    unit: int | None
    question: PartName | None
    loan: Loan | None


class Index(Struct):
    """`view` is an original and its `version2.Changes`, a file a list of originals, and a model its file."""

    view: tuple[PartName, PartName] | None
    edited: list[Edited]
    files: list[tuple[str, PartName, bool]]  # name, dialogs, whether it is the one in use
    model: tuple[str, PartName] | None
    talk: Talk | None
