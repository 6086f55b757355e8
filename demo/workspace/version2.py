"""What a version 2 link adds to the changes of version 1. These types never change either."""

from msgspec.structs import replace

from demo.workspace import version1
from demo.workspace.history import Version
from demo.workspace.view import View
from tracker.dialog import Dialog
from tracker.trace import Direction, Part


class Changes(version1.Changes):
    """`id` and `source` are None while they are the original's."""

    id: str | None
    source: str | None
    backward: bool
    unit: int | None
    all_ghosts: bool


def changes_of(view: View) -> Changes:
    cleaning, selection, explained = view.cleaning, view.selection, view.explained
    original, dialog = view.original, view.dialog
    return Changes(
        version1.turns_of(original, Version(dialog, view.origins)),
        view.model,
        cleaning.threshold,
        cleaning.remove_interjections,
        cleaning.fill_missing,
        view.turn,
        None if selection is None else (selection.index, selection.arc, selection.part is Part.SYSTEM),
        None if explained is None else (explained.slot, explained.value),
        view.member,
        view.panel,
        None if dialog.id == original.id else dialog.id,
        None if dialog.source == original.source else dialog.source,
        view.direction is Direction.BACKWARD,
        view.unit,
        view.all_ghosts,
    )


def view_of(original: Dialog, changes: Changes) -> View:
    view = version1.view_of(original, changes)
    source = original.source if changes.source is None else changes.source
    return replace(
        view,
        dialog=replace(view.dialog, id=changes.id or original.id, source=source),
        direction=Direction.BACKWARD if changes.backward else Direction.FORWARD,
        unit=changes.unit,
        all_ghosts=changes.all_ghosts,
    )
