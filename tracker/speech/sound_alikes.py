"""The words that a recogniser might hear in place of another, by edit distance between their phones."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tracker.dialog.words import normalise
from tracker.speech import sphinx
from tracker.speech.patterns import EVERYDAY_WORDS
from tracker.speech.pronunciation import Dictionary, pronunciations, sphinx_dictionary

_VOWELS = "IY IH EY,EH AE IH AH,AA AO AH AW,OW UW UH OY,AY EY OY,ER AH"
_CONSONANTS = "P T K,B D G,P B,T D,K G,F TH S HH,V DH Z,F V,S Z,TH DH,SH ZH CH JH S,M N NG,L R W Y,R ER"
# What it costs to hear a phone as one of its group, as another vowel, and as anything else; or to miss it.
_NEAR, _VOWEL, _FAR, _GAP = 0.4, 0.7, 1.0, 0.8
_LONGEST = 14
_RIVALS, _MOST_OWN_WORDS, _ENGLISH_WORDS = 16, 5_000, 4_000
_SHARPNESS = 9.0
# A dialog system's recogniser favours its own domain's words.
_OWN_SHARE = 0.8
# Simulated cnets end up on projectors.
_RUDE = re.compile(
    r"fuck|shit|bitch|cunt|whore|slut|nigg|fag|piss|bastard|^(ass|dick|cock|rape|sex|porn|pussy)"
)


class SoundAlikes:
    """Rivals come from the words that are `said`, and from common English."""

    def __init__(self, said: Iterable[str]) -> None:
        self.has_dictionary = sphinx.is_installed()
        self._dictionary: Dictionary = sphinx_dictionary() if self.has_dictionary else {}
        counts = Counter(said).most_common(_MOST_OWN_WORDS)
        total = sum(count for _, count in counts)
        shares = Counter({word: _OWN_SHARE * count / total for word, count in counts})
        shares.update({word: (1 - _OWN_SHARE) * share for word, share in _english(self.has_dictionary)})
        self._words = list(shares)
        self._keys = np.array([normalise(word, False) for word in self._words])
        self._priors = np.array(list(shares.values())) ** 0.3

        phones = [self._phones(word) for word in self._words]
        self._ids = {phone: id for id, phone in enumerate(sorted({each for word in phones for each in word}))}
        self._lengths = np.array([len(each) for each in phones])
        self._codes = np.zeros((_LONGEST, len(phones)), np.intp)  # [phone, word]
        for column, each in enumerate(phones):
            self._codes[: len(each), column] = [self._ids[phone] for phone in each]
        self._found: dict[str, tuple[list[str], NDArray[np.float64]]] = {}

    def draw(self, word: str, count: int, random: np.random.Generator) -> list[str]:
        """Up to `count` different rivals. The closer and the commoner tend to come first."""
        if word not in self._found:
            self._found[word] = self._closest(word)
        rivals, log_weights = self._found[word]
        order = np.argsort(-(log_weights + random.gumbel(size=len(rivals))))
        return [rivals[index] for index in order[:count]]

    def _closest(self, word: str) -> tuple[list[str], NDArray[np.float64]]:
        phones = self._phones(word)
        others = np.flatnonzero(self._keys != normalise(word, False))
        others = others[np.argsort(abs(self._lengths[others] - len(phones)), kind="stable")[:_MOST_OWN_WORDS]]
        lengths = self._lengths[others]
        codes = self._codes[: lengths.max(), others]
        gaps = _GAP * np.arange(len(codes) + 1, dtype=np.float32)[:, None]
        distances = np.repeat(gaps, len(others), 1)  # [beginning of the other word, other word]
        for phone in phones:
            costs = np.array([_cost(phone, other) for other in self._ids], np.float32)
            reached = distances + _GAP
            np.minimum(reached[1:], distances[:-1] + costs[codes], out=reached[1:])
            distances = np.minimum.accumulate(reached - gaps) + gaps
        unlikeness = distances[lengths, np.arange(len(others))] / math.sqrt(len(phones) + 1)
        log_weights = np.log(self._priors[others]) - _SHARPNESS * unlikeness.round(3)
        best = np.argsort(-log_weights, kind="stable")[:_RIVALS]
        return [self._words[index] for index in others[best]], log_weights[best]

    def _phones(self, word: str) -> list[str]:
        """In another alphabet, letters stand for phones."""
        ways = pronunciations(word, self._dictionary)
        return (ways[0].split() if ways else list(word))[:_LONGEST]


@cache
def _cost(phone: str, other: str) -> float:
    if phone == other:
        return 0.0
    if any({phone, other} <= set(group.split()) for group in f"{_VOWELS},{_CONSONANTS}".split(",")):
        return _NEAR
    return _VOWEL if {phone, other} <= set(re.split("[ ,]", _VOWELS)) else _FAR


@cache
def _english(has_dictionary: bool) -> list[tuple[str, float]]:
    """Common words, each with its share of English."""
    if not has_dictionary:
        return [(word, 1 / _ENGLISH_WORDS) for word in EVERYDAY_WORDS.split()]
    words = (word for word in sphinx_dictionary() if word.isalpha() and normalise(word) == word)
    shares = sphinx.english_shares(word for word in words if len(word) > 1 and not _RUDE.search(word))
    return sorted(shares.items(), key=lambda pair: -pair[1])[:_ENGLISH_WORDS]
