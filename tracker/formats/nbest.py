"""N-best lists in plain text: a sentence a line, with or without keys, ranks and scores."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tracker import limits
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, quoted
from tracker.formats.core.contract import Evidence, Format, Notes, Utterance, at
from tracker.formats.core.numbers import NUMBER, NUMBER_OR_NOT_FINITE, number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.scores import is_score_file, score_table
from tracker.formats.core.sentences import Sentence, sentences_to_cnet
from tracker.formats.core.source import Source
from tracker.formats.core.symbols import word_lookup
from tracker.formats.core.titles import TITLE_LINES, data_lines

_SCORE = rf"[(\[\"]?(?P<score>{NUMBER_OR_NOT_FINITE}(?: ?%)?)[)\]\"]?"
_GAP = r"(?:\s*+[,;:|]\s*+|\s++)"
_KEY = re.compile(r"(?P<key>(?P<utterance>\S+)-\d{1,9})(?:\s++|$)(?P<text>.*)")
_RANK = re.compile(r"(?P<rank>\d{1,5})(?:[.)]\s|[,;:]|\s)\s*+(?P<text>.*)")
_MOSES = re.compile(
    rf"(?P<utterance>\S+) \|\|\|(?P<text>[^|]*+)\|\|\|(?:.*\|\|\|)?\s*+{_SCORE}(?: \|\|\|.*)?"
)
_SRILM = re.compile(
    rf"(?P<acoustic>{NUMBER})\s++(?P<language>{NUMBER})\s++(?P<count>\d{{1,5}})(?P<text>\s.*|)"
)
_LEADING = re.compile(rf"{_SCORE}(?:{_GAP}|$)(?P<text>.*)")
_TRAILING = re.compile(rf"(?P<text>.*?)(?:^|[\s,;:|]){_SCORE}")
_NOTATION = re.compile(
    r"^(?:user|system|dialog)\s*:|\([^()]*(?:\||[^\d\s().,+-]\S*\s+[\d.])|\s\[\s", re.IGNORECASE
)
_TABLE_ROW = re.compile(rf"(?:[^\s,;]++[,;\t]){{0,3}}?\d++[,;\t ][^\s,;\d]++[,;\t ]{_SCORE}")
# SRILM's default weight for the language model's column.
_LANGUAGE_WEIGHT = 8
_LONG_WORD = 20


class _Line(NamedTuple):
    number: int
    text: str
    key: str = ""
    utterance: str = ""
    score: str | None = None


def recognises(source: Source) -> bool:
    """Bare sentences could as well be a dialog, so they need --format."""
    head = [line for line in source.head if not line.startswith("#")]
    if any(map(_NOTATION.search, head)) or all(map(_TABLE_ROW.fullmatch, head[-3:])):
        return False
    start = next((index for index, line in enumerate(head[: TITLE_LINES + 1]) if _is_marked(line)), None)
    data = head[start:] if start is not None else []
    # A lone 0 or 1 is a score only among other scores.
    has_evidence = any(_is_marked(line, lone_digit=False) for line in data)
    return has_evidence and len(data) >= 2 and len(data) >= (start or 0) and all(map(_is_marked, data))


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    if is_score_file(source) and not all(line.split()[-1].isdigit() for line in source.head):
        raise InputError("this has scores but no words; it goes with an n-best list (see --scores)")
    has_marks = 2 * sum(map(_is_marked, source.head)) >= len(source.head)
    numbered = data_lines(source, _is_marked if has_marks else bool, notes)
    lines = _keyed(list(_bounded(numbered)))
    lines = _with_score_file(lines, options.scores) if options.scores else _scored(lines, notes)
    look_up = word_lookup(options, (word for line in lines for word in line.text.split()))
    lists: dict[str, list[Sentence]] = {}
    size = 0
    for line in lines:
        with at(f"line {line.number}"):
            text = " ".join(map(look_up, line.text.split()))
            score = None if line.score is None else number(line.score)
            lists.setdefault(line.utterance, []).append(Sentence.of(text, score))
            limits.NBEST_FILE_WORDS.check(size := size + text.count(" ") + 1)
    scores = [[each.score for each in sentences if each.score is not None] for sentences in lists.values()]
    is_srilm = not options.scores and all(_is_srilm(line) for line in source.head[-2:])
    domain = options.score_domain or (ScoreDomain.LOG10 if is_srilm else _likely_domain(scores))
    for id, sentences in lists.items():
        with at(f"utterance {quoted(id or source.stem)}"):
            yield Utterance(id, sentences_to_cnet(sentences, domain, options, notes))


def _bounded(numbered: Iterable[tuple[int, str]]) -> Iterator[_Line]:
    """Refuses a list that is too large before all of it is in memory."""
    sizes: Counter[str] = Counter()
    for line_number, text in numbered:
        if not text.startswith("#"):
            with at(f"line {line_number}"):
                limits.ALIGNED_WORDS.check(len(text) // _LONG_WORD)
                match = _KEY.match(text) or _MOSES.match(text)
                sizes[utterance := match["utterance"] if match else ""] += 1
                limits.NBEST_SENTENCES.check(sizes[utterance])
                limits.DIALOGS.check(len(sizes))
            yield _Line(line_number, text)


def _is_srilm(line: str) -> bool:
    match = _SRILM.fullmatch(line)
    return match is not None and int(match["count"]) in (
        len(match["text"].split()) - extra for extra in (0, 2)
    )


def _is_marked(line: str, lone_digit: bool = True) -> bool:
    """It has a key, or a number that can only be a score. `table for 2` has neither."""
    scored = (match for pattern in (_LEADING, _TRAILING) if (match := pattern.fullmatch(line)))
    signs = r"[-−.,%nN]|\d{3}" + ("|^[01]$" if lone_digit else "")
    has_score = any(re.search(signs, match["score"]) for match in scored)
    return has_score or bool(_KEY.fullmatch(line) or _MOSES.fullmatch(line))


def _matches(pattern: re.Pattern[str], lines: Sequence[_Line], what: str) -> list[re.Match[str]]:
    """Every line's match, or none. A few lines that break the pattern of the rest are a fault."""
    matches = [pattern.fullmatch(line.text) for line in lines]
    found = [match for match in matches if match]
    if what and len(lines) > len(found) > len(lines) / 2:
        odd = lines[matches.index(None)]
        raise InputError(f"line {odd.number}: it has no {what}, unlike the other lines; it may be cut off")
    return found if len(found) == len(lines) else []


