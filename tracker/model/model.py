"""A trained tracker: one network or several, with the vocabulary, ontology and cleaning that they share."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest

import numpy as np
import torch
from msgspec import Struct
from msgspec.structs import replace

from tracker.beliefs import BeliefsByTurn, Ontology
from tracker.dialog import Act, Dialog, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError, WrongArgument
from tracker.model.batch import Batch, Codes, in_groups
from tracker.model.changes import Changes
from tracker.model.interventions import Intervention, Pool
from tracker.model.network import Carry, Network
from tracker.model.plain import PlainPass
from tracker.model.tokens import CleanTurn, clean_turn, is_read
from tracker.model.tracing import Recording, trace_of
from tracker.model.vocabulary import Vocabulary
from tracker.progress import watched
from tracker.trace import Floats, Trace

# Enough to fill the matrix products, and few enough to keep memory flat over a corpus.
HYPOTHESES_A_BATCH = 20_000


class ModelInfo(Struct, frozen=True):
    """`saw_dev` marks a model trained on DSTC2's dev split, whose dev figures would mean nothing.

    `held_out` says how a tuned model did on the dialogs that its tuning left out.
    """

    description: str = ""
    saw_dev: bool = False
    held_out: str = ""


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    members: tuple[Network, ...]
    vocabulary: Vocabulary
    ontology: Ontology
    cleaning: Cleaning
    info: ModelInfo
    interventions: tuple[Intervention, ...] = ()

    def __repr__(self) -> str:
        return f"<Model {self.name!r}{''.join(f'; {each}' for each in self.interventions)}>"

    def intervene(self, *interventions: Intervention) -> "Model":
        """A model with the same weights that also makes these changes. This one stays as it is."""
        for each in interventions:
            if not isinstance(each, Intervention):
                raise WrongArgument.of(each, "a Hold, Pool or Patch", "Give several as separate arguments.")
        altered = dataclasses.replace(self, interventions=(*self.interventions, *interventions))
        reached = [each for plain in altered.passes for each, _, _ in plain.changes.reached]
        for each in interventions:
            if not isinstance(each, Pool) and each not in reached:
                raise InputError(f"{each}: {self.name} has no such quantity, units, direction or member")
        return altered

    @property
    def untouched(self) -> "Model":
        return dataclasses.replace(self, interventions=()) if self.interventions else self

    @cached_property
    def passes(self) -> tuple[PlainPass, ...]:
        """One for each member."""
        return tuple(
            PlainPass(network, self.vocabulary, Changes(network, index, self.interventions))
            for index, network in enumerate(self.members)
        )

    def inexact(self, member: int = 0) -> str:
        """The intervention, if any, under which a logit is not a sum of the hypotheses' contributions."""
        return self.passes[member].changes.inexact()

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
        used = self.cleaning_for(threshold, cleaning)
        each = self.probabilities(self.clean(dialog, used) for dialog in dialogs)
        return (BeliefsByTurn(map(self.ontology.beliefs, outputs.tolist())) for outputs in each)

    def trace(
        self,
        dialog: Dialog,
        threshold: float | None = None,
        *,
        cleaning: Cleaning | None = None,
        member: int = 0,
    ) -> Trace:
        """The beliefs, with every gate and state of the pass that made them."""
        cleaning = self.cleaning_for(threshold, cleaning)
        self.member(member)
        return trace_of(dialog, cleaning, Recording(self.passes, member, self.clean(dialog, cleaning)))

    def probabilities(self, cleaned: Iterable[Sequence[CleanTurn]]) -> Iterator[Floats]:
        """For each dialog, [turn, output] in the ontology's order."""
        if self.interventions:
            yield from map(self.step_by_step, cleaned)
            return
        codes = (Codes.of(turns, self.vocabulary) for turns in cleaned)
        for batch in map(Batch, in_groups(codes, lambda each: len(each.words), HYPOTHESES_A_BATCH)):
            yield from np.split(self.side_by_side(batch), batch.first_turns[1:])

    @torch.inference_mode()
    def side_by_side(
        self, batch: Batch, carries: Sequence[Carry] = (), turns: list[int] | slice = np.s_[:]
    ) -> Floats:
        """[turn, output], for those `turns`, with no intervention. `carries` are where each member starts."""
        if not len(batch.words):
            return np.empty((0, self.members[0].classify.out_features), np.float32)
        each = [
            network.probabilities(network(batch, carry).logits[turns])
            for network, carry in zip_longest(self.members, carries)
        ]
        return torch.stack(each).mean(0).numpy(force=True)

    @torch.inference_mode()
    def step_by_step(
        self, turns: Sequence[CleanTurn], first: int = 0, carries: Sequence[Carry] = ()
    ) -> Floats:
        """[turn, output], by the plain pass. To start at the turn `first`, give each member's carry."""
        outputs = torch.zeros(len(self.members), len(turns), self.members[0].classify.out_features)
        for index, plain in enumerate(self.passes):
            for row, done in enumerate(plain.dialog(turns, first, carries[index] if carries else None)):
                outputs[index, row] = plain.network.probabilities(done.logits)[0]
        return outputs.mean(0).numpy()

    def clean(self, dialog: Dialog, cleaning: Cleaning) -> list[CleanTurn]:
        require_dialog(dialog)
        turns = watched(dialog.turns, "Cleaning")
        return [clean_turn(turn, self.ontology.goals, cleaning, self.vocabulary) for turn in turns]

    def cleaning_for(self, threshold: float | None, cleaning: Cleaning | None = None) -> Cleaning:
        """Whatever is asked, a model reads the system as in training, and best paths if it learnt those."""
        chosen = cleaning or self.cleaning
        return replace(
            chosen,
            threshold=chosen.threshold if threshold is None else threshold,
            best_path_only=chosen.best_path_only or self.cleaning.best_path_only,
            system_words=self.cleaning.system_words,
            unread_acts=self.cleaning.unread_acts,
        )

    def unread_acts(self, turn: Turn) -> tuple[Act, ...]:
        """The turn's system acts that this model leaves out of its input."""
        return tuple(act for act in turn.acts if not is_read(act, self.ontology.goals, self.cleaning))

    def member(self, index: int) -> Network:
        if not 0 <= index < len(self.members):
            raise InputError(f"there is no member {index + 1}: {self.name} has {len(self.members)}")
        return self.members[index]
