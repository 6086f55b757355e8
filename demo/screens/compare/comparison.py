"""What one visitor is comparing, and where the two sides disagree. Nothing here draws."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from demo.workspace.commands import browser_command
from demo.workspace.contenders import Contender, contender, contender_names, rival_name
from demo.workspace.inquiry import WHY_PANEL
from demo.workspace.session import Page, Session
from tracker.beliefs import Beliefs
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.figures.selection import Belief
from tracker.model import Model
from tracker.trace import Trace


class Side(NamedTuple):
    """A tracker that is no model has no `trace`. One that fails has `failure`, and believes nothing."""

    title: str
    contender: Contender
    dialog: Dialog
    beliefs: Sequence[Beliefs]
    trace: Trace | None = None
    failure: str = ""

    @classmethod
    def of(cls, title: str, contender: Contender, trace: Trace) -> "Side":
        return cls(title, contender, trace.dialog, trace.beliefs, trace)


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
    _shown: tuple[Side, ...] = ()

    def sides(self, session: Session) -> tuple[Side, ...]:
        if self.edits:
            own = contender(session, session.model_name)
            before = own._replace(model=session.trained)
            return Side.of("Original", before, session.baseline), Side.of("Edited", own, session.trace)
        names = [rival_name(session), session.model_name]
        if session.model.cleaning.best_path_only and not session.rival:
            names.reverse()
        for side, name in self.names.items():
            if name in contender_names(session):
                names[side] = name
        self._shown = tuple(self._side(session, contender(session, name)) for name in names)
        return self._shown

    def pairs(self, session: Session) -> list[Pair]:
        """In order, with the turns that an edit removed where they stood."""
        left, right = (side.beliefs for side in self.sides(session))
        origins = session.history.current.origins if self.edits else range(len(right))
        pairs, next_left = [], 0
        for index, origin in enumerate(origins):
            if origin is None:
                pairs.append(Pair(None, index, frozenset()))
                continue
            pairs += [Pair(removed, None, frozenset()) for removed in range(next_left, origin)]
            pairs.append(Pair(origin, index, disputed(left[origin], right[index])))
            next_left = origin + 1
        return pairs + [Pair(removed, None, frozenset()) for removed in range(next_left, len(left))]

    def _side(self, session: Session, wanted: Contender) -> Side:
        for side in self._shown:
            if side.contender == wanted and side.dialog is session.dialog:
                return side
        name, model, cleaning = wanted
        if isinstance(model, Model):
            return Side.of(name, wanted, model.trace(session.dialog, cleaning=cleaning))
        try:
            return Side(name, wanted, session.dialog, model.track(session.dialog))
        except InputError as error:
            return Side(
                name,
                wanted,
                session.dialog,
                [Beliefs({}, {})] * len(session.dialog.turns),
                None,
                f"{error.message}.",
            )


def comparison_of(session: Session) -> Comparison:
    return session.state(Comparison)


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


@browser_command
def compare_edits(session: Session, value: bool) -> None:
    comparison_of(session).edits = value


@browser_command
def compare_model(session: Session, side: Literal[0, 1], value: str) -> None:
    comparison_of(session).names[side] = value


@browser_command
def compare_belief(session: Session, slot: str, value: str | None = None) -> None:
    comparison, belief = comparison_of(session), Belief(slot, value)
    comparison.belief = None if belief == comparison.belief else belief


@browser_command
def inspect_side(session: Session, side: Literal[0, 1]) -> None:
    comparison = comparison_of(session)
    name = comparison.sides(session)[side].contender.name
    if name in session.model_names and name != session.model_name:
        if not comparison.edits:  # The defaults follow the inspector's model, and must not shift.
            comparison.names = dict(enumerate(each.title for each in comparison.sides(session)))
        session.use_model(name)
    if comparison.belief and comparison.belief.is_in(session.model.ontology):
        session.explained, session.panel = comparison.belief, WHY_PANEL
    session.destination = Page.INSPECT
