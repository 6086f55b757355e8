"""Generated dialogs as training examples, some with uncertain steps."""

from collections.abc import Iterable
from random import Random

import numpy as np

from tracker.beliefs import NONE, Ontology
from tracker.dialog import EPSILON
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.words import UNKNOWN
from tracker.model.batch import Codes
from tracker.model.tokens import act_tokens
from tracker.model.vocabulary import Vocabulary
from tracker.training.everyday.generator import GeneratedTurn, Generator
from tracker.training.everyday.lexicon import Lexicon
from tracker.training.examples import UNLABELLED, Example

_LONE_WORDS = 0.1
_UNCERTAIN_DIALOGS = 0.2
# Within such a dialog, the chance for each word.
_DOUBTED_NAMES, _DOUBTED_WORDS, _FALSE_NAMES = 0.6, 0.2, 0.02

Scored = dict[str, float]


class EverydaySource:
    def __init__(self, ontology: Ontology, vocabulary: Vocabulary, cleaning: Cleaning, seed: str) -> None:
        lexicon = Lexicon(ontology)
        self._ontology, self._vocabulary, self._cleaning = ontology, vocabulary, cleaning
        self._generator = Generator(ontology, vocabulary, seed)
        self._random = Random(f"{seed} doubt")
        self._meanings = lexicon.meanings
        self._plain = lexicon.plain(vocabulary.words)
        self._rivals = {
            slot: [value for value in values if value in lexicon.meanings]
            for slot, values in ontology.goals.items()
        }

    def example(self, room: int, drill_share: float) -> Example:
        """A dialog ends once it has `room` steps, since a batch takes as long as its longest one."""
        draw, generator = self._random.random(), self._generator
        if draw < _LONE_WORDS:
            return self._encoded(generator.lone_word(), room, is_uncertain=False)
        turns = generator.drill() if draw < _LONE_WORDS + drill_share else generator.call()
        return self._encoded(turns, room, is_uncertain=self._random.random() < _UNCERTAIN_DIALOGS)

    def _encoded(self, dialog: Iterable[GeneratedTurn], room: int, is_uncertain: bool) -> Example:
        turns: list[GeneratedTurn] = []
        parts: list[list[Scored]] = []
        for turn in dialog:
            system = [{token: 1.0} for token in act_tokens(turn.acts, self._ontology.goals, self._cleaning)]
            user = self._doubted(turn.words) if is_uncertain else [{word: 1.0} for word in turn.words]
            room -= len(system) + len(user)
            if room < 0 and turns:
                break
            turns.append(turn)
            parts += system, user
        steps = [step for part in parts for step in part]
        codes = Codes(
            np.array(self._vocabulary.ids(word for step in steps for word in step), np.int64),
            np.array([score for step in steps for score in step.values()], np.float64),
            np.array(list(map(len, steps)), np.int64),
            np.array(list(map(len, parts)), np.int64),
        )
        goals = [
            [values.index(turn.goals.get(slot, NONE)) for slot, values in self._ontology.goals.items()]
            for turn in turns
        ]
        return Example(codes, np.array(goals), np.array(list(map(self._requests, turns)), np.float32))

    def _requests(self, turn: GeneratedTurn) -> list[float]:
        asked = turn.requests
        return [UNLABELLED if asked is None else slot in asked for slot in self._ontology.requests]

    def _doubted(self, words: list[str]) -> list[Scored]:
        """The word that was said has a score s with density 2s, which makes scores true probabilities."""
        random, steps = self._random, []
        for word in words:
            meaning = self._meanings.get(word)
            if random.random() < _FALSE_NAMES:
                steps.append(self._step(EPSILON, self._any_name(), least=0.5))
            if random.random() >= (_DOUBTED_NAMES if meaning else _DOUBTED_WORDS):
                steps.append({word: 1.0})
            elif meaning and random.random() < 0.4:
                steps.append(self._step(word, random.choice(self._rivals[meaning[0]])))
            elif not meaning and random.random() < 0.05:
                steps.append(self._step(word, self._any_name(), least=0.7))
            else:
                steps.append(
                    self._step(word, random.choice((EPSILON, UNKNOWN, *random.sample(self._plain, 3))))
                )
        return [step for step in steps if step.keys() != {EPSILON}] or [{EPSILON: 1.0}]

    def _any_name(self) -> str:
        return self._random.choice(self._random.choice(list(self._rivals.values())))

    def _step(self, said: str, rival: str, least: float = 0.0) -> Scored:
        score = least + (1 - least) * self._random.random() ** 0.5
        if self._cleaning.best_path_only or said == rival:
            return {said if score >= 0.5 else rival: 1.0}
        return {said: score, rival: 1 - score}
