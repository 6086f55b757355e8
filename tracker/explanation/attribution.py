"""What each hypothesis has to do with one belief: its exact contribution, and the effect of removing it."""

from collections.abc import Container
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import torch
from msgspec import Struct
from msgspec.structs import astuple, replace

from tracker.dialog import EPSILON, Cnet, Dialog
from tracker.dialog.cleaning import CleanHypothesis, Cleaning, CleanStep
from tracker.dialog.edits import remove_word
from tracker.display import Drawn, table
from tracker.errors import InputError
from tracker.explanation.contributions import bias, contributions
from tracker.explanation.reruns import Reruns, Variant
from tracker.explanation.targets import Slot, require_model, turn_index
from tracker.model.model import Model
from tracker.model.tracing import RecordedTrace
from tracker.phrasing import counted
from tracker.trace import Part, Trace

if TYPE_CHECKING:
    import pandas as pd


class Attribution(Struct, frozen=True):
    """The hypothesis `trace.turns[turn].steps[position].hypotheses[index]`.

    `step` indexes the source cnet, and is None for a system token and an empty turn's ε. `removal_effect`
    is the belief without the hypothesis minus the belief with it, or None where it was not computed.
    """

    turn: int
    position: int
    index: int
    part: Part
    step: int | None
    word: str
    score: float
    arcs: tuple[int, ...]
    contribution: float
    removal_effect: float | None = None


class Explanation(Struct, Drawn, frozen=True):
    """`bias` and the contributions sum to `logit`: the centred logit, or the margin over `against`.

    For an ensemble those are the chosen member's, while `belief` and the removal effects are the whole
    model's.
    """

    slot: str
    value: str
    against: str | None
    turn: int
    belief: float
    logit: float
    bias: float
    hypotheses: tuple[Attribution, ...]

    def __repr__(self) -> str:
        size = counted(len(self.hypotheses), "hypothesis", "hypotheses")
        return f"<Explanation of {self.slot}={self.value} {self.belief:.2f}: {size}>"

    def to_dataframe(self) -> "pd.DataFrame":
        """A row for each of `hypotheses`, in their order."""
        frame = table(Attribution.__struct_fields__, map(astuple, self.hypotheses))
        return frame.astype({"part": str, "step": "Int64", "removal_effect": float})


def explain(
    model: Model,
    dialog: Dialog,
    slot: str,
    value: str | None = None,
    turn: int = -1,
    *,
    margin: bool = False,
    removals: bool | Container[int] = True,
    most_removals: int | None = None,
    member: int = 0,
    threshold: float | None = None,
    cleaning: Cleaning | None = None,
) -> Explanation:
    """Explain a value, by default the top one, after a turn, by default the last.

    With `margin`, explain its lead over its strongest rival. `removals` can name the turns whose hypotheses
    get a removal effect. Only the `most_removals` largest contributions get one: by default all of them,
    unless the dialog is huge.
    """
    require_model(model)
    last = turn_index(dialog, turn)
    so_far = replace(dialog, turns=dialog.turns[: last + 1])
    trace = model.trace(so_far, threshold, cleaning=cleaning, member=member)
    return explain_trace(
        model, trace, slot, value, margin=margin, removals=removals, most_removals=most_removals
    )


def explain_trace(
    model: Model,
    trace: Trace,
    slot: str,
    value: str | None = None,
    turn: int = -1,
    *,
    margin: bool = False,
    removals: bool | Container[int] = True,
    most_removals: int | None = None,
) -> Explanation:
    """`explain`, from a trace that the model has already made."""
    target, last = Slot.named(slot, model.ontology), turn_index(trace.dialog, turn)
    assert isinstance(trace, RecordedTrace)
    if reason := model.inexact(trace.member):
        raise InputError(inexact_note(reason))
    recording = trace.recording
    with torch.inference_mode():
        outputs = recording.outputs(last).mean(0)
        beliefs = target.beliefs(outputs.numpy())
        chosen = int(beliefs.argmax()) if value is None else target.index(value)
        rival = next(int(each) for each in np.argsort(-beliefs) if each != chosen) if margin else None
        mixture = target.mixture(chosen, rival)
        terms = iter(list(contributions(recording, last, target.columns, mixture)))
        logit = float(recording.turns[last].logits[0, target.columns].numpy() @ mixture)
        constant = bias(recording.shown.network, target.columns, mixture)

    hypotheses = [
        Attribution(number, position, index, part, step.source, each.word, each.score, each.arcs, next(terms))
        for number, cleaned in enumerate(recording.cleaned[: last + 1])
        for position, step in enumerate(cleaned.steps)
        for part in [Part.SYSTEM if position < len(cleaned.system) else Part.USER]
        for index, each in enumerate(step.hypotheses)
    ]
    if removals is not False:
        reruns = Reruns(model, trace.dialog, trace.cleaning, recording.cleaned[: last + 1], recording.runs)
        wanted = [at for at, each in enumerate(hypotheses) if removals is True or each.turn in removals]
        wanted.sort(key=lambda at: -abs(hypotheses[at].contribution))
        wanted = wanted[:most_removals]
        wanted = sorted(wanted[: reruns.affordable([hypotheses[at].turn for at in wanted])])
        if wanted:
            variants = (_removed(reruns, hypotheses[at]) for at in wanted)
            without = target.beliefs(reruns.outputs(variants, "Removing each hypothesis"))
            for at, effect in zip(wanted, (without[:, chosen] - beliefs[chosen]).tolist(), strict=True):
                hypotheses[at] = replace(hypotheses[at], removal_effect=effect)
    against = None if rival is None else target.values[rival]
    belief = float(beliefs[chosen])
    return Explanation(
        target.name, target.values[chosen], against, last, belief, logit, constant, tuple(hypotheses)
    )


def inexact_note(reason: str) -> str:
    return (
        f"with {reason}, a belief is not a sum of contributions, so none are given; "
        "score curves and flips still hold"
    )


def _without(cnet: Cnet, step: CleanStep, hypothesis: CleanHypothesis) -> Cnet:
    """A cnet of one source step, with the hypothesis's arcs deleted and the rest renormalised."""
    if hypothesis.arcs:
        cnet = remove_word(cnet, hypothesis.arcs[0], hypothesis.arcs)
    if hypothesis.word != EPSILON or not step.filled:
        return cnet
    # This ε also holds the step's missing mass, which goes with it.
    (source,) = cnet.steps
    total = sum(each.score for each in source.hypotheses)
    scaled = tuple(replace(each, score=each.score / total) for each in source.hypotheses)
    return Cnet((replace(source, hypotheses=scaled),))


def _removed(reruns: Reruns, which: Attribution) -> Variant:
    if which.part is Part.SYSTEM:
        return reruns.without_token(which.turn, which.position)
    if which.step is None:  # An empty turn is read as ε whatever is removed.
        return reruns.unchanged()
    step = reruns.turns[which.turn].steps[which.position]
    return reruns.with_step(
        which.turn, which.step, partial(_without, step=step, hypothesis=step.hypotheses[which.index])
    )
