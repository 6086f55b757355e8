"""The system's next move. It keeps no state: all follows from the dialog so far and the beliefs.

tracker/live/js/conversation/policy.mjs is the same.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from tracker.beliefs import DONTCARE, NONE, Beliefs, Ontology
from tracker.conversation.venues import GivenVenues, Venue, Venues
from tracker.conversation.wording import Wording
from tracker.dialog import WELCOME, Act, Turn
from tracker.dialog.acts import format_acts
from tracker.dialog.words import spoken_words
from tracker.errors import InputError

CONFIRM_BELOW = 0.9
# How often in a row the system asks for a slot, and about it in any way, before it makes do with what it has.
MOST_REQUESTS, MOST_QUESTIONS = 3, 5
# Hanging up cannot be undone, so it takes a word with at least this score, or a second goodbye.
CLEARLY_HEARD = 0.95

_MORE = (Act("reqmore"),)


@dataclass(frozen=True)
class Reply:
    """One move. `venue` is the one that it offers or speaks of."""

    dialog_acts: tuple[Act, ...]
    text: str
    reason: str
    venue: Venue | None = None

    @property
    def acts(self) -> str:
        """As in the text notation."""
        return format_acts(self.dialog_acts)

    def does(self, act: str) -> bool:
        return any(each.name == act for each in self.dialog_acts)


@dataclass(frozen=True)
class Policy:
    """`values` has each goal slot's named values. The slots with the most are asked for first."""

    values: dict[str, tuple[str, ...]]
    venues: Venues
    wording: Wording
    confirm_below: float

    @classmethod
    def of(
        cls, ontology: Ontology, venues: GivenVenues | Venues = None, confirm_below: float = CONFIRM_BELOW
    ) -> "Policy":
        if not 0 <= confirm_below <= 1:
            raise InputError(f"the belief below which to confirm must be from 0 to 1, not {confirm_below}")
        slots = sorted(ontology.goals, key=lambda slot: -len(ontology.goals[slot]))
        values = {slot: ontology.goals[slot][2:] for slot in slots}
        venues = Venues.of(venues, ontology)
        return cls(values, venues, Wording.of(ontology, bool(venues.rows)), confirm_below)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(column for each in self.venues.rows for column in each))

    def reply(self, turns: Sequence[Turn], beliefs: Sequence[Beliefs]) -> Reply:
        """`beliefs` are those after each turn. Only the last two are read."""
        if not turns:
            return Reply(WELCOME, self.wording.say("welcome"), "the call begins")
        situation = _Situation(self, turns, beliefs)
        reply = situation.move()
        return (
            reply if situation.words else replace(reply, text=f"{self.wording.say('unheard')} {reply.text}")
        )


