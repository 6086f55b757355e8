"""What an inspector in the browser knows of the session.

It owns the editing, and tells Python the result. Whatever changes by other means, such as a panel or a link,
gets a new name here, and the browser takes over what has a name that it has not seen.
"""

import secrets
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from demo.workspace.history import History
from demo.workspace.session import Session
from tracker.dialog.cleaning import Cleaning
from tracker.figures.selection import Belief, Selection
from tracker.model.interventions import Intervention
from tracker.trace import Direction, Part


class Place(Struct, frozen=True):
    """`index` is as in `Selection`, `arc` is a place in its step, and `piece` a part of a compound."""

    turn: int
    index: int | None = None
    arc: int | None = None
    system: bool = False
    piece: int = 0


class Pointing(Struct, frozen=True, rename="camel"):
    """All that is in view but the dialog and the model, as js/state/desk.mjs names it."""

    place: Place
    cleaning: Cleaning
    member: int
    direction: int
    unit: int | None
    by_number: bool
    all_ghosts: bool
    panel: str | None
    explained: Belief | None
    slot: int | None
    interventions: tuple[Intervention, ...]
    confirm_below: Annotated[float, Meta(ge=0, le=1)]
    labelling: bool


@dataclass
class Stamp:
    """`known` is the value that the browser has, or will get with this name."""

    known: object = None
    name: str = ""

    def name_for(self, value: object) -> str:
        if value != self.known:
            self.known, self.name = value, secrets.token_hex(4)
        return self.name


class Held(Struct, frozen=True):
    """The names of what the browser holds, and the turn and first step of the sheet that it shows."""

    model: str = ""
    subject: str = ""
    versions: str = ""
    sheet: tuple[int, int] = (0, 0)


@dataclass
class Mirror:
    """`served` has the last few dialogs, since an edit can arrive just after another was picked."""

    held: Held = field(default_factory=Held)
    model: Stamp = field(default_factory=Stamp)
    versions: Stamp = field(default_factory=Stamp)
    pointing: Stamp = field(default_factory=Stamp)
    served: list[History] = field(default_factory=list)


class _Mirrors(dict[str, Mirror]):
    pass


def mirror_of(session: Session, view: str) -> Mirror:
    return session.state(_Mirrors).setdefault(view, Mirror())


def pointing_of(session: Session) -> Pointing:
    place = Place(session.turn)
    if selection := session.selection:
        is_system = selection.part is Part.SYSTEM
        arcs = () if is_system else session.dialog.turns[session.turn].cnet.steps[selection.index].hypotheses
        arc = next((at for at, each in enumerate(arcs) if each.id == selection.arc), None)
        place = Place(session.turn, selection.index, arc, is_system, session.piece)
    gates = (
        int(session.direction is Direction.BACKWARD),
        session.unit,
        session.by_number,
        session.all_ghosts,
    )
    return Pointing(
        place,
        session.cleaning,
        session.member,
        *gates,
        session.panel,
        session.explained,
        session.slot,
        session.model.interventions,
        session.confirm_below,
        session.labelling,
    )


def point(session: Session, pointing: Pointing) -> None:
    session.intervene(pointing.interventions)
    session.confirm_below, session.labelling = pointing.confirm_below, pointing.labelling
    place, model, selection = pointing.place, session.model, None
    steps = session.turn_at(place.turn).cnet.steps
    if place.index is not None:
        arcs = steps[place.index].hypotheses if place.index in range(len(steps)) else ()
        arc = next((each.id for at, each in enumerate(arcs) if at == place.arc), None)
        selection = Selection(place.index, arc, Part.SYSTEM if place.system else Part.USER)
    session.go_to(place.turn, selection)
    session.piece, session.slot = max(place.piece, 0), pointing.slot
    session.cleaning = model.cleaning_for(None, pointing.cleaning)
    session.use_member(pointing.member, pointing.unit, backward=bool(pointing.direction))
    session.by_number, session.all_ghosts, session.panel = (
        pointing.by_number,
        pointing.all_ghosts,
        pointing.panel,
    )
    # The Why panel starts afresh with each new object.
    if (explained := pointing.explained) != session.explained:
        session.explained = explained if explained and explained.is_in(model.ontology) else None
