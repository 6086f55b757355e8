"""1-best against cnet, with a score to drag."""

from functools import partial

from demo.pages.present.cast import one_best_model
from demo.pages.present.controls import score_slider, undo_button, word_button
from demo.pages.present.figures.contest import Curves, contest_drawing
from demo.pages.present.focus import Focus, focus_of
from demo.pages.present.phrases import believes, brief
from demo.pages.present.scene import Scene, Slide
from demo.workspace.talk import Talk
from tracker.beliefs import NONE
from tracker.explanation import score_curve
from tracker.model import Model

_POINTS = 41
# A curve reruns the turn at each point, which for a longer turn would make the slider lag.
_MOST_STEPS = 150


def slide(talk: Talk) -> Slide:
    focus, rival = focus_of(talk), one_best_model(talk.session)
    slot, beliefs = focus.slot, focus.traced.beliefs
    one_best = talk.trace(rival).turns[focus.turn].beliefs
    labels = focus.source.goals
    gold = None if labels is None else talk.session.model.ontology.gold(labels).get(slot, NONE)
    values = (one_best.top(slot), beliefs.top(slot))
    if values[0] == values[1]:
        title = "Here both trackers agree" if gold in (None, values[0]) else "Here both trackers are wrong"
    elif gold in values:
        right, wrong = ("cnet", "1-best") if gold == values[1] else ("1-best", "cnet")
        title = f"Here the {right} tracker is right, and the {wrong} tracker wrong"
    else:
        title = "Here the two trackers disagree"
    lead = "The 1-best tracker notices a score only when the top word changes."
    finding = f"It {believes(one_best, slot)}, and the cnet tracker {believes(beliefs, slot)}."
    controls = score_slider(focus) + word_button(focus) + undo_button(talk.is_edited)
    figure = partial(contest_drawing, focus, one_best, slot, _curves(talk, focus, rival))
    note = f"{brief(rival.name, 36)} and {brief(focus.model.name, 36)}, turn {focus.turn + 1}"
    return Slide(title, lead, finding, figure, note, controls)


def _curves(talk: Talk, focus: Focus, rival: Model) -> Curves | None:
    """For the value that gains most as the word's score rises."""
    if focus.arc is None or len(focus.traced.steps) > _MOST_STEPS:
        return None
    place = (focus.trace.dialog, focus.slot, focus.turn, focus.arc.id, focus.turn)
    one_best, cnet = (
        score_curve(model, *place, points=_POINTS, cleaning=talk.cleaning(model))
        for model in (rival, focus.model)
    )
    value = max(cnet.beliefs, key=lambda each: cnet.beliefs[each][-1] - cnet.beliefs[each][0])
    return Curves(value, cnet.scores, one_best.beliefs[value], cnet.beliefs[value])


SCENE = Scene("1-best against cnet", (slide,))
