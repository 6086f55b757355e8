"""What recognisers report when they report no cnet: rival sentences, or one sentence with confidences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Times
from tracker.dialog.alignment import align
from tracker.dialog.scores import ScoreDomain, softmax
from tracker.formats.core.contract import Notes
from tracker.formats.core.json_values import Number
from tracker.formats.core.options import ReadOptions

PLACEHOLDERS = "All confidences are 0, so they are taken for placeholders."


class Word(NamedTuple):
    text: str
    confidence: float | None = None
    start: float | None = None
    end: float | None = None

    @property
    def times(self) -> Times | None:
        return None if self.start is None or self.end is None else (float(self.start), float(self.end))

    def in_seconds(self, units_a_second: float) -> "Word":
        start, end = (time and round(time / units_a_second, 7) for time in (self.start, self.end))
        return self._replace(start=start, end=end)


class SpokenWord(Struct):
    """A word in JSON, under the names that most recognisers use."""

    word: str = ""
    text: str = ""
    probability: Number | None = None
    confidence: Number | None = None
    conf: Number | None = None
    score: Number | None = None
    logprob: Number | None = None
    start: Number | None = None
    end: Number | None = None

    def detail(self) -> Word:
        given = (
            each for each in (self.probability, self.confidence, self.conf, self.score) if each is not None
        )
        from_log = None if self.logprob is None else math.exp(min(self.logprob, 1.0))
        return Word(self.word or self.text, next(given, from_log), self.start, self.end)


class Sentence(NamedTuple):
    words: Sequence[Word]
    score: float | None = None

    @classmethod
    def of(cls, text: str, score: float | None = None, details: Sequence[Word] = ()) -> "Sentence":
        """`details` are the same words with times or confidences, where the recogniser gives them."""
        words = text.split(maxsplit=limits.STEPS.most)
        limits.STEPS.check(max(len(words), len(details)))
        return cls(details or [Word(word) for word in words], score)


def one_best(words: Sequence[Word], notes: Notes) -> Cnet:
    """A step for each word, with its confidence as its score."""
    if any(word.confidence is None for word in words):
        notes.assume("Words with no confidence of their own get the score 1.")
    if any(word.confidence is not None for word in words):
        notes.assume(
            "A word's confidence is its score. The file names no rivals, so tracking gives the rest to ε."
        )
    steps = ({_text(word): 1.0 if word.confidence is None else word.confidence} for word in words)
    return Cnet.from_scores(steps, [word.times for word in words])


def sentences_to_cnet(
    sentences: Sequence[Sentence], domain: ScoreDomain, options: ReadOptions, notes: Notes, scale: float = 1.0
) -> Cnet:
    """Sentences weighed by their scores. `domain` and `scale` hold unless the user says otherwise."""
    if len(sentences) < 2:
        return one_best(sentences[0].words if sentences else (), notes)
    weights = _weights([sentence.score for sentence in sentences], domain, scale, options, notes)
    return aligned(sentences, weights)


def choice_to_cnet(
    sentences: Sequence[Sentence],
    options: ReadOptions,
    notes: Notes,
    domain: ScoreDomain = ScoreDomain.PROBABILITY,
) -> Cnet:
    """A recogniser's choice, then its rivals. Their confidences are estimates, and do not overrule it."""
    if len(sentences) < 2:
        return one_best(sentences[0].words if sentences else (), notes)
    scores = [sentence.score for sentence in sentences] if domain.is_log else _confidences(sentences, notes)
    weights = _weights(scores, domain, 1.0, options, notes)
    cnet = _aligned(list(zip(sentences, weights, strict=True)), keep_on_top=True)
    if max(weights) > weights[0]:
        notes.assume("The first sentence is the recogniser's choice, so it is kept on top.")
    return cnet


def aligned(sentences: Sequence[Sentence], weights: Sequence[float]) -> Cnet:
    """The others are aligned to the heaviest sentence, whose words give the steps their times."""
    return _aligned(sorted(zip(sentences, weights, strict=True), key=lambda pair: -pair[1]))


def scored_by_words(rivals: Sequence[Sequence[Word]], notes: Notes) -> list[Sentence]:
    """For lists that give confidences to words, and none to sentences."""
    confidences = [[word.confidence for word in words if word.confidence is not None] for words in rivals]
    if len(rivals) < 2 or not all(map(any, confidences)):
        return [Sentence(words) for words in rivals]
    notes.assume("A sentence weighs as much as the product of its words' confidences.")
    logs = [sum(math.log(max(each, 1e-4)) for each in sentence) for sentence in confidences]
    return [Sentence(words, weight) for words, weight in zip(rivals, softmax(logs), strict=True)]


def _text(word: Word) -> str:
    return word.text.strip() or EPSILON


def _aligned(weighted: Sequence[tuple[Sentence, float]], keep_on_top: bool = False) -> Cnet:
    texts = [(list(map(_text, sentence.words)), weight) for sentence, weight in weighted]
    times = [word.times for word in weighted[0][0].words]
    return Cnet.from_scores(*align(texts, times, keep_on_top=keep_on_top))


def _confidences(sentences: Sequence[Sentence], notes: Notes) -> list[float | None]:
    """Services often give a confidence to the first sentence only, or 0 to the one that they chose."""
    first, *others = scores = [sentence.score for sentence in sentences]
    if not any(scores):
        return [None] * len(scores)
    if not first:
        notes.assume("The recogniser's choice has no confidence, so it gets the highest of the others.")
        scores[0] = max(score or 0.0 for score in others)
    known = [score for score in scores if score is not None]
    ranks = [rank for rank, score in enumerate(scores, 1) if score is None]
    if not ranks:
        return scores
    notes.assume("Sentences with no confidence share what the others leave, the nth in proportion to 1/n.")
    left = 1 - sum(known) if len(known) == 1 or sum(known) < 1 else min(known)
    unit = max(left, 0.0) / sum(1 / rank for rank in ranks)
    return [unit / rank if score is None else score for rank, score in enumerate(scores, 1)]


def _weights(
    given: Sequence[float | None], domain: ScoreDomain, scale: float, options: ReadOptions, notes: Notes
) -> list[float]:
    scores, domain = [score for score in given if score is not None], options.score_domain or domain
    if scores and not domain.is_log and not any(scores):
        notes.assume(PLACEHOLDERS)
        scores = []
    if len(scores) < len(given):
        notes.assume("Where sentences have no scores, the nth weighs 1/n as much as the first.")
        scores, domain = [1 / rank for rank in range(1, len(given) + 1)], ScoreDomain.PROBABILITY
    else:
        notes.assume(
            f"Sentence scores are read as {domain.phrase}, and made to sum to 1.", "score_domain", domain
        )
    scale = scale if options.score_scale is None else options.score_scale
    notes.assume(
        f"Log scores are multiplied by {scale:g}; a lower scale widens the cnet.", "score_scale", scale
    )
    return domain.weights(scores, scale)
