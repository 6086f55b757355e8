"""Drawing labelled dialogs from the patterns."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tracker.beliefs import DONTCARE, Ontology
from tracker.dialog import WELCOME, Act
from tracker.dialog.words import UNKNOWN
from tracker.model.tokens import ASKING_ACTS
from tracker.model.vocabulary import Vocabulary
from tracker.training.everyday.grammar import Choice, Name, rules
from tracker.training.everyday.lexicon import Lexicon
from tracker.training.everyday.system import System

_LATER_TURNS = (0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6)
_ENDLESS_SHARE = 0.08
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
_MUDDLED_SHARE = 0.25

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
    asked: list[tuple[str, str | None]]
    pieces: list[str | Name] = field(default_factory=list)
    requests: set[str] | None = field(default_factory=set)
    named: set[str] = field(default_factory=set)


class Generator:
    def __init__(self, ontology: Ontology, vocabulary: Vocabulary, seed: str) -> None:
        lexicon = Lexicon(ontology)
        self._random = Random(seed)
        self._system = System(list(ontology.goals), self._any_value, self._random)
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

    def call(self) -> Iterator[GeneratedTurn]:
        """A few calls go on asking about a venue for as long as they are read, and must forget nothing."""
        turn = self._turn(WELCOME if self._random.random() < 0.93 else (), "first", {})
        yield turn
        for _ in range(self._random.choice(_LATER_TURNS)):
            acts, rule = self._system.move(turn.goals)
            yield (turn := self._turn(acts, rule, {} if acts == WELCOME else turn.goals))
        if self._random.random() < _ENDLESS_SHARE:
            while True:
                yield (turn := self._turn(self._system.answer(turn.requests or ()), "question", turn.goals))

    def drill(self) -> Iterator[GeneratedTurn]:
        """Goals, then confirmations and second thoughts. Telling whether a value is the goal is hardest."""
        turn = self._turn(WELCOME, "drill", {})
        yield turn
        for _ in range(self._random.randint(2, 4)):
            yield (turn := self._turn(*self._system.drill_move(turn.goals), turn.goals))

    def lone_word(self) -> Iterator[GeneratedTurn]:
        yield self._turn(WELCOME, "lone_word", {})

    def _turn(self, acts: tuple[Act, ...], rule: str, goals: dict[str, str]) -> GeneratedTurn:
        asked = [pair for act in acts if act.name in ASKING_ACTS for pair in act.slots]
        draft = _Draft(dict(goals), asked)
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
        elif marker in ("agreed", "first", "indifferent"):
            pairs = draft.asked[:1] if marker == "first" else draft.asked
            draft.goals.update((slot, value or DONTCARE) for slot, value in pairs)
        elif marker == "denied":
            draft.goals = dict(pair for pair in draft.goals.items() if pair not in draft.asked)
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
            value = self._any_value(kind)
            if value != goal or not just_named:
                return value

    def _any_value(self, kind: str) -> str:
        is_favoured = kind == "food" and self._random.random() < _FAVOURED_SHARE
        return self._random.choice(_FAVOURED_FOODS if is_favoured else self._values[kind])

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
