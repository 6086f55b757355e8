"""What a step did, slot by slot, in the few numbers and sentences that every view of it shares."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tracker.beliefs import NONE, Beliefs
from tracker.dialog import EPSILON
from tracker.figures.svg import belief_label, score_label, word_label
from tracker.trace import Direction, Floats, Lens, Part, PassTrace, StepTrace, Trace

# A leading value below this is a guess, and is not called a belief.
HELD = 0.5
# A step that writes this much to a goal slot stands out, even if the slot then reads as it did.
WRITTEN = 0.4
_NOTABLE_MOVE = 0.15
_DECISIVE_MOVE = 0.3
_MOST_TERMS = 4


class Reading(NamedTuple):
    """A slot's leading value."""

    value: str
    probability: float

    @property
    def is_held(self) -> bool:
        return self.value != NONE and self.probability >= HELD

    @property
    def name(self) -> str:
        return word_label(self.value) + "?" * (self.value != NONE and not self.is_held)

    def __str__(self) -> str:
        return f"{self.name} {belief_label(self.probability)}"


def readings(traced: PassTrace, states: Floats, slot: str) -> list[Reading]:
    """What each state reads as. Requests read as `none` until one of them is more likely than not."""
    is_goal = slot in traced.lens.ontology.goals
    return [Reading(*each) if is_goal else _request(*each) for each in traced.reads(states, slot)]


def leading(beliefs: Beliefs, slot: str) -> Reading:
    """Any name but a goal slot's stands for the requests."""
    values = beliefs.goals.get(slot, beliefs.requests)
    top = max(values, key=values.__getitem__)
    return Reading(top, values[top]) if slot in beliefs.goals else _request(top, values[top])


def changes(trace: Trace, turn: int) -> dict[int, Mapping[str, Reading]]:
    """For each step of the turn that has a read-out, the slots that it moved, and what they then read.

    A move is measured from the slot's last one, so a slow drift shows once, and a waver never.
    """
    traced = trace.turns[turn]
    slots = traced.steps[0].passes[0].lens.slots
    goals = (
        trace.turns[turn - 1].beliefs.goals if turn else {slot: {NONE: 1.0} for slot in traced.beliefs.goals}
    )
    marks = {slot: goals.get(slot, {}) for slot in slots}  # A request lasts one turn.
    found: dict[int, Mapping[str, Reading]] = {}
    guessed: set[str] = set()
    for readout in traced.readout:
        found[readout.step] = moved = {}
        for slot in slots:
            now = readout.beliefs.goals.get(slot, readout.beliefs.requests)
            if reading := (_goal_move if slot in goals else _request_move)(marks[slot], now):
                marks[slot] = now
                # A guess made before the user has said a word is not missed when it goes.
                if reading.value != NONE or slot not in guessed:
                    moved[slot] = reading
                is_guess = (
                    traced.steps[readout.step].part is Part.SYSTEM
                    and goals.get(slot, {}).get(NONE, 1) >= HELD
                )
                (guessed.add if is_guess else guessed.discard)(slot)
    return found


def written(step: StepTrace, direction: Direction, beliefs: Beliefs) -> dict[str, Reading]:
    """The goal slots that the step wrote much to, and what they read in the `beliefs` after it."""
    shares = zip(beliefs.goals, step.writes(direction).tolist(), strict=False)
    return {slot: leading(beliefs, slot) for slot, share in shares if share >= WRITTEN}


def movements(traced: PassTrace, states: Floats, previous: Floats) -> Floats:
    """[·, slot]: the most that any value but `none` gains from `previous` to a state."""
    lens = traced.lens
    after, before = traced.logits(states), traced.logits(previous)
    gains = []
    for slot in lens.slots:
        first = 1 if slot in lens.ontology.goals else 0
        gains.append(
            (lens.probabilities(after, slot) - lens.probabilities(before, slot))[..., first:].max(-1)
        )
    return np.stack(gains, -1)


