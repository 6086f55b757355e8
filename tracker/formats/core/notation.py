"""A cnet on one line: `how about (thai 0.6 | italian 0.3 | <eps> 0.1) food`."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from tracker import limits
from tracker.dialog import EPSILON, Cnet
from tracker.dialog.words import INVISIBLE
from tracker.errors import InputError, quoted
from tracker.formats.core.numbers import NUMBER, NUMBER_OR_NOT_FINITE, probability, shares, written

# The look-behind keeps a run of escaped quotes from being scanned once for each.
STRING = r'(?<!\\)"(?:[^"\\]|\\.)*+"'

# A word can end in a variant's number, as in read(2), or in a smiley.
_WORD = r"[^\s()|]++(?:\(\d++\)(?![^\s()|])|(?:(?<=[:;])|(?<=[:;]-))[()]++(?!\S))?"
_PIECE = re.compile(rf"\s*+(?:\((?P<step>(?:{STRING}|[^()]|\(\d++\))*+)\)|(?P<word>{STRING}(?!\S)|{_WORD}))")
_END = r"(?=\s*+$|\s*+[|;]|\s*+[,/](?!\d)|\s)"
_SCORE = re.compile(rf"\s*+[:=]?\s*+({NUMBER_OR_NOT_FINITE}(?:\s?%)?){_END}\s*+(?:[|;,/]|(?P<open>(?=\S)))?")
_RIVAL = re.compile(rf"\s*+({STRING}|[^\s|;]+?(?=[:=]\s*+{NUMBER}%?{_END})|[^\s|;]++)")
_SEPARATOR = re.compile(r"\s*+(?:[|;]|$)")
_PLAIN = re.compile(r'[^\s()|;:="\x00-\x1f]+')
_NUMERIC = re.compile(rf"{NUMBER_OR_NOT_FINITE}%?")
_DAMAGED_SCORE = re.compile(r"0?[.,]\d")
_EMPTY_WORDS = ("", "ε", "!null", "*delete*", "<eps>")

_Rival = tuple[list[str], float | None]


def parse_cnet(text: str) -> Cnet:
    steps = list(islice(_steps(INVISIBLE.sub("", text).strip()), limits.STEPS.most + 1))
    limits.STEPS.check(len(steps))
    return Cnet.from_scores(steps)


def format_cnet(cnet: Cnet) -> str:
    return " ".join(map(_step_text, cnet.scores()))


def unquote(text: str) -> str:
    if not re.fullmatch(STRING, text):
        return text
    try:
        return str(json.loads(text, strict=False)).encode().decode()
    except ValueError:
        raise InputError(f"{quoted(text)} has a bad backslash escape") from None


def quote(text: str) -> str:
    return INVISIBLE.sub(lambda found: json.dumps(found[0])[1:-1], json.dumps(text, ensure_ascii=False))


def _steps(text: str) -> Iterator[list[tuple[str, float]]]:
    position = 0
    while position < len(text):
        piece = _PIECE.match(text, position)
        if not piece:
            rest = text[position:].strip()
            cause = {"(": "is not closed before the next one or the line's end", ")": "closes nothing"}
            raise InputError(
                f"the bracket in {quoted(rest)} {cause[rest[0]]}"
                if rest[0] in cause
                else f"rival words go in brackets, like (thai 0.6 | italian 0.4), unlike {quoted(rest)}"
            )
        position = piece.end()
        if piece["word"]:
            yield [(_word(piece["word"]), 1.0)]
            continue
        try:
            yield from spread([(list(map(_word, words)), it) for words, it in _rivals(piece["step"].strip())])
        except InputError as error:
            raise error.at(quoted(piece[0].strip())) from None


def _rivals(text: str) -> Iterator[_Rival]:
    """Each is some words and a score. A number before more words is a score only if it is a fraction."""
    position, count = 0, 0
    words: list[str] = []
    while position < len(text):
        limits.HYPOTHESES.check(count := count + 1)
        score = _SCORE.match(text, position) if words else None
        if score and (score["open"] is None or re.search(r"[.,%]", score[1])):
            yield words, probability(score[1])
            position, words = score.end(), []
        elif separator := _SEPARATOR.match(text, position):
            yield _unscored(words)
            position, words = separator.end(), []
        elif word := _RIVAL.match(text, position):
            position, words = word.end(), [*words, word[1]]
    if words or text.endswith("|") or not text:
        yield _unscored(words)


def _unscored(words: list[str]) -> _Rival:
    if words and _NUMERIC.fullmatch(words[0]) and re.search(r"[.,%]", words[0]):
        raise InputError(f"the score {quoted(words[0])} has no word before it")
    for word in filter(_DAMAGED_SCORE.match, words):
        raise InputError(f"{quoted(word)} is not a score; as a word, it goes in double quotes")
    return words, None


def spread(rivals: Sequence[_Rival]) -> Iterator[list[tuple[str, float]]]:
    """A rival of several words takes several steps."""
    scores = shares([score for _, score in rivals])
    limits.HYPOTHESES.check(max(len(words) for words, _ in rivals) * len(rivals) // 10)
    for step in zip_longest(*(words or [EPSILON] for words, _ in rivals), fillvalue=EPSILON):
        yield list(zip(step, scores, strict=True))


def _word(text: str) -> str:
    word = EPSILON if text.lower() in _EMPTY_WORDS else unquote(text)
    return word if word.strip() else EPSILON


def _word_text(word: str) -> str:
    plain = _PLAIN.fullmatch(word) and not _NUMERIC.match(word) and word.lower() not in _EMPTY_WORDS
    is_plain = plain and word[0] not in ",/" and not INVISIBLE.search(word)
    return word if word == EPSILON or is_plain else quote(word)


def _step_text(scores: dict[str, float]) -> str:
    if list(scores.values()) == [1.0]:
        return _word_text(next(iter(scores)))
    return "(" + " | ".join(f"{_word_text(word)} {written(score)}" for word, score in scores.items()) + ")"