def _keyed(lines: list[_Line]) -> list[_Line]:
    if matches := _matches(_KEY, lines, "key such as utt-1"):
        pairs = zip(lines, matches, strict=True)
        return [_Line(line.number, match["text"], match["key"], match["utterance"]) for line, match in pairs]
    if (matches := _matches(_RANK, lines, "")) and len(lines) > 1:
        ranks = [int(match["rank"]) for match in matches]
        if (
            ranks[0] < 2
            and all(later == earlier + 1 for earlier, later in pairwise(ranks))
            and "|||" not in lines[0].text
        ):
            return [line._replace(text=match["text"]) for line, match in zip(lines, matches, strict=True)]
    return lines


def _scored(lines: list[_Line], notes: Notes) -> list[_Line]:
    if lines and all(_is_srilm(line.text) for line in lines):
        notes.assume(f"The columns are SRILM's. The language model's score counts {_LANGUAGE_WEIGHT} times.")
        return [
            line._replace(
                text=match["text"],
                score=repr(number(match["acoustic"]) + _LANGUAGE_WEIGHT * number(match["language"])),
            )
            for line, match in zip(lines, _matches(_SRILM, lines, ""), strict=True)
        ]
    candidates = [found for each in (_MOSES, _LEADING, _TRAILING) if (found := _matches(each, lines, ""))]
    # Whole numbers that never differ, as in `table for 2`, or that come with --words, are words.
    scored = [found for found in candidates if _are_scores([match["score"] for match in found], lines)]
    if not scored:
        for pattern in (_LEADING, _TRAILING):
            if any(_is_marked(line.text) and re.search(r"\d[.,]\d", line.text) for line in lines):
                _matches(pattern, lines, "score")
        return lines
    return [
        line._replace(
            text=match["text"].strip(' \t,;:|"'),
            score=match["score"],
            utterance=match.groupdict().get("utterance", line.utterance),
        )
        for line, match in zip(lines, scored[0], strict=True)
    ]


def _are_scores(texts: list[str], lines: list[_Line]) -> bool:
    if any(not text.isdigit() for text in texts):
        return True
    are_ids = all(word.isdigit() for line in lines for word in line.text.split())
    return not are_ids and len(set(texts)) > 1 and not lines[0].key


def _with_score_file(lines: list[_Line], source: Source) -> list[_Line]:
    table = score_table(source)
    keys = [line.key or str(index) for index, line in enumerate(lines)]
    if table.keys().isdisjoint(keys) and len(table) == len(lines) and "0" in table:
        keys = list(table)
    for line, key in zip(lines, keys, strict=True):
        if key not in table:
            raise InputError(
                f"line {line.number}: {source.name} has no score for {quoted(line.key or line.text)}"
            )
    return [line._replace(score=table[key]) for line, key in zip(lines, keys, strict=True)]


def _likely_domain(lists: list[list[float]]) -> ScoreDomain:
    scores = [score for each in lists for score in each] or [1.0]
    lowest, highest = min(scores), max(scores)
    if -1 <= lowest < 0 < highest <= 1:
        raise InputError(
            f"the probability {lowest:g} is negative, unless the scores are logs (see --score-domain)"
        )
    if lowest >= 0 and highest <= 1:
        return ScoreDomain.PROBABILITY
    if (
        highest > 0
        and all(each == sorted(each) for each in lists)
        and any(len(set(each)) > 1 for each in lists)
    ):
        return ScoreDomain.COST
    if lowest >= 0 and all(sum(each) <= 100.5 for each in lists):
        return ScoreDomain.PERCENT
    return ScoreDomain.LN


FORMAT = Format("nbest", "N-best list", recognises, read, Evidence.LOOSE_SHAPE)
