"""The word that the talk is about: the inspector's selection, or else the most telling one."""

from dataclasses import dataclass

from demo.pages.present.cast import cnet_model
from demo.pages.present.phrases import brief
from demo.workspace.talk import Talk
from tracker.beliefs import NONE, Beliefs
from tracker.dialog import Hypothesis, Turn
from tracker.dialog.words import spoken_words
from tracker.figures.selection import Selection, most_telling_step, selection_of, traced_step
from tracker.model import Model
from tracker.model.network import Network
from tracker.trace import Part, StepTrace, Trace, TracedHypothesis, TurnTrace

MOST_RIVALS = 4


@dataclass(frozen=True)
class Focus:
    """`position` indexes the traced turn's steps, and `index` that step's hypotheses."""

    model: Model
    trace: Trace
    turn: int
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
    def source(self) -> Turn:
        return self.trace.dialog.turns[self.turn]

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
        """The goal slot that this step's words name, or else the one that the turn moved most."""
        beliefs = self.traced.beliefs
        earlier = self.trace.turns[self.turn - 1].beliefs if self.turn else None
        scores = {each.word: each.score for each in self.step.hypotheses}

        def bearing(slot: str) -> tuple[float, float]:
            words = {word for value in beliefs.goals[slot] for word in spoken_words(value)}
            named = sum(scores.get(word, 0.0) for word in words) + (self.hypothesis.word in words)
            return named, _moved(beliefs, earlier, slot)

        return max(beliefs.goals, key=bearing)


def focus_of(talk: Talk, model: Model | None = None) -> Focus:
    session = talk.session
    model = model or cnet_model(session)
    trace = talk.trace(model)
    traced = trace.turns[session.turn]
    fallback = most_telling_step(traced)
    for selection in (session.selection, fallback):
        if selection and selection.part is Part.USER:
            position = traced_step(traced, selection)
            if position is not None:
                return Focus(
                    model, trace, session.turn, position, _pointed(traced.steps[position], selection)
                )
    position = max(range(len(traced.steps)), key=lambda at: (len(traced.steps[at].hypotheses), at))
    return Focus(model, trace, session.turn, position, ranked(traced.steps[position])[0])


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
