"""Cleaning a cnet: interjections and pruning."""

from functools import partial

from demo.kit.controls import key_button, stepper
from demo.screens.present.figures.cleaning import cleaning_drawing
from demo.screens.present.figures.parts import NARROW
from demo.screens.present.focus import focus_of
from demo.screens.present.phrases import believes, brief
from demo.screens.present.scene import Slide
from demo.workspace.talk import Talk
from tracker.dialog.cleaning import THRESHOLDS, Reason
from tracker.figures.svg import command
from tracker.phrasing import counted


def slide(talk: Talk) -> Slide:
    focus, cleaning = focus_of(talk), talk.stage.cleaning
    trace = talk.trace(focus.model, cleaning=cleaning)
    traced, slot = trace.turns[focus.turn], focus.slot
    pruned = sum(each.reason is Reason.PRUNED for each in traced.dropped)
    rule = "Hesitations such as “uh” become ε, no word; faint" if cleaning.remove_interjections else "Faint"
    lead = f"{rule} hypotheses are pruned, and each step is scaled back to 1."
    finding = (
        f"At {cleaning.threshold:g}, pruning drops {counted(pruned, 'hypothesis', 'hypotheses')}, "
        f"and the tracker {believes(traced.beliefs, slot)}."
    )
    stop = THRESHOLDS.index(cleaning.threshold)
    controls = stepper(
        "Prune below",
        f"{cleaning.threshold:g}",
        command(do="stage_threshold"),
        stop,
        (0, len(THRESHOLDS) - 1),
        1,
    )
    switch = "Keep hesitations" if cleaning.remove_interjections else "Drop hesitations"
    controls += key_button(switch, "H", command(do="stage_interjections"))
    figure = partial(cleaning_drawing, trace, focus)
    note = f"{brief(focus.model.name, 50)}, turn {focus.turn + 1}"
    return Slide(
        "First, clean the cnet",
        lead,
        finding,
        figure,
        note,
        controls,
        narrow_figure=partial(figure, width=NARROW),
    )
