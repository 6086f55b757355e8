"""Drawing labelled dialogs from the patterns."""

from bisect import bisect
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tracker.beliefs import DONTCARE, Ontology
from tracker.dialog import WELCOME, Act
from tracker.dialog.words import UNKNOWN
from tracker.model.vocabulary import Vocabulary
from tracker.training.everyday.grammar import Choice, Name, rules
from tracker.training.everyday.lexicon import Lexicon

_TURN_COUNTS = (1, 1, 2, 2, 2, 3, 3, 4)
# People ask for these far more often than for the rest.
_COMMON_FOODS = (
    *("chinese", "indian", "italian", "thai", "japanese", "french", "mexican", "spanish", "korean"),
    *("greek", "turkish", "british", "vietnamese", "seafood", "european", "vegetarian"),
)
# These share words with areas and with each other.
_CONFUSABLE_FOODS = (
    *("north african", "north american", "north indian", "northern european", "eastern european"),
    *("south african", "south indian", "middle eastern", "modern european", "modern american", "european"),
)
_FAVOURED_FOODS = 2 * _COMMON_FOODS + _CONFUSABLE_FOODS
_FAVOURED_SHARE = 0.4
_REFUSES_THE_GOAL = 0.5
_MUDDLED_SHARE = 0.35

_WANTED, _REFUSED, _REFUSED_AFTERWARDS, _HELD = "", "-", "!", "="


class GeneratedTurn(NamedTuple):
    """`requests` is None where the words leave them open."""

    acts: tuple[Act, ...]
    words: list[str]
    goals: dict[str, str]
    requests: set[str] | None


@dataclass
class _Draft:
    """A turn being said. A name is one piece, so that no stray word lands inside it."""

    goals: dict[str, str]
    offered: dict[str, str]
    pieces: list[str | Name] = field(default_factory=list)
    requests: set[str] | None = field(default_factory=set)
    named: set[str] = field(default_factory=set)


