"""Going through the turns that Corpus has listed, in the inspector."""

from collections.abc import Callable
from dataclasses import dataclass, field

from demo.workspace.commands.table import browser_command
from demo.workspace.session import Session


@dataclass
class Review:
    """Each of `left` opens a turn, or returns False if that needs no look any more."""

    left: list[Callable[[], bool]] = field(default_factory=list)


@browser_command
def next_in_review(session: Session) -> None:
    left = session.state(Review).left
    while left:
        if left.pop(0)():
            return
    session.message = "No listed turn is left."
