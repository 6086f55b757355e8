"""Simulated callers: what they want, what they mean to say, and the cnet that the tracker gets for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from tracker.conversation.policy import Policy, Reply
from tracker.corpora.dstc2.calls import Call
from tracker.dialog import Act, Cnet, Dialog, Turn
from tracker.errors import InputError
from tracker.speech.corruption import corrupt

Goal = dict[str, str]
Meaning = frozenset[Act]
# For each meaning, the ways in which it was heard.
Voices = dict[Meaning, list[Cnet]]

_YES, _NO = frozenset({Act("affirm")}), frozenset({Act("negate")})
_SENTENCES = {
    _YES: ("yes", "yes please", "yes that is right", "right", "yeah"),
    _NO: ("no", "no", "no that is wrong"),
}
_INFORMING = ("{}", "{} please", "i want {}", "i would like {}", "how about {}", "i am looking for {}")
_TAKES_OF_A_VALUE, _TAKES_OF_AN_ANSWER = 20, 200
_MOST_SLOTS_AT_ONCE = 3


def real_voices(calls: Iterable[Call]) -> Voices:
    """DSTC2's cnets, by the meaning that their turns were labelled with."""
    voices: Voices = defaultdict(list)
    for call in calls:
        for turn, meaning in zip(call.dialog.turns, call.meanings, strict=True):
            if meaning and all(act.name in ("inform", "affirm", "negate") for act in meaning):
                voices[frozenset(meaning)].append(turn.cnet)
    return dict(voices)


def simulated_voices(goals: Sequence[Goal], word_error_rate: float, seed: int) -> Voices:
    """Plain sentences for these goals, with simulated recognition errors."""
    random = Random(seed)
    meanings = [_YES, _NO] * _TAKES_OF_AN_ANSWER
    for meaning in dict.fromkeys(meaning for goal in goals for meaning in _openings(goal)):
        meanings += [meaning] * (_TAKES_OF_A_VALUE if len(meaning) == 1 else 2)
    turns = []
    for meaning in meanings:
        values = sorted(value or "" for act in meaning for _, value in act.slots)
        sentence = random.choice(_SENTENCES.get(meaning, _INFORMING))
        turns.append(Turn(Cnet.from_text(sentence.format(" ".join(random.sample(values, len(values)))))))
    voices: Voices = defaultdict(list)
    [heard] = corrupt([Dialog("", tuple(turns))], word_error_rate, seed)
    for meaning, turn in zip(meanings, heard.turns, strict=True):
        voices[meaning].append(turn.cnet)
    return dict(voices)


def draw_goals(policy: Policy, count: int, seed: int, voices: Voices | None = None) -> list[Goal]:
    """Each is a value in every slot, from a venue drawn at random, of those that the `voices` can name."""
    # A slot whose labels were all dontcare has nothing to ask for.
    random, named = Random(seed), {slot: values for slot, values in policy.values.items() if values}
    if not policy.venues.rows:
        goals = [{slot: random.choice(values) for slot, values in named.items()} for _ in range(count)]
    else:
        goals = [{slot: venue.get(slot, "") for slot in named} for venue in policy.venues.rows]
    goals = [
        goal
        for goal in goals
        if all(
            value in named[slot] and (voices is None or _informing([(slot, value)]) in voices)
            for slot, value in goal.items()
        )
    ]
    if not any(goals) or (voices is not None and not voices.keys() >= {_YES, _NO}):
        raise InputError("no venue has a value in every slot that the tracker knows and the callers can say")
    return random.choices(goals, k=count)


class Caller:
    """It names part of its goal, answers truly, and corrects one wrong or lacking value at a time."""

    def __init__(self, goal: Goal, voices: Voices, seed: str) -> None:
        self.goal, self.voices, self.seed = goal, voices, seed
        self.said: list[Meaning] = []

    def is_served_by(self, reply: Reply) -> bool:
        return reply.venue is not None and self.goal.items() <= reply.venue.items()

    def answer(self, reply: Reply) -> Cnet:
        """The nth time that it means a thing, it is heard alike whichever tracker listens."""
        options = [each for each in self._options(reply) if each in self.voices]
        meaning = Random(f"{self.seed} {len(self.said)}").choice(options)
        take = f"{self.seed} {sorted(map(repr, meaning))} {self.said.count(meaning)}"
        self.said.append(meaning)
        return Random(take).choice(self.voices[meaning])

    def _options(self, reply: Reply) -> list[Meaning]:
        first = reply.dialog_acts[0]
        if first.name == "welcomemsg":
            return list(_openings(self.goal))
        stated = dict(first.slots) if reply.venue is None else reply.venue
        wrong = [pair for pair in self.goal.items() if stated.get(pair[0], pair[1]) != pair[1]]
        if first.name == "expl-conf":
            return [_NO, _NO | _informing(wrong)] if wrong else [_YES]
        lacking = [pair for pair in self.goal.items() if pair[0] not in stated]
        return [_informing([pair]) for pair in wrong or lacking or self.goal.items()]


def _informing(pairs: Iterable[tuple[str, str]]) -> Meaning:
    return frozenset(Act("inform", (pair,)) for pair in pairs)


def _openings(goal: Goal) -> Iterator[Meaning]:
    for size in range(1, _MOST_SLOTS_AT_ONCE + 1):
        yield from map(_informing, combinations(goal.items(), size))
