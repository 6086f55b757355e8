"""Taking over the turns of a dialog that was edited somewhere else, as undoable edits."""

from collections.abc import Sequence

from msgspec.structs import replace

from demo.workspace.session import Session
from tracker.dialog import Cnet, Turn


def rewrite(session: Session, turns: Sequence[Turn]) -> None:
    """Turns that did not change keep their arcs' ids, and their place in the original."""
    if list(map(_content, turns)) == list(map(_content, session.original.turns)):
        session.reset()
        return
    while len(session.dialog.turns) != len(turns):
        index = _first_difference(session.dialog.turns, turns)
        if len(session.dialog.turns) < len(turns):
            session.add_turn(turns[index], index)
        else:
            session.remove_turn(index)
    before = session.dialog.turns
    kept = tuple(
        old if _content(old) == _content(new) else new for old, new in zip(before, turns, strict=True)
    )
    if kept != before:
        session.edit(replace(session.dialog, turns=kept))
        session.go_to(_first_difference(before, kept))


def _first_difference(old: Sequence[Turn], new: Sequence[Turn]) -> int:
    differing = (
        index for index, pair in enumerate(zip(old, new, strict=False)) if len(set(map(_content, pair))) > 1
    )
    return next(differing, min(len(old), len(new)))


def _content(turn: Turn) -> Turn:
    """Without the ids of its arcs, which do not travel."""
    return replace(turn, cnet=Cnet.from_scores(turn.cnet.scores(), [step.times for step in turn.cnet.steps]))
