"""Many variants of one dialog, in one batched run. The turns before a variant's change are computed once."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch

from tracker.dialog import Cnet, Dialog
from tracker.dialog.cleaning import EMPTY_TURN, Cleaning, clean_steps
from tracker.model.batch import Batch, Codes
from tracker.model.model import Model, in_batches
from tracker.model.tokens import CleanTurn, clean_turn
from tracker.trace import Floats

# How many hypotheses the reruns of one question may read in all. The longest DSTC2 call needs about half.
BUDGET = 4_000_000


class Variant(NamedTuple):
    turn: int
    changed: CleanTurn


class Reruns:
    """Gives the model's outputs at the turn `last`, for variants of that turn and earlier ones."""

    def __init__(
        self, model: Model, dialog: Dialog, last: int, cleaning: Cleaning, cleaned: Sequence[CleanTurn] = ()
    ) -> None:
        self.model, self.dialog, self.cleaning = model, dialog, cleaning
        self.turns = cleaned[: last + 1] or [
            clean_turn(turn, model.ontology.goals, cleaning, model.vocabulary)
            for turn in dialog.turns[: last + 1]
        ]
        self.codes = [Codes.of([turn], model.vocabulary) for turn in self.turns]

    @property
    def affordable(self) -> int:
        """How many variants fit the budget."""
        return max(1, BUDGET // (len(self.model.members) * sum(len(each.words) for each in self.codes)))

    def unchanged(self) -> Variant:
        return Variant(len(self.turns) - 1, self.turns[-1])

    def with_step(self, turn: int, step: int, edit: Callable[[Cnet], Cnet]) -> Variant:
        """`edit` is given a cnet of that one source step, and what it returns is cleaned afresh."""
        edited = edit(Cnet((self.dialog.turns[turn].cnet.steps[step],))).steps
        new = [
            each
            for source in edited
            for each in clean_steps(source, step, self.cleaning, self.model.vocabulary)
        ]
        system, user = self.turns[turn]
        before = [each for each in user if each.source is not None and each.source < step]
        after = [each for each in user if each.source is not None and each.source > step]
        return Variant(turn, CleanTurn(system, (*before, *new, *after) or EMPTY_TURN))

    def without_token(self, turn: int, position: int) -> Variant:
        system, user = self.turns[turn]
        return Variant(turn, CleanTurn(system[:position] + system[position + 1 :], user))

    @torch.inference_mode()
    def outputs(self, variants: Iterable[Variant]) -> Floats:
        """[variant, output]"""
        listed = list(variants)
        starts = np.array([variant.turn for variant in listed])
        head = Batch([Codes.join(self.codes[: starts.max() + 1])])
        heads = [network(head) for network in self.model.members] if starts.any() else None
        tails = (
            Codes.join([Codes.of([changed], self.model.vocabulary), *self.codes[turn + 1 :]])
            for turn, changed in listed
        )
        outputs: list[Floats] = []
        for group in in_batches(tails):
            batch = Batch(group)
            turns, starts = starts[: len(group)], starts[len(group) :]
            last = (batch.first_turns + batch.turn_counts - 1).tolist()
            each = [
                network.probabilities(
                    network(batch, heads[index].carry_into(turns) if heads else None).logits[last]
                )
                for index, network in enumerate(self.model.members)
            ]
            outputs.append(torch.stack(each).mean(0).numpy())
        return np.concatenate(outputs)
