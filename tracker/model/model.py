"""A trained tracker: one network or several, with the vocabulary, ontology and cleaning that they share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from msgspec import Struct
from msgspec.structs import replace

from tracker.beliefs import BeliefsByTurn, Ontology
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError, WrongArgument
from tracker.model.batch import Batch, Codes
from tracker.model.network import Network, Run
from tracker.model.tokens import CleanTurn, clean_turn
from tracker.model.tracing import RecordedTrace, turn_traces
from tracker.model.vocabulary import Vocabulary
from tracker.progress import watched
from tracker.trace import Floats, Trace

# Enough to fill the matrix products, and few enough to keep memory flat over a corpus.
HYPOTHESES_A_BATCH = 20_000


class ModelInfo(Struct, frozen=True):
    """`saw_dev` marks a model trained on DSTC2's dev split, whose dev figures would mean nothing."""

    description: str = ""
    saw_dev: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    members: tuple[Network, ...]
    vocabulary: Vocabulary
    ontology: Ontology
    cleaning: Cleaning
    info: ModelInfo

    def __repr__(self) -> str:
        return f"<Model {self.name!r}>"

    def knows(self, word: str) -> bool:
        """Whether a normalised word has its own embedding."""
        return word in self.vocabulary

    def track(
        self, dialog: Dialog, threshold: float | None = None, *, cleaning: Cleaning | None = None
    ) -> BeliefsByTurn:
        """The beliefs after each turn. `threshold` replaces the pruning threshold of training."""
        return next(self.track_many([dialog], threshold, cleaning=cleaning))

    def track_many(
        self, dialogs: Iterable[Dialog], threshold: float | None = None, *, cleaning: Cleaning | None = None
    ) -> Iterator[BeliefsByTurn]:
        """`track` for each dialog, run in batches."""
        if isinstance(dialogs, str) or not isinstance(dialogs, Iterable):
            raise WrongArgument.of(dialogs, "several dialogs", "model.track takes one.")
        each = self.probabilities(dialogs, self.cleaning_for(threshold, cleaning))
        return (BeliefsByTurn(map(self.ontology.beliefs, outputs.tolist())) for outputs in each)

    def trace(
        self,
        dialog: Dialog,
        threshold: float | None = None,
        *,
        cleaning: Cleaning | None = None,
        member: int = 0,
    ) -> Trace:
        """The beliefs, with every gate and state of the pass that made them. Gates are made when read."""
        cleaning = self.cleaning_for(threshold, cleaning)
        shown = self.member(member)
        turns = self.clean(dialog, cleaning)
        if not turns:
            return Trace(dialog, cleaning, member, ())
        batch = Batch([Codes.of(turns, self.vocabulary)])
        with torch.inference_mode():
            runs: list[Run] = [network(batch) for network in watched(self.members, "Tracking")]
            outputs = torch.stack([shown.probabilities(run.logits) for run in runs])
        traces = turn_traces(dialog, turns, cleaning, self.vocabulary, self.members, runs, outputs, member)
        return RecordedTrace(dialog, cleaning, member, traces, turns, runs)

    def probabilities(self, dialogs: Iterable[Dialog], cleaning: Cleaning) -> Iterator[Floats]:
        """For each dialog, [turn, output] in the ontology's order."""
        return self.probabilities_of(self.clean(dialog, cleaning) for dialog in dialogs)

    def probabilities_of(self, cleaned: Iterable[Sequence[CleanTurn]]) -> Iterator[Floats]:
        for group in in_batches(Codes.of(turns, self.vocabulary) for turns in cleaned):
            batch = Batch(group)
            if len(batch.words):
                with torch.inference_mode():
                    each = [network.probabilities(network(batch).logits) for network in self.members]
                    outputs = torch.stack(each).mean(0).numpy(force=True)
            else:
                outputs = np.empty((0, self.members[0].classify.out_features), np.float32)
            yield from np.split(outputs, batch.first_turns[1:])

    def clean(self, dialog: Dialog, cleaning: Cleaning) -> list[CleanTurn]:
        require_dialog(dialog)
        turns = watched(dialog.turns, "Cleaning")
        return [clean_turn(turn, self.ontology.goals, cleaning, self.vocabulary) for turn in turns]

    def cleaning_for(self, threshold: float | None, cleaning: Cleaning | None = None) -> Cleaning:
        """A model trained on best paths, or on the system's words, reads those whatever else is asked."""
        chosen = cleaning or self.cleaning
        return replace(
            chosen,
            threshold=chosen.threshold if threshold is None else threshold,
            best_path_only=chosen.best_path_only or self.cleaning.best_path_only,
            system_words=self.cleaning.system_words,
        )

    def member(self, index: int) -> Network:
        if not 0 <= index < len(self.members):
            raise InputError(f"there is no member {index + 1}: {self.name} has {len(self.members)}")
        return self.members[index]


def in_batches(codes: Iterable[Codes]) -> Iterator[Sequence[Codes]]:
    group, size = [], 0
    for each in codes:
        group.append(each)
        size += len(each.words)
        if size >= HYPOTHESES_A_BATCH:
            yield group
            group, size = [], 0
    if group:
        yield group
