"""Average against weighted pooling, on the same step."""

from functools import partial

from demo.screens.present.cast import pooling_model
from demo.screens.present.controls import score_slider, undo_button, word_button
from demo.screens.present.figures.pooling import pooling_drawing
from demo.screens.present.focus import focus_of
from demo.screens.present.phrases import brief, quote, verdict
from demo.screens.present.scene import Slide
from demo.workspace.talk import Talk
from tracker.model.config import Pooling


def slide(talk: Talk) -> Slide:
    average, weighted = (
        focus_of(talk, pooling_model(talk.session, pooling))
        for pooling in (Pooling.AVERAGE, Pooling.WEIGHTED)
    )
    word, slot = weighted.hypothesis.word, weighted.slot
    if len(weighted.step.hypotheses) == 1:
        lead = f"This step has only {quote(word)}, so both give it the whole weight."
    else:
        lead = (
            f"An average gives {quote(word)} a weight of {average.hypothesis.weight:.2f}, like every rival; "
            f"weighted pooling gives it {weighted.hypothesis.weight:.2f}."
        )
    finding = (
        f"The average ends the turn with {verdict(average.traced.beliefs, slot)}, "
        f"and weighted pooling with {verdict(weighted.traced.beliefs, slot)}."
    )
    sides = (("Average", "h_t = Σ_i h_i / k", average), ("Weighted", "h_t = Σ_i w_i h_i", weighted))
    controls = score_slider(weighted) + word_button(weighted) + undo_button(talk.is_edited)
    note = weighted.caveat + "; ".join(brief(each.model.name, 50) for each in (weighted, average))
    figure = partial(pooling_drawing, sides, word, slot)
    return Slide(
        "An average ignores the scores; weighted pooling uses them", lead, finding, figure, note, controls
    )
