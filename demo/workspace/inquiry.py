"""What one visitor is asking about a belief, and the answers so far. Nothing here draws.

Contributions come from the trace, and follow every edit. Removal effects and the curve need many reruns, so
after an edit the old ones stand, marked as stale, until the edits come to rest.
"""

from dataclasses import dataclass
from typing import NamedTuple

from demo.workspace.session import Session
from tracker.beliefs import NONE, Beliefs
from tracker.dialog import EPSILON, Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.explanation import (
    Attribution,
    Explanation,
    Flip,
    ScoreCurve,
    explain_trace,
    request_slot,
    score_curve,
)
from tracker.explanation.targets import NO, YES
from tracker.figures.selection import Belief, Selection
from tracker.model import Model
from tracker.trace import Part

# How many hypotheses the reruns may read: under a second, and enough for most calls.
_RERUN_BUDGET = 900_000
# Fewer long reruns share a batch. At this many hypotheses, each one costs about twice as much.
_LONG_DIALOG = 1_500
_FEWEST_RERUNS = 5
_CURVE_POINTS = 21

WHY_PANEL = "Why"

Place = tuple[int, int | None, int, str]


class Question(NamedTuple):
    """All that a belief depends on."""

    model: Model
    cleaning: Cleaning
    dialog: Dialog
    turn: int
    slot: str
    value: str


class FlipSearch(NamedTuple):
    question: Question
    found: Flip | None


@dataclass
class Inquiry:
    """`turn` is the one whose belief is explained. It stays put while the user looks at earlier turns."""

    belief: Belief | None = None
    turn: int = 0
    origins: tuple[int | None, ...] = ()
    margin: bool = False
    by_removal: bool = False
    challenger: str | None = None
    flip: FlipSearch | None = None
    _explanation: tuple[tuple[Question, bool, int], Explanation] | None = None
    _removals: tuple[Question, dict[Place, float]] | None = None
    _curve: tuple[Question, tuple[int, int], ScoreCurve] | None = None

    def question(self, session: Session) -> Question:
        assert self.belief is not None
        slot, value = target_of(self.belief)
        return Question(session.model, session.cleaning, session.dialog, self.turn, slot, value)

    def explanation(self, session: Session) -> Explanation:
        asked = (self.question(session), self.margin, session.member)
        if self._explanation is None or self._explanation[0] != asked:
            self._explanation = asked, self.explain(session, removals=False)
        return self._explanation[1]

    def explain(self, session: Session, *, removals: bool) -> Explanation:
        model, _, _, turn, slot, value = self.question(session)
        return explain_trace(
            model,
            session.trace,
            slot,
            value,
            turn,
            margin=self.margin,
            removals=removals,
            most_removals=self._affordable(session) if removals else None,
        )

    def removal_effects(self, session: Session) -> dict[Place, float]:
        question = self.question(session)
        if self._removals is None or not _same_belief(self._removals[0], question):
            found = self.explain(session, removals=True).hypotheses
            effects = {
                place_of(each): each.removal_effect for each in found if each.removal_effect is not None
            }
            self._removals = question, effects
        return self._removals[1]

    def curve(self, session: Session, arc: int) -> ScoreCurve:
        """For an arc of the turn in view."""
        question, where = self.question(session), (session.turn, arc)
        if self._curve is None or not _same_belief(self._curve[0], question) or self._curve[1] != where:
            model, cleaning, dialog, turn, slot, _ = question
            points = min(_CURVE_POINTS, self._affordable(session))
            curve = score_curve(model, dialog, slot, *where, turn, points=points, cleaning=cleaning)
            self._curve = question, where, curve
        return self._curve[2]

    def is_stale(self, session: Session) -> bool:
        question = self.question(session)
        return any(kept is not None and kept[0] != question for kept in (self._removals, self._curve))

    def forget_reruns(self) -> None:
        self._removals = self._curve = None

    def _affordable(self, session: Session) -> int:
        size = len(self.explanation(session).hypotheses)
        cost = size * (1 + size / _LONG_DIALOG) * len(session.model.members)
        return max(int(_RERUN_BUDGET / cost), _FEWEST_RERUNS)


def inquiry_of(session: Session) -> Inquiry:
    """Brought up to date with the belief that was last clicked, and with the turn in view."""
    inquiry, origins = session.state(Inquiry), session.history.current.origins
    if session.explained and session.model.inexact(session.member):
        session.explained = None
    # Each click makes a new object, so clicking the same belief in another turn also starts afresh.
    if inquiry.belief is not session.explained:
        inquiry.belief, inquiry.turn, inquiry.challenger = session.explained, session.turn, None
        inquiry.forget_reruns()
    if session.turn > inquiry.turn or origins != inquiry.origins:
        inquiry.turn, inquiry.origins = session.turn, origins
    return inquiry


def target_of(belief: Belief) -> tuple[str, str]:
    """The slot and value, as `tracker.explanation` names them."""
    return (request_slot(belief.slot), YES) if belief.value is None else (belief.slot, belief.value)


def name_of(belief: Belief) -> str:
    return request_slot(belief.slot) if belief.value is None else f"{belief.slot} = {belief.value}"


def distribution(beliefs: Beliefs, belief: Belief) -> dict[str, float]:
    """The belief's value and its rivals, best first."""
    if belief.value is not None:
        return dict(beliefs.ranked(belief.slot))
    both = ((YES, beliefs.requests[belief.slot]), (NO, 1 - beliefs.requests[belief.slot]))
    return dict(sorted(both, key=lambda pair: -pair[1]))


def place_of(hypothesis: Attribution) -> Place:
    """What stays the same while scores change. A system token has no source step, only a position."""
    position = hypothesis.position if hypothesis.step is None else 0
    return hypothesis.turn, hypothesis.step, position, hypothesis.word


def _same_belief(one: Question, other: Question) -> bool:
    return (one.model, one.turn, one.slot, one.value) == (other.model, other.turn, other.slot, other.value)


def challenger(session: Session) -> str:
    """The value that a flip should make win: the user's choice, or else the likeliest to be wanted."""
    inquiry = inquiry_of(session)
    assert inquiry.belief is not None
    ranked = list(distribution(session.trace.turns[inquiry.turn].beliefs, inquiry.belief))
    goals = session.dialog.turns[inquiry.turn].goals
    gold = None if goals is None else session.model.ontology.gold(goals).get(inquiry.belief.slot, NONE)
    if inquiry.challenger in ranked:
        return str(inquiry.challenger)
    wanted = (inquiry.question(session).value, gold, ranked[1])
    return next(value for value in wanted if value is not None and value in ranked[1:])


def selection_at(each: Attribution) -> Selection | None:
    if each.part is Part.SYSTEM:
        return Selection(each.position, part=Part.SYSTEM)
    return None if each.step is None else Selection(each.step, each.arcs[0] if each.arcs else None)


def strongest_word(session: Session) -> Selection | None:
    """Of the turn in view, the word whose removal would lower the explained belief most."""
    inquiry = inquiry_of(session)
    effects, heard = inquiry.removal_effects(session), inquiry.explanation(session).hypotheses
    words = [each for each in heard if each.turn == session.turn and each.arcs and each.word != EPSILON]
    return selection_at(min(words, key=lambda each: effects.get(place_of(each), 0))) if words else None
