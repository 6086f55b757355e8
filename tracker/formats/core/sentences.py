"""What recognisers report when they report no cnet: rival sentences, or one sentence with confidences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Times
from tracker.dialog.alignment import align
from tracker.dialog.scores import ScoreDomain, softmax
from tracker.formats.core import Job
from tracker.formats.core.numbers import shares

PLACEHOLDERS = "Confidences of 0 are taken for placeholders, and count as not given."


class Word(NamedTuple):
    """`rivals` are the other words of its step, where a recogniser has steps."""

    text: str
    confidence: float | None = None
    start: float | None = None
    end: float | None = None
    speaker: object = None
    rivals: Sequence["Word"] = ()

    @property
    def times(self) -> Times | None:
        return None if self.start is None or self.end is None else (float(self.start), float(self.end))

    def in_seconds(self, units_a_second: float) -> "Word":
        start, end = (time and round(time / units_a_second, 7) for time in (self.start, self.end))
        return self._replace(start=start, end=end)


class Sentence(NamedTuple):
    words: Sequence[Word]
    score: float | None = None
    text: str = ""

    @classmethod
    def of(cls, text: str, score: float | None = None, details: Sequence[Word] = ()) -> "Sentence":
        """`details` are the same words with times or confidences, where the recogniser gives them."""
        words = text.split(maxsplit=limits.STEPS.most)
        limits.STEPS.check(max(len(words), len(details)))
        return cls(details or [Word(word) for word in words], score, text)


def one_best(words: Sequence[Word], job: Job) -> Cnet:
    """A step for each word, with its confidence as its score."""
    if any(word.confidence is None for word in words):
        job.assume("Words with no confidence of their own get the score 1.")
    if any(word.confidence is not None for word in words):
        job.assume("A word's confidence is its score. Tracking gives what a step lacks of 1 to ε.")
    rivals = ([word, *word.rivals] for word in words)
    steps = (zip(map(_text, each), shares([it.confidence for it in each]), strict=True) for each in rivals)
    return Cnet.from_scores(steps, [word.times for word in words])


def sentences_to_cnet(
    sentences: Sequence[Sentence], domain: ScoreDomain, job: Job, scale: float = 1.0
) -> Cnet:
    """Sentences weighed by their scores. `domain` and `scale` hold unless the user says otherwise."""
    if len(sentences) < 2:
        return one_best(sentences[0].words if sentences else (), job)
    return aligned(sentences, _weights([each.score for each in sentences], domain, scale, job))


def choice_to_cnet(sentences: Sequence[Sentence], job: Job, are_logs: bool = False) -> Cnet:
    """A recogniser's choice, then its rivals. Their confidences are estimates, and do not overrule it."""
    if len(sentences) < 2:
        return one_best(sentences[0].words if sentences else (), job)
    scores = [sentence.score for sentence in sentences] if are_logs else _confidences(sentences, job)
    weights = _weights(scores, ScoreDomain.LN if are_logs else ScoreDomain.PROBABILITY, 1.0, job)
    if max(weights) > weights[0]:
        job.assume("The first sentence is the recogniser's choice, so it is kept on top.")
    return aligned(sentences, weights, keep_on_top=True)


def aligned(sentences: Sequence[Sentence], weights: Sequence[float], keep_on_top: bool = False) -> Cnet:
    """The others are aligned to the heaviest sentence, or the first, whose words give the steps times."""
    weighted = sorted(zip(sentences, weights, strict=True), key=lambda pair: 0 if keep_on_top else -pair[1])
    texts = [(list(map(_text, sentence.words)), weight) for sentence, weight in weighted]
    times = [word.times for word in weighted[0][0].words]
    return Cnet.from_scores(*align(texts, times, keep_on_top=keep_on_top))


def _text(word: Word) -> str:
    return word.text.strip() or EPSILON


def _confidences(sentences: Sequence[Sentence], job: Job) -> Sequence[float | None]:
    """Services often give a confidence to the first sentence only, and leave it out or write 0 elsewhere."""
    scores = [sentence.score or None for sentence in sentences]
    if not any(scores):
        of_words = [[word.confidence for word in each.words if word.confidence] for each in sentences]
        if not all(of_words):
            return scores
        job.assume("A sentence weighs as much as the product of its words' confidences.")
        return softmax([sum(math.log(max(each, 1e-4)) for each in words) for words in of_words])
    if not scores[0]:
        job.assume("The recogniser's choice has no confidence, so it gets the highest of the others.")
        scores[0] = max(filter(None, scores))
    known = list(filter(None, scores))
    if not (ranks := [rank for rank, score in enumerate(scores, 1) if score is None]):
        return scores
    job.assume("Sentences with no confidence share what the others leave, the nth in proportion to 1/n.")
    left = 1 - sum(known) if len(known) == 1 or sum(known) < 1 else min(known)
    unit = max(left, 0.0) / sum(1 / rank for rank in ranks)
    return [unit / rank if score is None else score for rank, score in enumerate(scores, 1)]


def _weights(given: Sequence[float | None], domain: ScoreDomain, scale: float, job: Job) -> list[float]:
    scores, domain = [score for score in given if score is not None], job.options.score_domain or domain
    if scores and not domain.is_log and not any(scores):
        job.assume(PLACEHOLDERS)
        scores = []
    if len(scores) < len(given):
        job.assume("Where sentences have no scores, the nth weighs 1/n as much as the first.")
        scores, domain = [1 / rank for rank in range(1, len(given) + 1)], ScoreDomain.PROBABILITY
    else:
        job.assume(f"Sentence scores are {domain.phrase}, and made to sum to 1.", "score_domain", domain)
    scale = job.number("score_scale", scale, "Log scores are multiplied by {:g}; less widens the cnet.")
    return domain.weights(scores, scale)
