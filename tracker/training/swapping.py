"""Teaching rare values: renaming values in words, acts and labels alike, and inserting new ones."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracker.beliefs import Ontology
from tracker.dialog import Dialog
from tracker.dialog.words import spoken_words
from tracker.model.batch import Codes
from tracker.model.vocabulary import EPSILON_ID, Vocabulary
from tracker.training.examples import Example

_NONE, _FIRST_NAMED_VALUE = 0, 2  # dontcare is between them
_CERTAIN = 0.999


class Value(NamedTuple):
    slot: int
    position: int


class Swapper:
    def __init__(self, ontology: Ontology, vocabulary: Vocabulary, least_values: int) -> None:
        self._vocabulary = vocabulary
        self._values = {
            (slot, name): Value(column, position)
            for column, (slot, names) in enumerate(ontology.goals.items())
            for position, name in enumerate(names)
            if position >= _FIRST_NAMED_VALUE and spoken_words(name)
        }
        self._words = {value: spoken_words(name) for (_, name), value in self._values.items()}
        self._choices = {
            column: [value for value in self._words if value.slot == column]
            for column, names in enumerate(ontology.goals.values())
            if len(names) - _FIRST_NAMED_VALUE >= least_values
        }

    def swappable(self, dialog: Dialog) -> list[Value]:
        """The dialog's values that can be renamed without leaving a trace of the old name."""
        pairs = [pair for turn in dialog.turns for pair in turn.goals or ()]
        gold = {self._values[pair] for pair in pairs if pair in self._values}
        acts = (pair for turn in dialog.turns for act in turn.acts for pair in act.slots)
        present = gold | {
            self._values[slot, name] for slot, name in acts if name and (slot, name) in self._values
        }
        uses = Counter(word for value in present for word in self._words[value])
        said = Counter(
            word
            for turn in dialog.turns
            for word in spoken_words(turn.transcript or " ".join(turn.cnet.best_path()))
        )

        def is_said_whole(value: Value) -> bool:
            counts = {said[word] for word in self._words[value]}
            return len(counts) == 1 and (value not in gold or counts != {0})

        return sorted(
            value
            for value in present
            if value.slot in self._choices
            and all(uses[word] == 1 for word in self._words[value])
            and is_said_whole(value)
        )

    def swap(self, example: Example, values: list[Value], random: np.random.Generator) -> Example:
        goals = example.goals.copy()
        renames = []
        for slot in {value.slot for value in values}:
            olds = [value for value in values if value.slot == slot]
            fixed = set(example.goals[:, slot].tolist()) - {old.position for old in olds}
            choices = [value for value in self._choices[slot] if value.position not in fixed]
            for old, choice in zip(olds, random.permutation(len(choices)), strict=False):
                new = choices[choice]
                goals[example.goals[:, slot] == old.position, slot] = new.position
                renames.append(
                    (self._vocabulary.ids(self._words[old]), self._vocabulary.ids(self._words[new]))
                )
        return Example(renamed(example.codes, renames), goals, example.requests)

    def insert(self, example: Example, random: np.random.Generator) -> Example:
        """Put a certain value anywhere in a first turn that has none. It holds until the gold has one.

        Without this a model takes a value for a misrecognition unless the words around it are familiar.
        """
        slots = [slot for slot in self._choices if example.goals[0, slot] == _NONE]
        if not slots:
            return example
        choices = self._choices[slots[random.integers(len(slots))]]
        value = choices[random.integers(len(choices))]
        goals = example.goals.copy()
        goals[np.logical_and.accumulate(goals[:, value.slot] == _NONE), value.slot] = value.position

        words, scores, step_sizes, part_sizes = example.codes
        step = part_sizes[0] + random.integers(part_sizes[1] + 1)
        at, new = step_sizes[:step].sum(), self._vocabulary.ids(self._words[value])
        ones, part_sizes = [1] * len(new), part_sizes.copy()
        part_sizes[1] += len(new)
        codes = Codes(
            np.insert(words, at, new),
            np.insert(scores, at, ones),
            np.insert(step_sizes, step, ones),
            part_sizes,
        )
        return Example(codes, goals, example.requests)


def renamed(codes: Codes, renames: list[tuple[list[int], list[int]]]) -> Codes:
    """Each name's last word is replaced. Its other words go, and the new name's get steps just before it."""
    words = codes.words.copy()
    if all(len(old) == len(new) for old, new in renames):
        for old, new in renames:
            for old_word, new_word in zip(old, new, strict=True):
                words[codes.words == old_word] = new_word
        return codes._replace(words=words)

    steps = np.repeat(np.arange(len(codes.step_sizes)), codes.step_sizes)
    parts = np.repeat(np.arange(len(codes.part_sizes)), codes.part_sizes)[steps]
    added: list[tuple[NDArray[Any], ...]] = []
    for old, new in renames:
        for word in old[:-1]:
            words[codes.words == word] = EPSILON_ID
        at = np.flatnonzero(codes.words == old[-1])
        words[at] = new[-1]
        doubtful = at[codes.scores[at] < _CERTAIN]
        for distance, word in enumerate(reversed(new[:-1]), 1):
            # Fractional places sort between the old steps, and apart from those of other renames.
            before = distance / len(new) + len(added) * 1e-4
            added.append((np.full(len(at), word), codes.scores[at], steps[at] - before, parts[at]))
            epsilons = np.full(len(doubtful), EPSILON_ID)
            added.append((epsilons, 1 - codes.scores[doubtful], steps[doubtful] - before, parts[doubtful]))
    emptied = np.bincount(steps, words != EPSILON_ID) == 0
    emptied &= np.bincount(steps, codes.words != EPSILON_ID) > 0
    kept = ~emptied[steps]
    columns = zip((words[kept], codes.scores[kept], steps[kept], parts[kept]), *added, strict=True)
    return _sorted_codes(*(np.concatenate(column) for column in columns), part_count=len(codes.part_sizes))


def _sorted_codes(*columns: NDArray[Any], part_count: int) -> Codes:
    """From each hypothesis's word, score, place and part. Those with the same place make a step."""
    order = np.argsort(columns[2], kind="stable")
    words, scores, places, parts = (column[order] for column in columns)
    _, firsts, step_sizes = np.unique(places, return_index=True, return_counts=True)
    return Codes(
        words, scores.astype(np.float64), step_sizes, np.bincount(parts[firsts], minlength=part_count)
    )
