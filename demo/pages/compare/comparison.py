"""What one visitor is comparing, and where the two sides disagree. Nothing here draws."""

from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from demo.host.surface import Command
from demo.pages.compare.contenders import Contender, contender, contender_names, rival_name
from demo.pages.inspect import commands
from demo.pages.inspect.explaining.inquiry import WHY_PANEL
from demo.workspace.session import Session
from tracker.beliefs import Beliefs
from tracker.figures.selection import Belief
from tracker.trace import Trace


class Side(NamedTuple):
    title: str
    contender: Contender
    trace: Trace


class Pair(NamedTuple):
    """One turn's index on each side, or None where that side lacks it."""

    left: int | None
    right: int | None
    disputed: frozenset[Belief]


@dataclass
class Comparison:
    """`names` has the models that the user chose, by side."""

    edits: bool = False
    names: dict[int, str] = field(default_factory=dict)
    belief: Belief | None = None
    leaving: bool = False
    _shown: tuple[Side, ...] = ()

    def sides(self, session: Session) -> tuple[Side, ...]:
        if self.edits:
            own = contender(session, session.model_name)
            return Side("Original", own, session.baseline), Side("Edited", own, session.trace)
        names = [rival_name(session), session.model_name]
        if session.model.cleaning.best_path_only:
            names.reverse()
        for side, name in self.names.items():
            if name in contender_names(session):
                names[side] = name
        self._shown = tuple(self._side(session, contender(session, name)) for name in names)
        return self._shown

    def pairs(self, session: Session) -> list[Pair]:
        """In order, with the turns that an edit removed where they stood."""
        left, right = (side.trace.turns for side in self.sides(session))
        origins = session.history.current.origins if self.edits else range(len(right))
        pairs, next_left = [], 0
        for index, origin in enumerate(origins):
            if origin is None:
                pairs.append(Pair(None, index, frozenset()))
                continue
            pairs += [Pair(removed, None, frozenset()) for removed in range(next_left, origin)]
            pairs.append(Pair(origin, index, disputed(left[origin].beliefs, right[index].beliefs)))
            next_left = origin + 1
        return pairs + [Pair(removed, None, frozenset()) for removed in range(next_left, len(left))]

    def _side(self, session: Session, wanted: Contender) -> Side:
        for side in self._shown:
            if side.contender == wanted and side.trace.dialog is session.dialog:
                return side
        return Side(wanted.name, wanted, wanted.model.trace(session.dialog, cleaning=wanted.cleaning))


_comparisons: WeakKeyDictionary[Session, Comparison] = WeakKeyDictionary()


def comparison_of(session: Session) -> Comparison:
    return _comparisons.setdefault(session, Comparison())


def disputed(one: Beliefs, other: Beliefs) -> frozenset[Belief]:
    """Of what both track: the two top values where they differ, and requests that only one believes in."""
    tops = ((slot, {one.top(slot), other.top(slot)}) for slot in one.goals if slot in other.goals)
    goals = (Belief(slot, value) for slot, values in tops if len(values) > 1 for value in values)
    requests = (
        Belief(slot)
        for slot, belief in one.requests.items()
        if (belief > 0.5) != (other.requests.get(slot, belief) > 0.5)
    )
    return frozenset((*goals, *requests))


def handle(session: Session, command: Command) -> None:
    request, comparison = msgspec.convert(command, commands.Request), comparison_of(session)
    match request.do:
        case "mode":
            comparison.edits = bool(request.value)
        case "contender":
            comparison.names[min(request.index, 1)] = str(request.value)
        case "explain":
            belief = Belief(request.slot, None if request.value is None else str(request.value))
            comparison.belief = None if belief == comparison.belief else belief
        case "inspect":
            name = comparison.sides(session)[min(request.index, 1)].contender.name
            if name in session.model_names and name != session.model_name:
                if not comparison.edits:  # The defaults follow the inspector's model, and must not shift.
                    comparison.names = dict(enumerate(side.title for side in comparison.sides(session)))
                session.use_model(name)
            if comparison.belief and comparison.belief.is_in(session.model.ontology):
                session.explained, session.panel = comparison.belief, WHY_PANEL
            comparison.leaving = True
        case _:
            commands.handle(session, command)