def slot_in_question(step: StepTrace, direction: Direction, hypothesis: int | None = None) -> str:
    """The slot that the hypothesis moves, or else that a rival moves. No score counts, so a drag keeps it."""
    traced = step.going(direction)
    moved = movements(traced, traced.states, traced.previous_state)
    if hypothesis is not None and moved[hypothesis].max() >= _DECISIVE_MOVE:
        return traced.lens.slots[int(moved[hypothesis].argmax())]
    if moved.max() >= _NOTABLE_MOVE:
        return traced.lens.slots[int(moved.max(0).argmax())]
    writes = traced.writes[:, : max(1, len(traced.lens.ontology.goals))]
    return traced.lens.slots[int((writes.max(0) if hypothesis is None else writes[hypothesis]).argmax())]


def top_writer(step: StepTrace, direction: Direction, slot: str) -> int:
    """The hypothesis with the largest part in the step's write to the slot."""
    traced = step.going(direction)
    return int((step.weights * traced.writes[:, traced.lens.slots.index(slot)]).argmax())


def write_sentence(step: StepTrace, direction: Direction, hypothesis: int, slot: str) -> str:
    traced, word = step.going(direction), step.hypotheses[hypothesis].word
    writes = dict(zip(traced.lens.slots, traced.writes[hypothesis].tolist(), strict=True))
    subject = "ε, no word," if word == EPSILON else f"“{word_label(word)}”"
    gate = f"the {traced.cell.writer.label} on the {word_label(slot)} units"
    share = writes[slot]
    opens = (
        f"opens {gate}"
        if share >= 0.5
        else f"partly opens {gate}"
        if share >= 0.25
        else f"leaves {gate} nearly shut"
    )
    remembered = f"what the tracker remembers about {word_label(slot)}"
    if (erases := traced.erases) is not None:
        erased = erases[hypothesis, traced.lens.slots.index(slot)]
        effect = f"it lets in {share:.0%} of its candidate, and erases {erased:.0%} of {remembered}"
        return f"{subject} {opens}: {effect}."
    others = [each for each in traced.lens.ontology.goals if each != slot]
    aside = ""
    if others:
        rival = max(others, key=writes.__getitem__)
        aside = f", and {writes[rival]:.0%} about {word_label(rival)}"
        if len(others) > 1 and writes[rival] < min(share, 0.5):
            other = "other " * (slot in traced.lens.ontology.goals)
            aside = f", and at most {writes[rival]:.0%} about any {other}goal"
    return f"{subject} {opens}: it overwrites {share:.0%} of {remembered}{aside}."


def pooling_sentence(step: StepTrace) -> str:
    if step.inexact:
        return f"With {step.inexact}, this is no weighted mean of the states"
    if len(step.hypotheses) == 1:
        return "With no rival, this word’s state is the pooled state"
    ranked = sorted(step.hypotheses, key=lambda each: (-each.weight, each.word))
    terms = [f"{score_label(each.weight)} × {word_label(each.word)}" for each in ranked[:_MOST_TERMS]]
    return (
        f"The states are averaged, not the beliefs: {' + '.join(terms + ['…'] * (len(ranked) > _MOST_TERMS))}"
    )


def reading_note(lens: Lens, member: int | None = None) -> str:
    """Where a read-out is exact, and what else goes into the belief. `member` is for an ensemble."""
    belief = "the belief" if member is None else f"member {member + 1}’s belief"
    if not lens.others:
        return f"What a state reads is exactly {belief} if the turn ended on it."
    verb = "adds" if len(lens.others) == 1 else "add"
    return f"To what a state reads, {' and '.join(lens.others)} {verb} the rest of {belief}."


def _request(name: str, probability: float) -> Reading:
    return Reading(name, probability) if probability >= HELD else Reading(NONE, 1 - probability)


def _goal_move(before: Mapping[str, float], now: Mapping[str, float]) -> Reading | None:
    top = max(now, key=now.__getitem__)
    if top == NONE and before.get(NONE, 0) >= HELD:
        return None
    return Reading(top, now[top]) if abs(now[top] - before.get(top, 0)) >= _NOTABLE_MOVE else None


def _request_move(before: Mapping[str, float], now: Mapping[str, float]) -> Reading | None:
    risen = [name for name, each in now.items() if each >= max(HELD, before.get(name, 0) + _NOTABLE_MOVE)]
    if risen:
        name = max(risen, key=lambda name: now[name] - before.get(name, 0))
        return Reading(name, now[name])
    most = max(now.values())
    return Reading(NONE, 1 - most) if most < HELD <= max(before.values(), default=0) else None
