"""What a call in the browser asks of Python."""

import secrets

from demo.workspace import calls
from demo.workspace.commands.table import browser_command
from demo.workspace.session import Page, Session
from demo.workspace.studio import add_recording
from tracker.dialog import Dialog, Turn
from tracker.dialog.validity import check_turn
from tracker.formats.core.notation import parse_cnet
from tracker.speech.corruption import corrupt


@browser_command
def say(session: Session, value: str, noise: float = 0.0) -> None:
    """Rivals that were typed are kept as they are."""
    check_turn(turn := Turn(parse_cnet(value)))
    if noise and turn.cnet.arc_count == len(turn.cnet.steps):
        [turn] = corrupt([Dialog("", (turn,))], noise, secrets.randbelow(2**31))[0].turns
    calls.add_turn(session, turn.cnet, turn.transcript)


@browser_command
def hear(session: Session, sound: bytes) -> None:
    add_recording(session, sound)


@browser_command
def new_call(session: Session) -> None:
    session.show(calls.blank_call(session))


@browser_command
def inspect_turn(session: Session, turn: int) -> None:
    session.go_to(turn)
    session.destination, session.panel = Page.INSPECT, None
