"""The batches of a training run."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from tracker.corpora.datasets import LabelledData
from tracker.corpora.inputs import Input
from tracker.errors import InputError
from tracker.model.batch import Codes
from tracker.model.vocabulary import EPSILON_ID, UNKNOWN_ID
from tracker.training.examples import Example, build_vocabulary, cleaned, labels
from tracker.training.recipe import Recipe
from tracker.training.swapping import Swapper

# A small data set gets smaller batches, so that an epoch still makes enough updates.
_LEAST_BATCHES = 16
_DEV_BATCH_SIZE = 256


class Feed:
    def __init__(self, data: LabelledData, recipe: Recipe) -> None:
        self.recipe, self.ontology = recipe, data.ontology
        splits = ("train", "dev") if recipe.with_dev else ("train",)
        turns = [
            cleaned(dialog, self.ontology, recipe.cleaning)
            for source in recipe.sources
            for split in splits
            for dialog in data.stream(split, source)
        ]
        if not turns:
            raise InputError("there are no dialogs to train on")
        self.vocabulary = build_vocabulary(turns, self.ontology)
        self._swapper = Swapper(self.ontology, self.vocabulary, recipe.swap_from)
        known = [
            (labels(dialog, self.ontology), self._swapper.swappable(dialog))
            for dialog in chain.from_iterable(data.stream(split, Input.CNET) for split in splits)
        ]
        self._examples = [
            (Example(Codes.of(each, self.vocabulary), *gold), swappable)
            for each, (gold, swappable) in zip(turns, known * len(recipe.sources), strict=True)
        ]
        self.batch_count = max(math.ceil(len(turns) / recipe.batch_size), min(_LEAST_BATCHES, len(turns)))
        self.dev = [] if recipe.with_dev else self._dev_batches(data)

    def epoch(self, index: int) -> Iterator[Sequence[Example]]:
        """Each epoch has its own seed, so that a resumed run sees the same batches."""
        random = np.random.default_rng((self.recipe.seed, index))
        lengths = np.array([len(example.codes.step_sizes) for example, _ in self._examples])
        # Dialogs of like length share a batch, since its longest one sets the number of steps.
        order = np.argsort(lengths * random.uniform(0.85, 1.15, len(lengths)))
        groups = np.array_split(order, self.batch_count)
        for group in random.permutation(self.batch_count):
            yield [self._varied(each, random) for each in groups[group]]

    def _varied(self, index: int, random: np.random.Generator) -> Example:
        example, swappable = self._examples[index]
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
