"""Cnets, turns and dialogs. All are immutable and hashable; `msgspec.structs.replace` makes variants."""

import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import force_setattr
from numpy.typing import ArrayLike

from tracker.dialog.acts import Act, format_acts, parse_acts
from tracker.dialog.alignment import Times, align
from tracker.dialog.ctc import FRAME_SECONDS, ctc_steps
from tracker.dialog.ctc_tokens import Vocabulary
from tracker.dialog.scores import HIGHEST_SCORE, ScoreDomain, checked_probability
from tracker.dialog.words import EPSILON
from tracker.display import Drawn
from tracker.errors import InputError, WrongArgument, quoted
from tracker.phrasing import counted

if TYPE_CHECKING:
    import networkx as nx

ScoredWords = Mapping[str, float] | Iterable[tuple[str, float]]

_MAKE_A_CNET = 'Use Cnet.from_text("thai food") or Cnet.from_scores([{"thai": 0.6, "tie": 0.4}, …]).'


# gc=False: these cannot form cycles, and a corpus holds millions of them.
class Hypothesis(Struct, frozen=True, array_like=True, gc=False):
    """One arc of a cnet. `id` is unique in its cnet and survives edits."""

    word: str
    score: float
    id: int


class Step(Struct, frozen=True, array_like=True, gc=False):
    """Competing hypotheses, with a start and end in seconds where the source has them."""

    hypotheses: tuple[Hypothesis, ...]
    times: Times | None = None

    @property
    def best(self) -> Hypothesis:
        """Ties go by spelling, as in cleaning."""
        return min(self.hypotheses, key=lambda each: (-each.score, each.word.lower()))


