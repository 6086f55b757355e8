"""1-best against cnet, with a score to drag."""

from functools import partial

from demo.screens.present.cast import one_best_model
from demo.screens.present.controls import score_slider, undo_button, word_button
from demo.screens.present.figures.contest import Curves, contest_drawing
from demo.screens.present.focus import Focus, focus_of
from demo.screens.present.phrases import believes, brief
from demo.screens.present.scene import Slide
from demo.screens.present.verdicts import held, is_right
from demo.workspace.talk import Talk
from tracker.beliefs import Beliefs
from tracker.explanation import score_curve
from tracker.explanation.targets import YES, request_slot
from tracker.model import Model

_POINTS = 41
# A curve reruns the turn at each point, which for a longer turn would make the slider lag.
_MOST_STEPS = 150
_AGREE = "both trackers agree"


def slide(talk: Talk) -> Slide:
    focus, rival = focus_of(talk), one_best_model(talk.session)
    slot, beliefs = focus.slot, focus.traced.beliefs
    one_best = talk.trace(rival).turns[focus.turn].beliefs
    outcomes = {each: _outcome(focus, one_best, each) for each in focus.step.passes[0].lens.slots}
    # "Here" speaks for the whole state, so no other slot may tell another story.
    is_whole = all(each == outcomes[slot] or (each == _AGREE) for each in outcomes.values())
    title = f"{'Here' if is_whole else f'On {brief(slot, 12)},'} {outcomes[slot]}"
    lead = "The 1-best tracker notices a score only when the top word changes."
    finding = f"It {believes(one_best, slot)}, and the cnet tracker {believes(beliefs, slot)}."
    controls = score_slider(focus) + word_button(focus) + undo_button(talk.is_edited)
    figure = partial(contest_drawing, focus, one_best, slot, _curves(talk, focus, rival, one_best))
    note = f"{focus.caveat}{brief(rival.name, 36)} and {brief(focus.model.name, 36)}, turn {focus.turn + 1}"
    return Slide(title, lead, finding, figure, note, controls)


def _outcome(focus: Focus, one_best: Beliefs, slot: str) -> str:
    both = (one_best, focus.traced.beliefs)
    right = [is_right(each, slot, focus.source, focus.model.ontology) for each in both]
    if right == [False, False]:
        return "both trackers are wrong"
    if held(both[0], slot) == held(both[1], slot):
        return _AGREE
    if True not in right:
        return "the two trackers disagree"
    winner, loser = ("cnet", "1-best") if right[1] else ("1-best", "cnet")
    return f"the {winner} tracker is right, and the {loser} tracker wrong"


def _curves(talk: Talk, focus: Focus, rival: Model, one_best: Beliefs) -> Curves | None:
    """For the value that gains most as the word's score rises, or the likeliest request."""
    if focus.arc is None or len(focus.traced.steps) > _MOST_STEPS:
        return None
    slot, both = focus.slot, (one_best, focus.traced.beliefs)
    request = None if slot in one_best.goals else max(one_best.requests, key=both[1].requests.__getitem__)
    place = (
        focus.trace.dialog,
        request_slot(request) if request else slot,
        focus.turn,
        focus.arc.id,
        focus.turn,
    )
    first, cnet = (
        score_curve(model, *place, points=_POINTS, cleaning=talk.cleaning(model))
        for model in (rival, focus.model)
    )
    value = (
        YES if request else max(cnet.beliefs, key=lambda each: cnet.beliefs[each][-1] - cnet.beliefs[each][0])
    )
    was, now = (each.requests[request] if request else each.goals[slot][value] for each in both)
    return Curves(request or value, (was, now), cnet.scores, first.beliefs[value], cnet.beliefs[value])
