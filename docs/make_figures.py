"""Draws the pictures of "How it works" from the talk's figures and the paper's model.

python -m docs.make_figures
"""

from pathlib import Path

import tracker
from demo.screens.present.figures.circuit import CellValues, circuit_drawing
from demo.screens.present.figures.fan import fan_drawing
from tracker.figures.documents import drawing_file
from tracker.figures.pictures import graph_picture
from tracker.figures.theme import LIGHT

MEDIA = Path(__file__).with_name("media")
MODEL, SLOT = "cnet-gru", "food"
UTTERANCE = "(cheap .9 | keep .1) (chinese .6 | change .3 | <eps> .1) food in the (south .8 | north .2)"
STEP, WORD = 1, 0


def pictures() -> dict[str, str]:
    trace = tracker.load_model(MODEL).trace(tracker.parse(UTTERANCE))
    step = next(each for each in trace.turns[0].steps if each.source == STEP)
    forward = step.passes[0]
    # One of the slot's units whose gate is part open, so that both terms of the state's sum show.
    own = next(group.units for group in forward.lens.groups if group.label == SLOT)
    unit = min(own, key=lambda each: abs(forward.activations[tracker.Quantity.UPDATE][WORD, each] - 0.2))
    cell = CellValues(step.hypotheses[WORD].word, forward, WORD, SLOT, unit)
    drawings = {
        "cnet": graph_picture(trace, 0, LIGHT, system=False),
        "cell": circuit_drawing(cell, LIGHT),
        "pooling": fan_drawing(step, range(len(step.hypotheses)), SLOT, LIGHT),
    }
    return {name: drawing_file(drawing, LIGHT, name) for name, drawing in drawings.items()}


if __name__ == "__main__":
    for name, svg in pictures().items():
        (MEDIA / f"{name}.svg").write_text(svg, "utf-8")
