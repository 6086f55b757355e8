"""Many variants of one dialog, in one batched run. The turns before a variant's change are computed once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from msgspec.structs import replace

from tracker.dialog import Cnet, Dialog
from tracker.dialog.cleaning import EMPTY_TURN, Cleaning, clean, clean_steps
from tracker.model.batch import Batch, Codes, Ints, blocks
from tracker.model.model import HYPOTHESES_A_BATCH, Model
from tracker.model.network import Carry
from tracker.model.plain import TurnPass
from tracker.model.tokens import CleanTurn
from tracker.progress import watched
from tracker.trace import Floats

# What the reruns of one question may cost, in hypotheses read: a few seconds. With a single model, it gives
# every hypothesis of the longest DSTC2 call its removal effect.
BUDGET = 2_000_000
# A step costs as much as this many hypotheses. A batch shares most of that, unless its variants are too long.
_SHARED_STEP_COST, _OWN_STEP_COST = 12, 1
_FEWEST_IN_A_BATCH, _LARGEST_BATCH = 32, 100_000


class Variant(NamedTuple):
    turn: int
    changed: CleanTurn


class Reruns:
    """Gives the model's outputs at the last of `turns`, for variants of that turn and earlier ones."""

    def __init__(
        self,
        model: Model,
        dialog: Dialog,
        cleaning: Cleaning,
        turns: Sequence[CleanTurn],
        runs: Sequence[Sequence[TurnPass]] = (),
    ) -> None:
        """`turns` are the dialog's first, cleaned. `runs` are each member's pass over them, if at hand."""
        self.model, self.dialog, self.cleaning, self.turns, self._runs = model, dialog, cleaning, turns, runs
        self.codes = [Codes.of([turn], model.vocabulary) for turn in turns]

    @classmethod
    def up_to(cls, last: int, model: Model, dialog: Dialog, cleaning: Cleaning) -> Self:
        turns = model.clean(replace(dialog, turns=dialog.turns[: last + 1]), cleaning)
        return cls(model, dialog, cleaning, turns)

    def with_cnets(self, cnets: Mapping[int, Cnet]) -> "Reruns":
        """For the dialog with these turns' cnets replaced. Only they are cleaned again."""
        sources, turns = list(self.dialog.turns), list(self.turns)
        for index, cnet in cnets.items():
            sources[index] = replace(sources[index], cnet=cnet)
            turns[index] = CleanTurn(turns[index].system, clean(cnet, self.cleaning, self.model.vocabulary))
        return Reruns(self.model, replace(self.dialog, turns=tuple(sources)), self.cleaning, turns)

    def affordable(self, turns: Sequence[int], share: float = 1.0) -> int:
        """How many variants of these turns, in this order, fit a share of the budget. At least 1."""
        sizes = np.array([(len(each.words), len(each.step_sizes)) for each in self.codes])
        hypotheses, steps = sizes[::-1].cumsum(0)[::-1].T  # [turn]: from it to the last
        side_by_side = np.ceil(_batch_size(hypotheses) / hypotheses)
        if self.model.interventions:  # The plain pass takes one variant at a time, and its steps cost more.
            side_by_side = np.full(len(steps), 0.25)
        costs = hypotheses + steps * (_OWN_STEP_COST + _SHARED_STEP_COST / side_by_side)
        passes = sum(1 + member.config.bidirectional for member in self.model.members)
        return max(1, int(np.searchsorted(passes * costs[list(turns)].cumsum(), share * BUDGET, "right")))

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
    def outputs(self, variants: Iterable[Variant], description: str = "Running variants") -> Floats:
        """[variant, output]"""
        listed = list(variants)
        carries = self._carries(max(variant.turn for variant in listed))
        if self.model.interventions:
            ends = (
                self.model.step_by_step(
                    [changed, *self.turns[turn + 1 :]], turn, [each[turn] for each in carries]
                )
                for turn, changed in watched(listed, description)
            )
            return np.stack([each[-1] for each in ends])
        sizes = np.cumsum([len(each.words) for each in self.codes][::-1])[::-1][[turn for turn, _ in listed]]
        outputs: list[Floats] = []
        for block in watched(blocks(sizes, int(_batch_size(sizes).max())), description):
            batch = Batch(list(map(self._tail, listed[block])))
            starts = [Carry.joined([own[turn] for turn, _ in listed[block]]) for own in carries]
            last = (batch.first_turns + batch.turn_counts - 1).tolist()
            outputs.append(self.model.side_by_side(batch, starts, last))
        return np.concatenate(outputs)

    def _tail(self, variant: Variant) -> Codes:
        return Codes.join(
            [Codes.of([variant.changed], self.model.vocabulary), *self.codes[variant.turn + 1 :]]
        )

    def _carries(self, turn: int) -> list[list[Carry]]:
        """[member, turn]: what each turn starts from, at least as far as this one."""
        if not self._runs or turn > len(self._runs[0]):
            self._runs = [
                list(each.dialog(self.turns[:turn])) for each in watched(self.model.passes, "Tracking")
            ]
        members = zip(self.model.members, self._runs, strict=True)
        return [[network.at_rest(), *(done.after for done in run)] for network, run in members]


def _batch_size(hypotheses: Ints) -> Ints:
    """In hypotheses, for variants that each have so many."""
    return np.clip(_FEWEST_IN_A_BATCH * hypotheses, HYPOTHESES_A_BATCH, _LARGEST_BATCH)
