"""What recognisers report when they report no cnet: rival sentences, or one sentence with confidences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Times
from tracker.dialog.alignment import align
from tracker.dialog.scores import ScoreDomain
from tracker.formats.core.contract import Notes, Utterance, at
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.source import Source


class Word(NamedTuple):
    text: str
    confidence: float | None = None
    start: float | None = None
    end: float | None = None

    @property
    def times(self) -> Times | None:
        return None if self.start is None or self.end is None else (float(self.start), float(self.end))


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
    steps = (
        {word.text.strip() or EPSILON: 1.0 if word.confidence is None else word.confidence} for word in words
    )
    return Cnet.from_scores(steps, [word.times for word in words])


def sentences_to_cnet(
    sentences: Sequence[Sentence], domain: ScoreDomain, options: ReadOptions, notes: Notes
) -> Cnet:
    """`domain` is what the scores are, unless the user says otherwise."""
    if len(sentences) < 2:
        return one_best(sentences[0].words if sentences else (), notes)
    return aligned(sentences, _weights(sentences, options.score_domain or domain, options.score_scale, notes))


def aligned(sentences: Sequence[Sentence], weights: Sequence[float]) -> Cnet:
    """The others are aligned to the heaviest sentence, whose words give the steps their times."""
    ranked = sorted(zip(sentences, weights, strict=True), key=lambda pair: -pair[1])
    texts = [([word.text for word in sentence.words], weight) for sentence, weight in ranked]
    return Cnet.from_scores(*align(texts, [word.times for word in ranked[0][0].words]))


def segments(source: Source, cnets: Iterable[Cnet]) -> Iterator[Utterance]:
    """Name a recording's consecutive segments after its file. Silent ones are left out, unless all are."""
    spoken: list[Cnet] = []
    remaining, count, size = iter(cnets), 0, 0
    while True:
        with at(f"segment {count + 1}"):
            if (cnet := next(remaining, None)) is None:
                break
        limits.DIALOGS.check(count := count + 1)
        limits.FILE_HYPOTHESES.check(size := size + cnet.arc_count)
        spoken += [cnet] if cnet.steps else []
    if count and not spoken:
        spoken = [Cnet()]
    for number, cnet in enumerate(spoken, 1):
        yield Utterance(source.stem if len(spoken) == 1 else f"{source.stem}-{number}", cnet)


def _weights(
    sentences: Sequence[Sentence], domain: ScoreDomain, scale: float | None, notes: Notes
) -> list[float]:
    scores = [sentence.score for sentence in sentences if sentence.score is not None]
    if len(scores) < len(sentences):
        notes.assume("Where sentences have no scores, the nth weighs 1/n as much as the first.")
        scores, domain = [1 / rank for rank in range(1, len(sentences) + 1)], ScoreDomain.PROBABILITY
    else:
        notes.assume(
            f"Sentence scores are read as {domain.phrase}, and made to sum to 1.", "score_domain", domain
        )
    scale = 1.0 if scale is None else scale
    notes.assume(
        f"Log scores are multiplied by {scale:g}; a lower scale widens the cnet.", "score_scale", scale
    )
    return domain.weights(scores, scale)