class Cnet(Struct, Drawn, frozen=True, array_like=True, gc=False):
    """A confusion network, with words, case and scores as its source has them.

    Whoever builds one, its scores are probabilities and its times are finite. `validity` has the sizes.
    """

    steps: tuple[Step, ...] = ()

    def __post_init__(self) -> None:
        _hold_as_tuple(self, "steps", Step, _MAKE_A_CNET)
        # One loop with no calls, since it runs for every cnet of a corpus.
        for number, step in enumerate(self.steps, 1):
            if not step.hypotheses:
                raise InputError(f"step {number}: it has no hypotheses")
            if step.times and not (-math.inf < step.times[0] < math.inf > step.times[1] > -math.inf):
                raise InputError(f"step {number}: its times are not finite numbers")
            for each in step.hypotheses:
                if not 0.0 <= each.score <= HIGHEST_SCORE:
                    try:
                        checked_probability(each.score)
                    except InputError as error:
                        raise error.at(f"step {number}: {quoted(each.word)}") from None

    def __repr__(self) -> str:
        size = f"{counted(len(self.steps), 'step')}, {counted(self.arc_count, 'hypothesis', 'hypotheses')}"
        return f"<Cnet {quoted(' '.join(self.best_path()), 60)}: {size}>"

    @classmethod
    def from_scores(cls, steps: Iterable[ScoredWords], times: Sequence[Times | None] | None = None) -> Self:
        """Build a cnet from each step's words and probabilities. A repeated word's scores add up."""
        built: list[Step] = []
        next_id = 0
        for index, scored in enumerate(steps):
            try:
                totals, span = _totals(scored), _times_of(index, times)
            except InputError as error:
                raise error.at(f"step {index + 1}") from None
            hypotheses = (
                Hypothesis(word, score, id) for id, (word, score) in enumerate(totals.items(), next_id)
            )
            built.append(Step(tuple(hypotheses), span))
            next_id += len(totals)
        return cls(tuple(built))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A cnet with no doubt in it: one step for each word."""
        return cls.from_scores({word: 1.0} for word in text.split())

    @classmethod
    def from_nbest(
        cls,
        sentences: Mapping[str, float] | Iterable[tuple[str | Sequence[str], float]],
        score_domain: str = "ln",
        score_scale: float = 1.0,
    ) -> Self:
        """Align rival sentences, each a text or its words, with a score.

        Scores are natural logs, unless `score_domain` is probability, percent, log10 or cost. Their logs
        are multiplied by `score_scale`, so a lower one widens the cnet.
        """
        if not 0 <= score_scale < math.inf:
            raise InputError(f"the score scale must be a number from 0 up, not {score_scale}")
        pairs = list(map(_sentence, sentences.items() if isinstance(sentences, Mapping) else sentences))
        weights = ScoreDomain.named(score_domain).weights([score for _, score in pairs], score_scale)
        weighted = ((words, weight) for (words, _), weight in zip(pairs, weights, strict=True))
        return cls.from_scores(*align(sorted(weighted, key=lambda pair: -pair[1])))

    @classmethod
    def from_ctc(
        cls,
        log_probs: ArrayLike,
        vocabulary: Vocabulary,
        *,
        blank: int | str | None = None,
        frame_length: float = FRAME_SECONDS,
    ) -> Self:
        """From a CTC model's scores, frames × tokens. Each word's score is summed over its alignments."""
        return cls.from_scores(*ctc_steps(log_probs, vocabulary, blank, frame_length))

    def scores(self) -> list[dict[str, float]]:
        return [{each.word: each.score for each in step.hypotheses} for step in self.steps]

    def best_path(self) -> list[str]:
        """The top word of each step, without the empty ones."""
        return [word for step in self.steps if (word := step.best.word) != EPSILON]

    def to_networkx(self) -> "nx.MultiDiGraph":
        """Step n joins nodes n and n + 1. Each hypothesis is an edge, keyed by its id.

        Edges have a `word` and a `score`, and a `start` and an `end` in seconds where the step has them.
        """
        import networkx as nx

        graph = nx.MultiDiGraph()
        graph.add_nodes_from(range(len(self.steps) + 1))
        for node, step in enumerate(self.steps):
            times = dict(zip(("start", "end"), step.times or (), strict=False))
            for each in step.hypotheses:
                graph.add_edge(node, node + 1, each.id, word=each.word, score=each.score, **times)
        return graph

    @property
    def arc_count(self) -> int:
        return sum(len(step.hypotheses) for step in self.steps)


class Turn(Struct, Drawn, frozen=True, array_like=True, gc=False):
    """What the system did, then what the recogniser heard. Labels are None where unknown.

    `acts` can be given as text, such as `"request(food)"`.
    """

    cnet: Cnet
    acts: tuple[Act, ...] = ()
    system_text: str = ""
    transcript: str | None = None
    goals: tuple[tuple[str, str], ...] | None = None
    requests: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.cnet, Cnet):
            raise WrongArgument.of(self.cnet, "a Cnet", _MAKE_A_CNET)
        given: object = self.acts
        if isinstance(given, str):
            force_setattr(self, "acts", parse_acts(given))
        _hold_as_tuple(self, "acts", Act, 'Give all of them as one text: "canthelp(food=thai) reqmore()".')
        goals: object = self.goals
        if isinstance(goals, Mapping | list):
            force_setattr(self, "goals", tuple(dict(goals).items()))
        if self.requests is not None:
            _hold_as_tuple(self, "requests", str, 'Write requests=["phone"].')

    def __repr__(self) -> str:
        return f"<Turn {quoted(format_acts(self.acts), 60)}, then {self.cnet!r}>"


class Dialog(Struct, Drawn, frozen=True, array_like=True, gc=False):
    """`source` says how the dialog was made or where it came from."""

    id: str
    turns: tuple[Turn, ...]
    source: str = ""

    def __post_init__(self) -> None:
        _hold_as_tuple(self, "turns", Turn, 'Write Dialog("name", [Turn(cnet)]), or use tracker.parse(text).')

    def __repr__(self) -> str:
        return f"<Dialog {quoted(self.id)}: {counted(len(self.turns), 'turn')}>"


def require_dialog(value: object) -> None:
    """Tell a caller who has something near to a dialog how to make one of it."""
    if isinstance(value, Dialog):
        return
    if isinstance(value, Cnet | Turn):
        turn = "turn" if isinstance(value, Turn) else "tracker.Turn(cnet)"
        advice = f'Put it in one: tracker.Dialog("name", [{turn}]).'
    elif isinstance(value, list | tuple) and value and isinstance(value[0], Dialog):
        advice = "Take one of them, as in tracker.read(path)[0]. model.track_many takes several."
    elif isinstance(value, PathLike):
        advice = "Read the file first: tracker.read(path)[0]."
    else:
        advice = "tracker.parse(text) makes one from text, and tracker.read(path)[0] from a file."
    raise WrongArgument.of(value, "a Dialog", advice)


def _totals(scored: ScoredWords) -> dict[str, float]:
    totals: dict[str, float] = {}
    if isinstance(scored, str) or not isinstance(scored, Iterable):
        raise WrongArgument.of(scored, "a step's words with their scores", _MAKE_A_CNET)
    for word, score in scored.items() if isinstance(scored, Mapping) else scored:
        if not isinstance(word, str):
            raise WrongArgument.of(word, "a word", _MAKE_A_CNET)
        if type(score) is not float:
            score = _number(score, "a score")
        if word in totals and (score := totals[word] + checked_probability(score)) > HIGHEST_SCORE:
            raise InputError(f"{quoted(word)} is there more than once, and its scores add up to {score:g}")
        totals[word] = score
    return totals or {EPSILON: 1.0}


def _times_of(index: int, times: Sequence[Times | None] | None) -> Times | None:
    if times is None or len(times) == 0:
        return None
    if index >= len(times):
        raise InputError(f"there are times for only {counted(len(times), 'step')}")
    if (span := times[index]) is None:
        return None
    if not isinstance(span, Sized) or len(span) != 2:
        raise WrongArgument.of(span, "a start and an end", "Give None for a step with no times.")
    return _number(span[0], "a time"), _number(span[1], "a time")


def _number(value: object, wanted: str) -> float:
    """NumPy's and torch's numbers would be neither hashed nor written as Python's are."""
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise WrongArgument.of(value, wanted, "It must be a number.")
    return float(value)


def _sentence(pair: tuple[str | Sequence[str], float]) -> tuple[list[str], float]:
    with suppress(TypeError, ValueError):
        text, score = pair
        if not isinstance(pair, str | Mapping):
            return (text if isinstance(text, str) else " ".join(text)).split(), float(score)
    advice = 'Write Cnet.from_nbest([("thai food", -1.2), ("tie food", -2.0)]).'
    raise WrongArgument.of(pair, "a sentence with its score", advice)


def _hold_as_tuple(owner: Struct, field: str, kind: type, advice: str) -> None:
    """A list would make its owner unhashable."""
    items = getattr(owner, field)
    if type(items) is not tuple:
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise WrongArgument.of(items, f"a sequence of {kind.__name__}s", advice)
        force_setattr(owner, field, items := tuple(items))
    for item in items:
        if not isinstance(item, kind):
            raise WrongArgument.of(item, f"only {kind.__name__}s among the {field}", advice)
