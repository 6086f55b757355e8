"""Going through the turns that Corpus has listed, in the inspector."""

from collections.abc import Callable
from dataclasses import dataclass, field

from demo.workspace.commands.table import browser_command
from demo.workspace.session import Session


@dataclass
class Review:
    """Each of `left` opens a turn."""

    left: list[Callable[[], None]] = field(default_factory=list)


@browser_command
def next_in_review(session: Session) -> None:
    if left := session.state(Review).left:
        left.pop(0)()
