"""The architecture, from embedding to softmax, with its real sizes."""

from functools import partial

from demo.screens.present.figures.architecture import Layer, architecture_drawing
from demo.screens.present.focus import Focus, focus_of, rivals
from demo.screens.present.phrases import brief
from demo.screens.present.scene import Slide
from demo.workspace.talk import Talk
from tracker.trace import Quantity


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
    config, traced, position = focus.network.config, focus.traced.layers, focus.position
    states = focus.step.passes[0].activations[Quantity.STATE][shown]
    each_way = " each way" * config.bidirectional
    return [
        Layer("Embedding", f"{config.embedding}", "e_i", list(traced.embeddings[position][shown])),
        Layer("Dense", f"{config.dense}, ReLU", "x_i", list(traced.x[position][shown])),
        Layer(config.label, f"{config.state}{each_way}", "h_i", list(states)),
        Layer("Turn", f"2 × {len(traced.s)}", "s, u", [traced.s, traced.u]),
        Layer("Combine", f"{config.combination}", "c", [traced.combined]),
    ]
