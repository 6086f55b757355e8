"""The spoken dialog pipeline, and what a recognition error does to the state."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import partial

from demo.pages.present.cast import one_best_model
from demo.pages.present.figures.pipeline import MOST_SLOTS, Lane, pipeline_drawing
from demo.pages.present.focus import Focus, focus_of, ranked
from demo.pages.present.phrases import brief, quote, verdict
from demo.pages.present.scene import Scene, Slide
from demo.workspace.talk import Talk
from tracker.dialog import EPSILON, Cnet, edits
from tracker.dialog.words import spoken_words
from tracker.trace import Part

# Aligning takes time in proportion to the product of the lengths, and a slide shows a dozen words.
_MOST_WORDS = 500


def slide(talk: Talk) -> Slide:
    focus, model = focus_of(talk), one_best_model(talk.session)
    heard = _path(focus)
    said = spoken_words(focus.source.transcript or "")
    misheard = focus.source.transcript is not None and said != heard
    readings = (said, heard) if misheard else (heard, _path(focus, runner_up=True))
    names = ("heard correctly", "its best guess") if misheard else ("its best guess", "a rival guess")
    first, second = (
        talk.trace(model, edits.with_cnet(focus.trace.dialog, focus.turn, Cnet.from_text(" ".join(words))))
        .turns[focus.turn]
        .beliefs
        for words in readings
    )
    changed = [slot for slot in first.goals if first.top(slot) != second.top(slot)]
    slot = changed[0] if changed and focus.slot not in changed else focus.slot
    kept = sorted(first.goals, key=lambda each: (each != slot, each not in changed))[:MOST_SLOTS]
    marks, errors = _differences(*readings)
    if not errors:
        names = (names[0], "it has no other guess")

    title = "A dialog system acts on what it thinks it heard"
    lead = "The tracker turns the recogniser’s words into the user’s goal, and the system acts on that."
    if not errors:
        finding = f"This turn has only one reading, which gives {verdict(first, slot)}."
    else:
        finding = _change(readings, marks, errors)
        if changed:
            finding += f" turns {verdict(first, slot)} into {verdict(second, slot)}."
            culprit = "One recognition error" if errors == 1 else "Recognition errors"
            is_lucky = (slot, second.top(slot)) in (focus.source.goals or ())
            title = f"{culprit} can {'change' if is_lucky else 'ruin'} the dialog state"
        else:
            finding += f" happens to leave the goal as it was: {verdict(second, slot)}."
    upper, lower = map(Lane, names, readings, marks, (first, second))
    figure = partial(pipeline_drawing, upper, lower, [each for each in first.goals if each in kept])
    return Slide(title, lead, finding, figure, f"{brief(model.name, 50)}, after turn {focus.turn + 1}")


def _path(focus: Focus, *, runner_up: bool = False) -> list[str]:
    """The best path, or the one that leaves it at the step in focus."""
    words = []
    for position, step in enumerate(focus.traced.steps):
        if step.part is Part.USER:
            order = ranked(step)
            index = order[0]
            if runner_up and position == focus.position:
                index = focus.index if focus.index != index else order[:2][-1]
            words.append(step.hypotheses[index].word)
    return [word for word in words if word != EPSILON]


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


def _change(readings: Sequence[Sequence[str]], marks: Sequence[Sequence[bool]], errors: int) -> str:
    if errors > 1:
        return "Mishearing several words"
    lost, gained = (
        quote(words[marked.index(True)]) if True in marked else None
        for words, marked in zip(readings, marks, strict=True)
    )
    if lost and gained:
        return f"Hearing {gained} for {lost}"
    return f"Missing {lost}" if lost else f"Hearing an extra {gained}"


SCENE = Scene("The problem", (slide,))
