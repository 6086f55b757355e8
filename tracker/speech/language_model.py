"""The restaurant language model and dictionary, built from the sentence patterns."""

import io
import random
import re
from collections.abc import Iterator
from functools import cache

from tracker.speech.patterns import CHOICES, EVERYDAY_WORDS, PATTERNS
from tracker.speech.pronunciation import Dictionary, sphinx_dictionary

_NAME = re.compile(r"\{(\w+)\}")
# Twice the number of foods, so that each food meets each pattern equally often.
_SENTENCES_PER_PATTERN = 2 * len(CHOICES["food"].split("|"))
_EVERYDAY_COUNT = 30
_BACKOFF_MASS = 0.5


def is_pattern(sentence: str) -> bool:
    """Whether the patterns can produce a sentence. It must be in lower case, and unpunctuated."""
    return any(
        pattern.fullmatch("".join(f"{word} " for word in sentence.split())) for pattern in _expressions()
    )


def training_sentences() -> list[str]:
    """The same on every run. Choices are dealt like cards, so that none is left out by chance."""
    shuffler = random.Random(0)

    def deal(choices: list[str]) -> Iterator[str]:
        while True:
            yield from shuffler.sample(choices, len(choices))

    decks = {name: deal(choices.split("|")) for name, choices in CHOICES.items()}

    def filled(pattern: str) -> str:
        return _NAME.sub(lambda match: filled(next(decks[match[1]])), pattern)

    sentences = (filled(pattern) for pattern in _framed_patterns() for _ in range(_SENTENCES_PER_PATTERN))
    return [" ".join(sentence.split()) for sentence in sentences]


@cache
def build() -> tuple[str, Dictionary]:
    """A trigram model in ARPA format, and the pronunciations of its words."""
    from pocketsphinx.lm import ArpaBoLM

    model = ArpaBoLM(text="\n".join(training_sentences()), add_start=True, discount_mass=_BACKOFF_MASS)
    for word in EVERYDAY_WORDS.split():
        model.grams_1[word] += _EVERYDAY_COUNT
    model.compute()
    model.prob_1["<s>"] = 1e-99  # A sentence cannot start in the middle of a turn.
    arpa = io.StringIO()
    model.write(arpa)
    return arpa.getvalue(), {
        word: ways for word, ways in sphinx_dictionary().items() if word in model.grams_1
    }


def _framed_patterns() -> list[str]:
    return [f"{{opening}} {pattern} {{closing}}" for pattern in PATTERNS]


@cache
def _expressions() -> list[re.Pattern[str]]:
    def expression(pattern: str) -> str:
        return "".join(
            f"(?:{'|'.join(map(expression, CHOICES[name[1]].split('|')))})"
            if (name := _NAME.fullmatch(word))
            else f"{re.escape(word)} "
            for word in pattern.split()
        )

    return [re.compile(expression(pattern)) for pattern in _framed_patterns()]
