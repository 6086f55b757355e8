"""The spoken dialog pipeline, and what a recognition error does to the state."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial

from demo.screens.present.cast import one_best_model
from demo.screens.present.figures.pipeline import MOST_SLOTS, Lane, pipeline_drawing
from demo.screens.present.focus import Focus, focus_of, ranked
from demo.screens.present.phrases import brief, quote, verdict
from demo.screens.present.scene import Slide
from demo.screens.present.verdicts import held, is_right
from demo.workspace.talk import Talk
from tracker.dialog import EPSILON, Cnet, edits
from tracker.dialog.paths import path_count
from tracker.dialog.words import spoken_words
from tracker.trace import Part

# Aligning takes time in proportion to the product of the lengths, and a slide shows a dozen words.
_MOST_WORDS = 500


def slide(talk: Talk) -> Slide:
    """With no transcript, neither reading is known to be the error."""
    focus, model = focus_of(talk), one_best_model(talk.session)
    heard, transcript = _path(focus), focus.source.transcript
    said = None if transcript is None else spoken_words(transcript)
    misheard = said is not None and said != spoken_words(" ".join(heard))
    readings = (said or [], heard) if misheard else (heard, _path(focus, _rival(focus)))
    names = ("what was said", "its best guess") if misheard else ("its best guess", "a rival guess")
    states = first, second = [
        talk.trace(model, edits.with_cnet(focus.trace.dialog, focus.turn, Cnet.from_text(" ".join(words))))
        .turns[focus.turn]
        .beliefs
        for words in readings
    ]
    slots = focus.step.passes[0].lens.slots
    changed = [slot for slot in slots if held(first, slot) != held(second, slot)]
    wrong = [
        [slot for slot in slots if is_right(each, slot, focus.source, model.ontology) is False]
        for each in states
    ]
    slot = changed[0] if changed and focus.slot not in changed else focus.slot
    kept = sorted(slots, key=lambda each: (each != slot, each not in changed))[:MOST_SLOTS]
    marks, errors = _differences(*readings)
    is_error = said is not None and said != spoken_words(" ".join(readings[1]))

    title = "A dialog system acts on what it thinks it heard"
    lead = "The tracker turns the recogniser’s words into the user’s goal, and the system acts on that."
    if not errors:
        names = (names[0], "it has no other guess")
        turn = "Once it is cleaned, this turn" if path_count(focus.source.cnet) > 1 else "This turn"
        finding = f"{turn} has only one reading, which gives {verdict(first, slot)}."
    elif changed:
        effect = (
            f"{'turns' if misheard else 'would turn'} {verdict(first, slot)} into {verdict(second, slot)}"
        )
        finding = f"{_change(readings, marks, errors, misheard)} {effect}."
        culprit = (
            ("One recognition error" if errors == 1 else "Recognition errors")
            if is_error
            else "Another guess"
        )
        is_ruined = is_error and slot in wrong[1] and slot not in wrong[0]
        title = f"{culprit} can {'ruin' if is_ruined else 'change'} the dialog state"
    else:
        effect = f"{'leaves' if misheard else 'would leave'} the state as it was: {verdict(second, slot)}"
        finding = f"{_change(readings, marks, errors, misheard)} {effect}."
    upper, lower = map(Lane, names, readings, marks, states, (False, is_error), wrong)
    figure = partial(pipeline_drawing, upper, lower, [each for each in slots if each in kept])
    return Slide(title, lead, finding, figure, f"{brief(model.name, 50)}, after turn {focus.turn + 1}")


def _path(focus: Focus, detour: tuple[int, int] | None = None) -> list[str]:
    """The best path, or the one that leaves it for a step's hypothesis."""
    words = (
        step.hypotheses[detour[1] if detour and detour[0] == position else ranked(step)[0]].word
        for position, step in enumerate(focus.traced.steps)
        if step.part is Part.USER
    )
    return [word for word in words if word != EPSILON]


def _rival(focus: Focus) -> tuple[int, int] | None:
    """The step and index of a hypothesis off the best path: at the step in focus, or else the strongest."""
    steps = focus.traced.steps
    if focus.index != ranked(focus.step)[0]:
        return focus.position, focus.index
    seconds = [(at, ranked(step)[1]) for at, step in enumerate(steps) if len(step.hypotheses) > 1]
    return max(
        seconds,
        key=lambda pair: (pair[0] == focus.position, steps[pair[0]].hypotheses[pair[1]].score),
        default=None,
    )


def _differences(first: Sequence[str], second: Sequence[str]) -> tuple[tuple[list[bool], ...], int]:
    """Which words of each reading differ, and how many word errors that makes."""
    marks, errors = ([False] * len(first), [False] * len(second)), 0
    matcher = SequenceMatcher(None, first[:_MOST_WORDS], second[:_MOST_WORDS], autojunk=False)
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        if kind != "equal":
            marks[0][start:end] = [True] * (end - start)
            marks[1][other_start:other_end] = [True] * (other_end - other_start)
            errors += max(end - start, other_end - other_start)
    return marks, errors + 2 * (first[_MOST_WORDS:] != second[_MOST_WORDS:])


def _change(
    readings: Sequence[Sequence[str]], marks: Sequence[Sequence[bool]], errors: int, misheard: bool
) -> str:
    if errors > 1:
        return "Mishearing several words" if misheard else "Taking the other words"
    lost, gained = (
        quote(words[marked.index(True)]) if True in marked else None
        for words, marked in zip(readings, marks, strict=True)
    )
    if not misheard:
        return f"Taking {gained or 'no word'} in place of {lost or 'no word'}"
    if lost and gained:
        return f"Hearing {gained} for {lost}"
    return f"Missing {lost}" if lost else f"Hearing an extra {gained}"
