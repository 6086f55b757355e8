"""The batches of a training run."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tracker.corpora.datasets import LabelledData
from tracker.corpora.inputs import Input
from tracker.dialog import Dialog
from tracker.dialog.words import spoken_words
from tracker.errors import InputError
from tracker.model.batch import Codes, Ints
from tracker.model.vocabulary import EPSILON_ID, UNKNOWN_ID, Vocabulary
from tracker.progress import watched
from tracker.trace import Floats
from tracker.training.everyday.lexicon import Lexicon
from tracker.training.everyday.source import EverydaySource
from tracker.training.examples import Example, build_vocabulary, cleaned, labels
from tracker.training.exchanging import Exchange
from tracker.training.recipe import Recipe
from tracker.training.swapping import Swapper, Value

# A small data set gets smaller batches, so that an epoch still makes enough updates.
_LEAST_BATCHES = 16
_DEV_BATCH_SIZE = 256
PRIMER_BATCH_SIZE = 64
_DRILL_SHARE, _PRIMER_DRILL_SHARE = 0.3, 0.5
# The steps that a generated dialog may have.
_LEAST_ROOM, _PRIMER_ROOM = 56, 36
_LEAST_COMMON_COUNT = 5


class _Prepared(NamedTuple):
    """`said` has a key for each turn, equal for turns whose cnets can be exchanged."""

    example: Example
    swappable: list[Value]
    said: Sequence[Hashable] = ()


class Feed:
    """`extra` are labelled dialogs from elsewhere, read as they are with the data's slots and values."""

    def __init__(self, data: LabelledData, recipe: Recipe, extra: Sequence[Dialog] = ()) -> None:
        self.recipe, self.ontology = recipe, data.ontology
        self.lexicon = Lexicon(self.ontology) if recipe.generated else None
        splits = ("train", "dev") if recipe.with_dev else ("train",)

        def stream(source: Input) -> Iterator[Dialog]:
            return (dialog for split in splits for dialog in data.stream(split, source))

        turns = [
            cleaned(dialog, self.ontology, recipe.cleaning)
            for source in watched(recipe.sources, "Preparing the dialogs")
            for dialog in stream(source)
        ]
        if not turns:
            raise InputError("there are no dialogs to train on")
        extra_turns = [cleaned(dialog, self.ontology, recipe.cleaning) for dialog in extra]
        self.vocabulary = build_vocabulary(turns + extra_turns, self.ontology)
        if self.lexicon:
            self.vocabulary = Vocabulary(sorted(self.lexicon.words.union(self.vocabulary.words)))
        self._swapper = Swapper(self.ontology, self.vocabulary, recipe.swap_from)
        self._transcripts: Counter[str | None] = Counter()
        known = list(map(self._known, stream(Input.CNET)))
        self._examples = [
            _Prepared(Example(Codes.of(each, self.vocabulary), *gold), swappable, keys)
            for index, (each, (gold, swappable, said)) in enumerate(
                zip(turns, known * len(recipe.sources), strict=True)
            )
            for keys in [[object() if text is None else (index // len(known), text) for text in said]]
        ]
        self._exchange = Exchange()
        for example, _, keys in self._examples if recipe.exchange_rate else ():
            self._exchange.add(example.codes, keys)
        self._examples += recipe.extra_passes * [
            _Prepared(Example(Codes.of(each, self.vocabulary), *gold), swappable)
            for each, (gold, swappable, _) in zip(extra_turns, map(self._known, extra), strict=True)
        ]
        count = len(self._examples)
        self.batch_count = max(math.ceil(count / recipe.batch_size), min(_LEAST_BATCHES, count))
        self.dev = [] if recipe.with_dev or recipe.keeps_last else self._dev_batches(data)

    def rare_words(self) -> list[str]:
        """The words that callers hardly ever say, and that stand for nothing."""
        said: Counter[str] = Counter()
        for text, count in self._transcripts.items():
            said.update(dict.fromkeys(spoken_words(text or ""), count))
        plain = self.lexicon.plain(self.vocabulary.words) if self.lexicon else []
        return [word for word in plain if said[word] < _LEAST_COMMON_COUNT]

    def epoch(self, index: int) -> Iterator[Sequence[Example]]:
        """Each epoch has its own seed, so that a resumed run sees the same batches."""
        recipe = self.recipe
        random = np.random.default_rng((recipe.seed, index))
        lengths = np.array([len(each.example.codes.step_sizes) for each in self._examples])
        # Dialogs of like length share a batch, since its longest one sets the number of steps.
        order = np.argsort(lengths * random.uniform(0.85, 1.15, len(lengths)))
        groups = np.array_split(order, self.batch_count)
        batches = (
            [self._varied(each, random) for each in groups[group]]
            for group in random.permutation(self.batch_count)
        )
        if not recipe.generated:
            return batches
        source = self._everyday(str(index))
        return (
            batch + [source.example(room, _DRILL_SHARE) for _ in range(recipe.generated)]
            for batch in batches
            for room in [max(_LEAST_ROOM, *(len(each.codes.step_sizes) for each in batch))]
        )

    def primer(self) -> Iterator[Sequence[Example]]:
        """Batches of generated dialogs alone. They are short, so these updates are cheap."""
        source = self._everyday("primer")
        for _ in watched(range(self.recipe.primer), "Training on generated dialogs"):
            yield [source.example(_PRIMER_ROOM, _PRIMER_DRILL_SHARE) for _ in range(PRIMER_BATCH_SIZE)]

    def _everyday(self, stage: str) -> EverydaySource:
        seed = f"{self.recipe.seed} {stage}"
        return EverydaySource(self.ontology, self.vocabulary, self.recipe.cleaning, seed)

    def _known(self, dialog: Dialog) -> tuple[tuple[Ints, Floats], list[Value], list[str | None]]:
        """What is the same in every source: the labels, the swappable values and the transcripts."""
        said = [turn.transcript for turn in dialog.turns]
        self._transcripts.update(said)
        return labels(dialog, self.ontology), self._swapper.swappable(dialog), said

    def _varied(self, index: int, random: np.random.Generator) -> Example:
        example, swappable, said = self._examples[index]
        if said and self.recipe.exchange_rate:
            codes = self._exchange.exchanged(example.codes, said, self.recipe.exchange_rate, random)
            example = example._replace(codes=codes)
        if swappable and random.random() < self.recipe.swap_rate:
            example = self._swapper.swap(example, swappable, random)
        if self.recipe.insert_rate and random.random() < self.recipe.insert_rate:
            example = self._swapper.insert(example, random)
        words = example.codes.words
        hidden = (random.random(len(words)) < self.recipe.unknown_rate) & (words != EPSILON_ID)
        return example._replace(codes=example.codes._replace(words=np.where(hidden, UNKNOWN_ID, words)))

    def _dev_batches(self, data: LabelledData) -> list[list[Example]]:
        """Epochs are compared on the cnets, unless the model never trains on them."""
        source = Input.CNET if Input.CNET in self.recipe.sources else self.recipe.sources[-1]
        examples = [
            Example(
                Codes.of(cleaned(dialog, self.ontology, self.recipe.cleaning), self.vocabulary),
                *labels(dialog, self.ontology),
            )
            for dialog in data.stream("dev", source)
        ]
        return [
            examples[start : start + _DEV_BATCH_SIZE] for start in range(0, len(examples), _DEV_BATCH_SIZE)
        ]
