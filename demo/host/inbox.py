"""Commands arrive numbered, and are sent again until acknowledged, so none is lost or repeated."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from demo.workspace.commands import Command, handle
from demo.workspace.session import Session


@dataclass
class Inbox:
    """A client is one showing of a surface. `epoch` tells a browser that its server has started afresh."""

    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    done: dict[str, int] = field(default_factory=dict)
    refused: dict[str, int] = field(default_factory=dict)

    def receive(self, session: Session, client: str, commands: Iterable[tuple[int, Command]]) -> None:
        for number, command in commands:
            with session.lock:
                if number > self.done.get(client, 0):
                    self.done[client] = number
                    handle(session, command)
                    if session.message and not command.get("unasked"):
                        self.refused[client] = number
