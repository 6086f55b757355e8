"""The architecture, from embedding to softmax, with its real sizes."""

from functools import partial

import numpy as np
import torch

from demo.pages.present.figures.architecture import Layer, architecture_drawing
from demo.pages.present.focus import Focus, focus_of, rivals
from demo.pages.present.phrases import brief
from demo.pages.present.scene import Scene, Slide
from demo.pages.present.talk import Talk
from tracker.trace import Floats, Part, Quantity


def slide(talk: Talk) -> Slide:
    focus = focus_of(talk)
    network, model = focus.network, focus.model
    shown = rivals(focus.step, focus.hypothesis.word, 3)
    words = [focus.step.hypotheses[index].word for index in shown]
    beliefs = focus.traced.member_beliefs[focus.trace.member]
    parameters = sum(weights.numel() for weights in network.parameters())
    lead = (
        "One encoder reads the whole dialog. "
        "Its states after the system’s acts, s, and the user’s cnet, u, give the beliefs."
    )
    finding = f"This {network.config.label} has {parameters:,} parameters in all."
    note = f"{brief(model.name, 30)}: real vectors, each scaled to its largest entry"
    if len(model.members) > 1:
        note = f"Member {focus.trace.member + 1} of {note}"
    if network.config.value_match:
        note += "; value matching not drawn"
    figure = partial(architecture_drawing, words, len(model.vocabulary), layers(focus, shown), beliefs)
    return Slide("From words to beliefs", lead, finding, figure, note)


def layers(focus: Focus, shown: list[int]) -> list[Layer]:
    """A trace holds the cell's work. The layers before and after it are applied again here."""
    network, config = focus.network, focus.network.config
    ids = focus.model.vocabulary.ids(focus.step.hypotheses[index].word for index in shown)
    parts = _part_states(focus)
    with torch.inference_mode():
        embedded = network.embedding(torch.tensor(ids))
        dense = network.dense(embedded).relu()
        combined = network.combine(torch.from_numpy(np.concatenate(parts)))
    states = focus.step.passes[0].activations[Quantity.STATE][shown]
    each_way = " each way" * config.bidirectional
    return [
        Layer("Embedding", f"{config.embedding}", "e_i", list(embedded.numpy())),
        Layer("Dense", f"{config.dense}, ReLU", "x_i", list(dense.numpy())),
        Layer(config.label, f"{config.state}{each_way}", "h_i", list(states)),
        Layer("Turn", f"2 × {len(parts[0])}", "s, u", parts),
        Layer("Combine", f"{config.combination}", "c", [combined.numpy()]),
    ]


def _part_states(focus: Focus) -> list[Floats]:
    """s and u: the forward state at a part's end, joined with the backward state at its start."""
    steps = focus.traced.steps
    first_user = next(step for step in steps if step.part is Part.USER)
    ends = (first_user.passes[0].previous_state, steps[-1].passes[0].pooled_state)
    return [
        np.concatenate([end, *(backward.pooled_state for backward in start.passes[1:])])
        for end, start in zip(ends, (steps[0], first_user), strict=True)
    ]


SCENE = Scene("The architecture", (slide,))
