"""The lines of SRILM's three layouts of n-best list. `tracker.formats.nbest` reads the files."""

import math
import re

from tracker.errors import InputError, quoted
from tracker.formats.core.numbers import NUMBER, number
from tracker.formats.core.sentences import Sentence, Word

HEADER = re.compile(r"NBestList([12])[.,]0$", re.IGNORECASE)
# SRILM's default. It also divides each total by this, before it makes posteriors.
LANGUAGE_WEIGHT = 8

_BYTELOG = 1024 * math.log10(1.0001)
_COLUMNS = re.compile(rf"({NUMBER})\s++({NUMBER})\s++(\d{{1,5}})(\s.*|)")
_TOTAL = re.compile(rf"\(\s*+({NUMBER})\s*+\)(.*)")
_TIMED = re.compile(
    rf"\s*+(\S++)\s++\(\s++st:\s++({NUMBER})\s++et:\s++({NUMBER})\s++g:\s++({NUMBER})\s++a:\s++({NUMBER})\s++\)"
)


def has_columns(line: str) -> bool:
    """`acoustic language count words`. The count leaves out <s> and </s>, and may leave out pauses."""
    if not (match := _COLUMNS.fullmatch(line)):
        return False
    words = match[4].split()
    marks = sum(word.startswith(("<", "[", "-pau-", "@")) for word in words)
    return len(words) - marks <= int(match[3]) <= len(words)


def sentence(line: str, layout: str) -> Sentence:
    """`layout` is the header's version, or empty for three columns. The score is in log10."""
    if not layout:
        if not has_columns(line):
            raise InputError("expected an acoustic score, a language score, a count and that many words")
        acoustic, language, _, *words = line.split()
        return Sentence.of(" ".join(words), number(acoustic) + LANGUAGE_WEIGHT * number(language))
    if not (match := _TOTAL.fullmatch(line)):
        raise InputError(f"expected a score in brackets, such as (-3000), not {quoted(line)}")
    if layout == "2":
        return _timed(match[2])
    if mark := re.search(r"\(\s*-?\d++\s*\)(?<!\w\(\d\))|\bst:", match[2]):
        raise InputError(f"{quoted(mark[0])} stands among the words")
    return Sentence.of(match[2], number(match[1]) * _BYTELOG)


def _timed(text: str) -> Sentence:
    """SRILM weighs the words' own scores, and does not use the total."""
    words: list[Word] = []
    position, total, last_end = 0, 0.0, -math.inf
    while position < len(text):
        if not (match := _TIMED.match(text, position)):
            raise InputError(f"expected a word and ( st: et: g: a: ), not {quoted(text[position:].strip())}")
        start, end, language, acoustic = map(number, match.groups()[1:])
        # Phones and states follow their word, and lie within its time.
        if end > last_end:
            words.append(Word(match[1], None, start, last_end := end))
            total += acoustic + LANGUAGE_WEIGHT * language
        position = match.end()
    return Sentence.of("", total * _BYTELOG, words)
