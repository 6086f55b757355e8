"""A CTC model's frames to steps of scored words. `Cnet.from_ctc` is built on this.

A prefix search sums each sentence's probability over its alignments. Frames are independent, so what follows
depends only on the word in progress and the last token. Wherever the prefixes agree that a word is over, the
finished words are therefore aligned into steps and forgotten, which loses no mass and keeps the time linear.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tracker import limits
from tracker.dialog.alignment import Scores, Steps, align
from tracker.dialog.ctc_tokens import SILENT, Token, Vocabulary, tokens_of
from tracker.dialog.words import EPSILON
from tracker.errors import InputError

# wav2vec 2.0's, and that of most models since.
FRAME_SECONDS = 0.02

# The beam is this budget shared among the frames, so few frames are summed in full.
_BUDGET, _LEAST_WIDTH = 100_000, 64
# These apply only once the beam has overflowed.
_FAINTEST_EXTENSION, _FAINTEST_SENTENCE, _MOST_SENTENCES = 1e-6, 1e-4, 40
_DISSENT = 1e-3
# Past this many words in one stretch, steps are made although the prefixes disagree.
_LONGEST_STRETCH = 8
_NO_TOKEN = -1

# In frames.
Span = tuple[float, float]


class _Prefix(NamedTuple):
    words: tuple[str, ...]
    unfinished: str
    last_token: int


class _Alignments:
    """All that give one prefix. The frames are those of the heaviest that was added."""

    __slots__ = ("heaviest", "mass", "spans", "unfinished")

    def __init__(self, mass: float, spans: tuple[Span, ...], unfinished: Span) -> None:
        self.mass, self.heaviest, self.spans, self.unfinished = mass, mass, spans, unfinished


_Beam = dict[_Prefix, _Alignments]


def ctc_steps(
    frames: ArrayLike, vocabulary: Vocabulary, blank: int | str | None, frame_length: float
) -> Steps:
    """Each step's words and scores, and its start and end in seconds."""
    if not 0 < frame_length < math.inf:
        raise InputError(f"the frame length must be above 0 seconds, not {frame_length}")
    table = _table(frames, len(vocabulary))
    search = _Search(tokens_of(vocabulary, table.shape[1], blank), _BUDGET // max(len(table), 1))
    for frame, probabilities in enumerate(_probabilities(table)):
        search.hear(frame, probabilities)
    search.finish()
    return search.steps, [
        (round(start * frame_length, 6), round(end * frame_length, 6)) for start, end in search.spans
    ]


def are_probabilities(table: NDArray[np.number]) -> bool:
    """Otherwise they are logs or logits, which a softmax treats alike."""
    return bool(table.size and table.min() >= 0 and np.allclose(table.sum(-1, dtype=float), 1, atol=0.02))


def _table(frames: ArrayLike, token_count: int) -> NDArray[np.number]:
    """[frame, token]"""
    if hasattr(frames, "detach"):
        frames = frames.detach().cpu().double()  # A torch tensor, on any device and of any precision.
    try:
        table = np.asarray(frames)
    except ValueError:
        raise InputError("the frames must all have the same number of scores") from None
    if table.dtype.kind not in "fiu":
        raise InputError(f"the frames must hold real numbers, not {table.dtype}")
    if table.ndim == 3 and 1 in table.shape[:2]:
        table = table.reshape(-1, table.shape[2])
    if table.ndim != 2 or not table.shape[1]:
        raise InputError(f"expected one utterance's scores, as frames × tokens, not the shape {table.shape}")
    if table.shape[0] == token_count and table.shape[1] > token_count + 1:
        raise InputError(
            f"the scores have the shape {table.shape} and the vocabulary {token_count:,} tokens; "
            "they must be frames × tokens, so they may need transposing"
        )
    limits.FRAMES.check(len(table))
    if len(bad := np.flatnonzero(~np.isfinite(table.max(1)))):
        raise InputError(f"frame {bad[0] + 1}: a score is not a number or infinite, or none is possible")
    return table


def _probabilities(table: NDArray[np.number]) -> Iterator[NDArray[np.float64]]:
    plain = are_probabilities(table)
    for row in table:
        scores = row.astype(np.float64)
        weights = scores if plain else np.exp(scores - scores.max())
        yield weights / weights.sum()


class _Search:
    def __init__(self, tokens: Sequence[Token], width: int) -> None:
        self.tokens, self.width = tokens, max(width, _LEAST_WIDTH)
        self.blank, *self.other_silent = (column for column, each in enumerate(tokens) if each == SILENT)
        self.beam: _Beam = {_Prefix((), "", _NO_TOKEN): _Alignments(1.0, (), (0, 0))}
        self.pruned = False
        self.steps: list[Scores] = []
        self.spans: list[Span] = []

    def hear(self, frame: int, probabilities: NDArray[np.float64]) -> None:
        if self.other_silent:
            probabilities[self.blank] += probabilities[self.other_silent].sum()
            probabilities[self.other_silent] = 0
        prefixes, beam = list(self.beam.items()), _Beam()
        for index, column, mass in self._extensions(probabilities):
            (words, unfinished, last_token), old = prefixes[index]
            spans, (start, end) = old.spans, old.unfinished
            if column == self.blank:
                column = _NO_TOKEN
            elif column == last_token:
                end = frame + 1
            else:
                text, starts_word, ends_word = self.tokens[column]
                if starts_word and unfinished:
                    words, spans, unfinished = (*words, unfinished), (*spans, (start, end)), ""
                start, end, unfinished = start if unfinished else frame, frame + 1, unfinished + text
                if ends_word and unfinished:
                    words, spans, unfinished = (*words, unfinished), (*spans, (start, end)), ""
            _add(beam, _Prefix(words, unfinished, column), mass, spans, (start, end))
        self.beam = beam
        if self._is_between_words(frame):
            self._make_steps()

    def finish(self) -> None:
        beam = _Beam()
        for (words, unfinished, _), each in self.beam.items():
            ended = (
                ((*words, unfinished), (*each.spans, each.unfinished)) if unfinished else (words, each.spans)
            )
            _add(beam, _Prefix(ended[0], "", _NO_TOKEN), each.mass, ended[1], (0, 0))
        self.beam = beam
        self._make_steps()

    def _extensions(self, probabilities: NDArray[np.float64]) -> Iterator[tuple[int, int, float]]:
        """The likeliest pairs of a prefix's index and a token, with masses that sum to 1."""
        floor = _FAINTEST_EXTENSION if self.pruned else 0.0
        columns = self._heaviest(probabilities, floor)
        masses = np.outer([each.mass for each in self.beam.values()], probabilities[columns]).ravel()
        kept = self._heaviest(masses, floor)
        indices, places = np.divmod(kept, len(columns))
        shares = masses[kept] / masses[kept].sum()
        return zip(indices.tolist(), columns[places].tolist(), shares.tolist(), strict=True)

    def _heaviest(self, masses: NDArray[np.float64], floor: float) -> NDArray[np.intp]:
        kept = np.flatnonzero(masses > floor * masses.max())
        if len(kept) > self.width:
            self.pruned = True
            kept = kept[np.argpartition(masses[kept], -self.width)[-self.width :]]
        return kept

    def _is_between_words(self, frame: int) -> bool:
        """Whether no prefix's unfinished word overlaps a word that another has finished."""
        top, best = max(self.beam.items(), key=lambda pair: pair[1].mass)
        limits.WORD_LENGTH.check(len(top.unfinished))
        if not 0 < len(top.words) < _LONGEST_STRETCH:
            return bool(top.words)
        over, begun = best.spans[-1][1], best.unfinished[0] if top.unfinished else frame + 1
        dissent = sum(
            each.mass
            for prefix, each in self.beam.items()
            if (prefix.unfinished and each.unfinished[0] < over) or (each.spans and each.spans[-1][1] > begun)
        )
        return dissent <= (_DISSENT if self.pruned else 0.0)

    def _make_steps(self) -> None:
        finished, going_on = _Beam(), _Beam()
        for prefix, each in self.beam.items():
            _add(finished, _Prefix(prefix.words, "", _NO_TOKEN), each.mass, each.spans, (0, 0))
            _add(going_on, prefix._replace(words=()), each.mass, (), each.unfinished)
        self.beam = going_on
        ranked = sorted(finished.items(), key=lambda pair: -pair[1].mass)
        if self.pruned:
            floor = _FAINTEST_SENTENCE * ranked[0][1].mass
            ranked = [pair for pair in ranked[:_MOST_SENTENCES] if pair[1].mass >= floor]
        ranked = ranked[: limits.NBEST_SENTENCES.most]
        aligned = align([(prefix.words, each.mass) for prefix, each in ranked], ranked[0][1].spans)
        for scores, span in zip(*aligned, strict=True):
            earliest = self.spans[-1][0] if self.spans else 0
            start, end = span or _span_of(scores, ranked, earliest)
            self.steps.append(scores)
            self.spans.append((max(start, earliest), max(end, earliest + 1)))
        limits.STEPS.check(len(self.steps))


def _add(beam: _Beam, prefix: _Prefix, mass: float, spans: tuple[Span, ...], unfinished: Span) -> None:
    if (known := beam.get(prefix)) is None:
        beam[prefix] = _Alignments(mass, spans, unfinished)
        return
    known.mass += mass
    if mass > known.heaviest:
        known.heaviest, known.spans, known.unfinished = mass, spans, unfinished


def _span_of(scores: Scores, ranked: Sequence[tuple[_Prefix, _Alignments]], earliest: float) -> Span:
    """For a step that the best sentence skips: where the best sentence that has its word said it."""
    word = next(word for word in scores if word != EPSILON)
    spans = (
        span
        for prefix, each in ranked[1:]
        for said, span in zip(prefix.words, each.spans, strict=True)
        if said == word and span[0] > earliest
    )
    return next(spans, (earliest, earliest + 1))