class _Situation:
    def __init__(self, policy: Policy, turns: Sequence[Turn], beliefs: Sequence[Beliefs]) -> None:
        self.policy, self.turns, self.beliefs, self.say = policy, turns, beliefs[-1], policy.wording.say
        self.words = _heard(turns[-1], 0.0)
        self.goals = {slot: beliefs[-1].top(slot) for slot in policy.values}
        before = {slot: beliefs[-2].top(slot) if len(beliefs) > 1 else NONE for slot in policy.values}
        self.changed = self.goals != before
        self.wish = {slot: value for slot, value in self.goals.items() if value not in (NONE, DONTCARE)}
        self.wants_more = not self.wish.items() <= before.items()
        self.withdrawn = [slot for slot, value in self.goals.items() if value == NONE != before[slot]]
        self.venues = policy.venues.rows
        order = {"name": ", ".join(self.wish.values()) or "anything", **self.wish}
        self.fitting = [each for each in self.venues or [order] if self.wish.items() <= each.items()]
        acts = (act for turn in turns for act in turn.acts)
        self.offered = [dict(act.slots).get("name") for act in acts if act.name == "offer"]
        self.standing = next((each for each in self.fitting if [each["name"]] == self.offered[-1:]), None)

    def move(self) -> Reply:
        """The first rule that applies."""
        last, standing = self.turns[-1], self.standing
        if self.says("restart"):
            return Reply(WELCOME, self.say("restart"), "the caller asked to start again")
        if standing and (asked := self.asked()):
            return self.answer(standing, asked)
        declines = last.acts == _MORE and not self.changed and (self.says("bye") or self.says("no"))
        if declines or (self.says("bye", CLEARLY_HEARD) and not self.wants_more):
            return Reply((Act("bye"),), self.say("bye"), "the caller is done")
        may_repeat = last.system_text and not self.changed and self.times(last.acts, self.turns[-2:]) < 2
        if may_repeat and self.says("repeat"):
            return Reply(last.acts, last.system_text, "the caller asked to hear it again")
        if question := self.question():
            return question
        if self.times((reply := self.result()).dialog_acts, self.turns[-2:]) < 2:
            return reply
        slot = min(self.goals, key=lambda slot: (self.times(_request(slot), self.turns), self.belief(slot)))
        return Reply(
            _request(slot), self.say("request", slot), f"the call has stalled, so {slot} may be wrong"
        )

    def result(self) -> Reply:
        standing = self.standing
        if not self.fitting:
            return self.refusal(None)
        if not standing or self.changed:
            # Asked again, the caller may not mind, but has turned down what the last offer had.
            slot = next((slot for slot in self.goals if self.turns[-1].acts == _request(slot)), "")
            unlike = (each for each in self.fitting if standing and each.get(slot) != standing.get(slot))
            return self.offer(next(unlike, standing or self.fitting[0]), "")
        if not self.venues or self.says("thanks") or self.says("bye"):
            return Reply(_MORE, self.say("more"), "the caller has asked for nothing new")
        if self.says("another") or self.says("no"):
            fresh = [each for each in self.fitting if each["name"] not in self.offered]
            return self.offer(fresh[0], "the caller wants another, and ") if fresh else self.refusal(standing)
        text = self.say("stuck", name=standing["name"], venue=self.described(standing))
        return Reply(self.offering(standing), text, "no goal changed, and nothing was asked", standing)

    def asked(self) -> list[str]:
        """The tracker's requests, and any column that it has no output for and the caller names."""
        requests = self.beliefs.requests
        others = (each for each in self.policy.columns if each not in (*requests, *self.goals, "name"))
        named = (each for each in others if f" {' '.join(spoken_words(each)) or '?'} " in f" {self.words} ")
        return [*(slot for slot in requests if requests[slot] >= 0.5), *named]

    def answer(self, venue: Venue, asked: list[str]) -> Reply:
        acts = (
            _act("offer", "name", venue["name"]),
            *(_act("inform", each, venue.get(each)) for each in asked),
        )
        told = (
            self.say("detail" if slot in venue else "unknown", slot, venue.get(slot, ""), name=venue["name"])
            for slot in asked
        )
        return Reply(acts, " ".join(told), f"the caller asked for {', '.join(asked)}", venue)

    def question(self) -> Reply | None:
        """A guess is asked for again, and a doubt confirmed once. A gap matters if venues differ in it."""
        run = list(takewhile(_asks, reversed(self.turns)))
        about = [slot for turn in run for act in turn.acts for slot, _ in act.slots]
        slots = [slot for slot in self.goals if about.count(slot) < MOST_QUESTIONS]
        for slot in slots:
            value, belief = self.goals[slot], self.belief(slot)
            why = f"{slot} = {value} is only {_shown(belief)}"
            if value == NONE or belief > self.policy.confirm_below:
                continue
            if self.beliefs.is_unsure(slot) and (request := self.request(slot, why, run)):
                return request
            if not self.times(acts := (_act("expl-conf", slot, value),), self.turns):
                return Reply(acts, self.say("any" if value == DONTCARE else "confirm", slot, value), why)
        for slot in slots:
            matters = not self.venues or len({each.get(slot) for each in self.fitting}) > 1
            if (
                (slot in self.withdrawn if self.standing else self.goals[slot] == NONE)
                and matters
                and (request := self.request(slot, f"{slot} is missing", run))
            ):
                return request
        return None

    def request(self, slot: str, why: str, run: list[Turn]) -> Reply | None:
        acts = _request(slot)
        return Reply(acts, self.say("request", slot), why) if self.times(acts, run) < MOST_REQUESTS else None

    def offer(self, venue: Venue, why: str) -> Reply:
        text = self.say("offer" if self.venues else "order", name=venue["name"], venue=self.described(venue))
        goals = ", ".join(
            f"{slot} = {value} at {_shown(self.belief(slot) + 0.005)}" for slot, value in self.wish.items()
        )
        return Reply(self.offering(venue), text, f"{why}it fits {goals or 'any wish'}", venue)

    def refusal(self, besides: Venue | None) -> Reply:
        """The first two times, it proposes the nearest wish that can be met."""
        acts, wish = [Act("canthelp", tuple(self.wish.items()))], self.described(self.wish)
        told = [
            self.say("no other", wish=wish, name=besides["name"]) if besides else self.say("none", wish=wish)
        ]
        if besides:
            acts.append(_act("canthelp.exception", "name", besides["name"]))
        if change := self.nearest(sum(acts[0] in turn.acts for turn in self.turns)):
            acts.append(Act("expl-conf", tuple(change.items())))
        told.append(
            self.say("nearest", venue=self.described(self.wish | change)) if change else self.say("change")
        )
        goals = ", ".join(f"{slot} = {value}" for slot, value in self.wish.items()) or "any wish"
        return Reply(tuple(acts), " ".join(told), f"no {'other ' if besides else ''}venue fits {goals}")

    def nearest(self, tries: int) -> dict[str, str]:
        """The fewest changes to the wish. The slots that are asked for first are given up last."""
        changes = (
            {slot: venue.get(slot, NONE) for slot in self.wish if venue.get(slot) != self.wish[slot]}
            for venue in self.venues
        )
        known = [each for each in changes if each and all(each[s] in self.policy.values[s] for s in each)]
        known.sort(key=lambda each: (len(each), [slot in each for slot in self.wish]))
        return next((each for each in known if tries == 0 or (tries == 1 and each != known[0])), {})

    def says(self, cue: str, least_score: float = 0.0) -> bool:
        words = _heard(self.turns[-1], least_score) if least_score else self.words
        return re.search(self.policy.wording.cues[cue], words, re.ASCII) is not None

    def belief(self, slot: str) -> float:
        return self.beliefs.goals[slot][self.goals[slot]]

    def offering(self, venue: Venue) -> tuple[Act, ...]:
        informs = (_act("inform", slot, venue[slot]) for slot in self.goals if slot in venue)
        return (_act("offer", "name", venue["name"]), *informs)

    def described(self, venue: Venue) -> str:
        return self.policy.wording.described({slot: venue[slot] for slot in self.goals if slot in venue})

    @staticmethod
    def times(acts: tuple[Act, ...], turns: Sequence[Turn]) -> int:
        return sum(turn.acts == acts for turn in turns)


def _heard(turn: Turn, least_score: float) -> str:
    best = (step.best for step in turn.cnet.steps)
    return " ".join(spoken_words(" ".join(each.word for each in best if each.score >= least_score)))


def _asks(turn: Turn) -> bool:
    return bool(turn.acts) and turn.acts[0].name in ("request", "expl-conf")


def _act(name: str, slot: str, value: str | None) -> Act:
    return Act(name, ((slot, value),))


def _request(slot: str) -> tuple[Act, ...]:
    return (_act("request", slot, None),)


def _shown(belief: float) -> str:
    """Rounded down, so that 0.899 is not shown as the 0.90 that it falls short of."""
    return f"{math.floor(belief * 100) / 100:.2f}"
