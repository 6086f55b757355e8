"""What the browser can ask of a session. An edit names its turn and arc, so it cannot land elsewhere."""

from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from demo import extensions
from demo.host.surface import Command
from demo.pages.inspect.stage import THRESHOLDS
from demo.workspace.session import Session
from tracker import limits
from tracker.dialog import EPSILON, Cnet, Turn, edits
from tracker.dialog.acts import parse_acts
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief, Selection
from tracker.formats.core.notation import parse_cnet
from tracker.phrasing import sentence
from tracker.trace import Direction, Part

LONGEST_TEXT = 20_000


class Request(Struct, frozen=True):
    """The fields that any command can have. `value` is what an input held."""

    do: str
    turn: int = 0
    index: int = 0
    arc: int = -1
    part: Part = Part.USER
    value: str | int | bool | None = None
    gesture: str | None = None
    slot: str = ""
    title: str | None = None
    quantity: str = ""

    @property
    def text(self) -> str:
        text = "" if self.value is None else str(self.value).strip()
        if len(text) > LONGEST_TEXT:
            raise InputError(f"that is more than {LONGEST_TEXT:,} characters; open it as a file instead")
        return text


Handler = Callable[[Session, Request], None]
_HANDLERS: dict[str, Handler] = {}


def handle(session: Session, command: Command) -> None:
    """A refused command changes nothing, and leaves its reason in `session.message`."""
    request = msgspec.convert(command, Request)
    session.message = ""
    try:
        if not 0 <= request.turn < len(session.dialog.turns):
            raise InputError("that turn is no longer in the dialog")
        _HANDLERS[request.do](session, request)
    except InputError as error:
        session.message = sentence(error)


def parse_score(text: str) -> float:
    """As people type one: 0.6, .6, 0,6 or 60%."""
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InputError(
            f"{quoted(text)} is not a score; type a number from 0 to 1, or a percentage"
        ) from None


def _command(handler: Handler) -> Handler:
    _HANDLERS[handler.__name__.removeprefix("_")] = handler
    return handler


def _cnet(session: Session, request: Request) -> Cnet:
    return session.history.before(request.gesture).dialog.turns[request.turn].cnet


def _step_index(session: Session, request: Request) -> int:
    if not 0 <= request.index < len(_cnet(session, request).steps):
        raise InputError("that step is no longer in the cnet")
    return request.index


def _set_cnet(session: Session, request: Request, cnet: Cnet, selection: Selection | None) -> None:
    session.edit(edits.with_cnet(session.dialog, request.turn, cnet), request.gesture)
    session.go_to(request.turn, selection)


def _set_arc(session: Session, request: Request, cnet: Cnet) -> None:
    _set_cnet(session, request, cnet, Selection(edits.find_arc(cnet, request.arc)[0], request.arc))


def _near(cnet: Cnet, index: int) -> Selection:
    return Selection(min(index, len(cnet.steps) - 1))


@_command
def _score(session: Session, request: Request) -> None:
    _set_arc(
        session, request, edits.set_score(_cnet(session, request), request.arc, parse_score(request.text))
    )


@_command
def _word(session: Session, request: Request) -> None:
    _set_arc(session, request, edits.set_word(_cnet(session, request), request.arc, request.text))


@_command
def _add_word(session: Session, request: Request) -> None:
    if request.text:
        index = _step_index(session, request)
        cnet = edits.add_word(_cnet(session, request), index, request.text)
        _set_cnet(session, request, cnet, Selection(index, cnet.steps[index].hypotheses[-1].id))


@_command
def _remove_word(session: Session, request: Request) -> None:
    index, _ = edits.find_arc(_cnet(session, request), request.arc)
    cnet = edits.remove_word(_cnet(session, request), request.arc)
    _set_cnet(session, request, cnet, _near(cnet, index))


@_command
def _add_step(session: Session, request: Request) -> None:
    cnet = edits.insert_step(_cnet(session, request), request.index, EPSILON)
    _set_cnet(session, request, cnet, _near(cnet, request.index))


@_command
def _remove_step(session: Session, request: Request) -> None:
    cnet = edits.remove_step(_cnet(session, request), _step_index(session, request))
    _set_cnet(session, request, cnet, _near(cnet, request.index))


@_command
def _utterance(session: Session, request: Request) -> None:
    """The old transcript and labels were about other words, so they go."""
    if request.text:
        old = session.dialog.turns[request.turn]
        turn = Turn(parse_cnet(request.text), old.acts, old.system_text)
        session.edit(edits.with_turn(session.dialog, request.turn, turn))
        session.go_to(request.turn)


@_command
def _acts(session: Session, request: Request) -> None:
    old = session.dialog.turns[request.turn]
    limits.ACTS_LENGTH.check(len(request.text))
    if (acts := parse_acts(request.text)) != old.acts:
        session.edit(edits.with_turn(session.dialog, request.turn, replace(old, acts=acts, system_text="")))


@_command
def _add_turn(session: Session, _: Request) -> None:
    session.add_turn(Turn(Cnet()), session.turn + 1)


@_command
def _remove_turn(session: Session, request: Request) -> None:
    session.remove_turn(request.turn)


@_command
def _undo(session: Session, _: Request) -> None:
    session.undo()


@_command
def _redo(session: Session, _: Request) -> None:
    session.redo()


@_command
def _reset(session: Session, _: Request) -> None:
    session.reset()


@_command
def _dismiss(session: Session, _: Request) -> None:
    session.message = ""


@_command
def _turn(session: Session, request: Request) -> None:
    session.go_to(request.turn)


@_command
def _select(session: Session, request: Request) -> None:
    session.go_to(
        session.turn, Selection(request.index, None if request.arc < 0 else request.arc, request.part)
    )


@_command
def _page(session: Session, request: Request) -> None:
    session.go_to(session.turn, Selection(int(request.text)))


@_command
def _explain(session: Session, request: Request) -> None:
    belief = Belief(request.slot, None if request.value is None else str(request.value))
    chosen = belief != session.explained and belief.is_in(session.model.ontology)
    session.explained = belief if chosen else None
    if panel := next((each.title for each in extensions.PANELS if each.explains), None):
        session.panel = panel if chosen else None if session.panel == panel else session.panel


@_command
def _panel(session: Session, request: Request) -> None:
    session.panel = request.title


@_command
def _threshold(session: Session, request: Request) -> None:
    session.cleaning = replace(session.cleaning, threshold=THRESHOLDS[int(request.text)])


@_command
def _ghosts(session: Session, request: Request) -> None:
    session.all_ghosts = bool(request.value)


@_command
def _member(session: Session, request: Request) -> None:
    session.use_member(int(request.text))


@_command
def _direction(session: Session, request: Request) -> None:
    if session.model.members[session.member].config.bidirectional:
        session.direction = Direction(request.text)


@_command
def _enlarge(session: Session, request: Request) -> None:
    session.enlarged = None if session.enlarged == request.quantity else request.quantity


@_command
def _unit(session: Session, request: Request) -> None:
    text, units = request.text, session.model.members[session.member].config.state
    if text and not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= units):
        raise InputError(f"the units are numbered from 1 to {units}, so there is no unit {quoted(text)}")
    session.unit = int(text) - 1 if text else None


@_command
def _cell(session: Session, request: Request) -> None:
    units = range(session.model.members[session.member].config.state)
    order = session.unit_order or units
    unit = order[min(int(request.text), len(order) - 1)]
    session.unit = None if unit == session.unit else unit
