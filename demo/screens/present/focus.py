"""The word that the talk is about: the inspector's selection, or else the most telling one."""

from dataclasses import dataclass
from functools import partial

from demo.screens.present.cast import cnet_model
from demo.screens.present.phrases import brief, quote
from demo.screens.present.verdicts import held
from demo.workspace.talk import Talk
from tracker.beliefs import NONE, Beliefs
from tracker.dialog import EPSILON, Hypothesis, Turn
from tracker.dialog.words import spoken_words
from tracker.figures.selection import Selection, most_telling_step, selection_of, traced_step
from tracker.figures.story import slot_in_question
from tracker.model import Model
from tracker.model.network import Network
from tracker.trace import Direction, Part, StepTrace, Trace, TracedHypothesis, TurnTrace

MOST_RIVALS = 4


@dataclass(frozen=True)
class Focus:
    """`position` indexes the traced turn's steps, and `index` that step's hypotheses.

    `source` is the turn, with only those labels that still hold.
    """

    model: Model
    trace: Trace
    turn: int
    source: Turn
    position: int
    index: int

    @property
    def network(self) -> Network:
        return self.model.members[self.trace.member]

    @property
    def label(self) -> str:
        """Whose gates these are."""
        member = f", member {self.trace.member + 1}" * (len(self.model.members) > 1)
        return f"{brief(self.model.name, 30)}{member}{', forward' * self.network.config.bidirectional}"

    @property
    def traced(self) -> TurnTrace:
        return self.trace.turns[self.turn]

    @property
    def step(self) -> StepTrace:
        return self.traced.steps[self.position]

    @property
    def hypothesis(self) -> TracedHypothesis:
        return self.step.hypotheses[self.index]

    @property
    def arc(self) -> Hypothesis | None:
        """The source arc to edit. An ε made of missing mass has none."""
        if self.step.source is None:
            return None
        rivals = self.source.cnet.steps[self.step.source].hypotheses
        return next((each for each in rivals if each.id in self.hypothesis.arcs), None)

    @property
    def selection(self) -> Selection | None:
        return selection_of(self.traced, self.position, self.index)

    @property
    def slot(self) -> str:
        """The goal that this step's words name or that the turn moved most, unless it only makes requests."""
        beliefs, slots = self.traced.beliefs, self.step.passes[0].lens.slots
        earlier = self.trace.turns[self.turn - 1].beliefs if self.turn else None
        scores = {each.word: each.score for each in self.step.hypotheses}

        def bearing(slot: str) -> tuple[float, float]:
            words = {word for value in beliefs.goals[slot] for word in spoken_words(value)}
            named = sum(scores.get(word, 0.0) for word in words) + (self.hypothesis.word in words)
            return named, _moved(beliefs, earlier, slot)

        goal = max(beliefs.goals, key=bearing)
        if slots[-1] in beliefs.goals or bearing(goal)[0] > 1:
            return goal
        sets_a_goal = any(
            beliefs.top(slot) != (earlier.top(slot) if earlier else NONE) for slot in beliefs.goals
        )
        word_asks = slot_in_question(self.step, Direction.FORWARD, self.index) == slots[-1]
        return slots[-1] if word_asks or (held(beliefs, slots[-1]) and not sets_a_goal) else goal

    @property
    def caveat(self) -> str:
        """For the foot of a slide."""
        word = self.hypothesis.word
        return "" if self.hypothesis.known or word == EPSILON else f"{quote(word)} is an unknown word. "


def focus_of(talk: Talk, model: Model | None = None) -> Focus:
    session = talk.session
    model = model or cnet_model(session)
    trace = talk.trace(model)
    traced = trace.turns[session.turn]
    at = partial(Focus, model, trace, session.turn, talk.labelled.turns[session.turn])
    for selection in (session.selection, most_telling_step(traced)):
        if selection and selection.part is Part.USER:
            position = traced_step(traced, selection)
            if position is not None:
                return at(position, _pointed(traced.steps[position], selection))
    position = max(range(len(traced.steps)), key=lambda each: (len(traced.steps[each].hypotheses), each))
    return at(position, ranked(traced.steps[position])[0])


def ranked(step: StepTrace) -> list[int]:
    return sorted(range(len(step.hypotheses)), key=lambda index: -step.hypotheses[index].score)


def rivals(step: StepTrace, word: str, most: int = MOST_RIVALS) -> list[int]:
    """The step's best hypotheses, making room for `word`."""
    order = ranked(step)
    kept = sorted(order, key=lambda index: step.hypotheses[index].word != word)[:most]
    return [index for index in order if index in kept]


def next_word(focus: Focus) -> Selection | None:
    """Round the turn's words that have a rival, or round all of them if none has."""
    steps = [(at, step) for at, step in enumerate(focus.traced.steps) if step.part is Part.USER]
    doubtful = [(at, step) for at, step in steps if len(step.hypotheses) > 1] or steps
    words = [
        (at, index)
        for at, step in doubtful
        for index in ranked(step)[:MOST_RIVALS]
        if step.hypotheses[index].arcs
    ]
    if not words:
        return None
    here = (focus.position, focus.index)
    following = words.index(here) + 1 if here in words else 0
    return selection_of(focus.traced, *words[following % len(words)])


def _pointed(step: StepTrace, selection: Selection) -> int:
    chosen = (index for index, each in enumerate(step.hypotheses) if selection.arc in each.arcs)
    return next(chosen, ranked(step)[0])


def _moved(beliefs: Beliefs, earlier: Beliefs | None, slot: str) -> float:
    before = earlier.goals[slot] if earlier else {NONE: 1.0}
    return sum(abs(belief - before.get(value, 0.0)) for value, belief in beliefs.goals[slot].items())