class Generator:
    def __init__(self, ontology: Ontology, vocabulary: Vocabulary, seed: str) -> None:
        lexicon = Lexicon(ontology)
        self._random = Random(seed)
        self._slots = list(ontology.goals)
        self._names = lexicon.names
        # A value is drawn as often as it has names, so that each name gets its share.
        self._values = {
            kind: [value for value, each in listed.items() for _ in each]
            for kind, listed in lexicon.names.items()
        }
        self._words = {
            "plain": lexicon.plain(vocabulary.words),
            "fragment": lexicon.fragments(),
            "word": lexicon.nameless(vocabulary.words),
        }
        self._plain = set(self._words["plain"])

    def dialog(self) -> list[GeneratedTurn]:
        turns = [self._turn(WELCOME if self._random.random() < 0.93 else (), "first", {})]
        for _ in range(self._random.choice(_TURN_COUNTS) - 1):
            goals = turns[-1].goals
            turns.append(self._turn(*self._system(goals), goals))
        return turns

    def drill(self) -> list[GeneratedTurn]:
        """Goals, then second thoughts. Whether a refused value is the goal is the hardest thing to learn."""
        first = self._turn(WELCOME, "drill", {})
        acts = _offer(first.goals) if self._random.random() < 0.2 else ()
        slot = self._random.choice(["food", *first.goals])
        turns = [first, self._turn(acts, f"rethink_{slot}", first.goals)]
        if self._random.random() < 0.3:
            turns.append(self._turn((), "later", turns[-1].goals))
        return turns

    def confirmation(self) -> list[GeneratedTurn]:
        """The system asks about the goal or about another value, and the user says yes or no."""
        first = self._turn(WELCOME, self._random.choice(("drill", "drill", "first")), {})
        slot = self._random.choice([*first.goals, *first.goals, *self._slots])
        held = first.goals.get(slot) if self._random.random() < 0.4 else None
        asked = Act("expl-conf", ((slot, held or self._random.choice(self._values[slot])),))
        turns = [first, self._turn((asked,), "yes_or_no", first.goals)]
        if self._random.random() < 0.3:
            turns.append(self._turn((), "later", turns[-1].goals))
        return turns

    def lone_word(self) -> GeneratedTurn:
        return self._turn(WELCOME, "lone_word", {})

    def _system(self, goals: dict[str, str]) -> tuple[tuple[Act, ...], str]:
        """What the system does next, and the rule for the reply."""
        held = tuple((slot, value) for slot, value in goals.items() if value != DONTCARE)
        slot, draw = self._random.choice(self._slots), self._random.random()
        if draw < 0.2 and slot not in goals:
            return (Act("request", ((slot, None),)),), f"answer_{slot}"
        if 0.2 <= draw < 0.25:
            value = goals.get(slot) or self._random.choice(self._values[slot])
            return (Act("expl-conf", ((slot, value),)),), f"confirm_{slot}"
        rule = f"rethink_{self._random.choice(held)[0]}" if held and self._random.random() < 0.35 else "later"
        if 0.25 <= draw < 0.42:
            return _offer(dict(held)), rule
        if 0.42 <= draw < 0.5 and held:
            return (Act("canthelp", held),), "later"
        return (), rule

    def _turn(self, acts: tuple[Act, ...], rule: str, goals: dict[str, str]) -> GeneratedTurn:
        offered = {slot: value for act in acts for slot, value in act.slots if value}
        draft = _Draft(dict(goals), offered)
        self._say(rules()[rule], _WANTED, draft)
        if len(draft.pieces) > 1 and self._random.random() < _MUDDLED_SHARE:
            self._muddle(draft.pieces)
        words = [word for piece in draft.pieces for word in ((piece,) if isinstance(piece, str) else piece)]
        return GeneratedTurn(acts, words, draft.goals, draft.requests)

    def _say(self, choice: Choice, mood: str, draft: _Draft) -> None:
        for item in choice.options[bisect(choice.bounds, self._random.random() * choice.bounds[-1])]:
            if isinstance(item, Choice):
                self._say(item, mood, draft)
            elif item[0] == "<":
                own_mood = "" if item[1].isalpha() else item[1]
                self._say(rules()[item[1 + len(own_mood) : -1]], own_mood or mood, draft)
            elif item[0] == "{":
                self._mark(item[1:-1], mood, draft)
            else:
                draft.pieces.append(item)

    def _mark(self, marker: str, mood: str, draft: _Draft) -> None:
        if marker in self._names:
            slot = marker.partition(".")[0]
            value = self._value(marker, slot, mood, draft)
            draft.pieces.append(
                self._random.choice(self._names[marker].get(value) or self._names[slot][value])
            )
            if mood in (_WANTED, _HELD):
                draft.goals[slot] = value
                draft.named.add(slot)
            elif mood in (_REFUSED, _REFUSED_AFTERWARDS) and draft.goals.get(slot) == value:
                del draft.goals[slot]
        elif marker in self._words:
            draft.pieces.append(self._random.choice(self._words[marker]))
            if draft.pieces[-1] not in self._plain:
                draft.requests = None
        elif marker == "unknown":
            draft.pieces.append(UNKNOWN)
        elif marker == "agreed":
            draft.goals.update(draft.offered)
        elif marker == "denied":
            draft.goals = dict(sorted(draft.goals.items() - draft.offered.items()))
        elif marker[0] != "?":
            slot, value = marker.split("=")
            draft.goals[slot] = value
        elif draft.requests is not None:
            draft.requests.add(marker[1:])

    def _value(self, kind: str, slot: str, mood: str, draft: _Draft) -> str:
        goal = draft.goals.get(slot)
        just_named = slot in draft.named
        if goal is not None and goal != DONTCARE:
            refuses = mood == _REFUSED and self._random.random() < _REFUSES_THE_GOAL
            if mood == _HELD or (not just_named and (refuses or mood == _REFUSED_AFTERWARDS)):
                return goal
        while True:
            is_favoured = kind == "food" and self._random.random() < _FAVOURED_SHARE
            value = self._random.choice(_FAVOURED_FOODS if is_favoured else self._values[kind])
            if value != goal or not just_named:
                return value

    def _muddle(self, pieces: list[str | Name]) -> None:
        """No list of patterns covers what people say, so some plain words are added, replaced or lost."""
        for _ in range(self._random.randint(1, 3)):
            at, draw = self._random.randrange(len(pieces)), self._random.random()
            stray = UNKNOWN if self._random.random() < 0.4 else self._random.choice(self._words["plain"])
            if draw < 0.55 or pieces[at] not in self._plain:
                pieces.insert(at + (draw < 0.3), stray)
            elif draw < 0.9 or len(pieces) < 4:
                pieces[at] = stray
            else:
                del pieces[at]


def _offer(goals: dict[str, str]) -> tuple[Act, ...]:
    return (Act("offer", (("name", None),)), *(Act("inform", (pair,)) for pair in goals.items()))
