"""A call from the room, and the address at which the room can make its own."""

from functools import partial

import segno
from msgspec.structs import replace

from demo.screens.present.figures.answer import answer_drawing
from demo.screens.present.phrases import brief
from demo.screens.present.scene import Live, Slide
from demo.workspace.talk import Talk
from tracker.figures.svg import Drawing, rect
from tracker.figures.theme import Theme

_SIDE, _QUIET_MODULES = 440, 4


def slide(talk: Talk) -> Slide:
    """Until somebody has spoken, its picture has the first turn of the dialog on stage."""
    session, dialog = talk.session, talk.session.dialog
    if not dialog.turns[-1].cnet.steps and talk.loan:
        dialog = replace(talk.loan.dialog, turns=talk.loan.dialog.turns[:1])
    figure = partial(answer_drawing, talk.trace(session.model, dialog))
    note = f"{brief(session.model.name, 40)}; T to type, and Esc for the talk’s keys"
    return Slide("Call the system", "", "", figure, note, live=Live.CALL)


def invitation(talk: Talk) -> Slide:
    address = talk.script.deck.settings["address"]
    return Slide("Try it on your phone", address, "", partial(_code, address))


def _code(address: str, theme: Theme) -> Drawing:
    """Black on white in any theme, since some cameras read no other."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_QUIET_MODULES)]
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    scale = f"scale({_SIDE / len(rows):.4f})"
    code = f'<path transform="{scale}" d="{squares}" fill="#000" shape-rendering="crispEdges"/>'
    return Drawing(_SIDE, _SIDE, rect(0, 0, _SIDE, _SIDE, "#fff", 8) + code)
