"""The user's words, each opening the gate on its own slot's units."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice, takewhile

from demo.screens.present.controls import word_button
from demo.screens.present.figures.sentence import MOST_SLOTS, ROOM, Word, sentence_drawing
from demo.screens.present.focus import Focus, focus_of, ranked
from demo.screens.present.phrases import brief, quote
from demo.screens.present.scene import Slide
from demo.workspace.talk import Talk
from tracker.dialog import EPSILON
from tracker.figures.story import readings
from tracker.figures.writes import goal_slots
from tracker.trace import Part, Quantity

# After the word in focus. The rest of the row goes to the words before it.
_LEAST_FOLLOWING = 3


def slide(talk: Talk) -> Slide:
    focus = focus_of(talk)
    asking = [focus.slot] * (focus.slot not in focus.traced.beliefs.goals)
    slots = goal_slots(focus.traced.beliefs, focus.slot, MOST_SLOTS - len(asking)) + asking
    words = _around(focus, slots)
    is_gru = Quantity.UPDATE in focus.step.passes[0].activations
    setters = [(word, slot) for word in words for slot in word.sets]
    own = [(word, slot) for word, slot in setters if max(slots, key=word.write) == slot]
    title = (
        "Each word opens the gate of its own slot"
        if own and own == setters
        else "How far each word opens the gate"
    )
    lead = (
        "Training gives each slot its own units. "
        f"A word’s write is how far it opens their {'update' if is_gru else 'input'} gate."
    )
    finding = "None of these words makes the state read a new value."
    if setters:
        word, slot = max(setters, key=lambda pair: (pair[0].turn, pair[0].write(pair[1])))
        quiet = min(words, key=lambda each: each.write(slot))
        effect = (
            "overwrites {:.0%} of what is remembered about"
            if is_gru
            else "lets in {:.0%} of its candidate for"
        )
        finding = f"{quote(word.text)} {effect.format(word.write(slot))} {brief(slot)}"
        finding += "." if quiet is word else f", and {quote(quiet.text)} {quiet.write(slot):.0%}."
    note = f"{focus.label}; framed where the word’s state reads a new value"
    return Slide(title, lead, finding, partial(sentence_drawing, words, slots), note, word_button(focus))


def _around(focus: Focus, slots: list[str]) -> list[Word]:
    """As many words as fit, from earlier turns too, so that more than one slot is seen to be written."""
    following = _fitting(_words(focus, slots, onwards=True), ROOM)
    room = ROOM - sum(each.width for each in following[: 1 + _LEAST_FOLLOWING])
    earlier = _fitting(_words(focus, slots, onwards=False), room)[::-1]
    return _fitting(iter([*earlier, *following]), ROOM)


def _fitting(words: Iterator[Word], room: float) -> list[Word]:
    some = list(islice(words, 20))
    ends = takewhile(lambda end: end <= room, accumulate(each.width for each in some))
    return some[: len(list(ends))]


def _words(focus: Focus, slots: list[str], *, onwards: bool) -> Iterator[Word]:
    """Each step's top word, from the word in focus to its turn's end, or back from the one before it."""
    for turn in [focus.turn] if onwards else range(focus.turn, -1, -1):
        steps = focus.trace.turns[turn].steps
        cut = focus.position if turn == focus.turn else len(steps)
        for position in range(cut, len(steps)) if onwards else reversed(range(cut)):
            step, in_focus = steps[position], (turn, position) == (focus.turn, focus.position)
            index = focus.index if in_focus else ranked(step)[0]
            if in_focus or (step.part is Part.USER and step.hypotheses[index].word != EPSILON):
                traced = step.passes[0]
                sets = {}
                for slot in slots:
                    (before,) = readings(traced, traced.previous_state, slot)
                    (after,) = readings(traced, traced.activations[Quantity.STATE][index], slot)
                    if after.is_held and after.name != before.name:
                        sets[slot] = after
                yield Word(step.hypotheses[index].word, turn, traced, index, sets)
