"""N-best lists in plain text: a sentence a line, with or without keys, ranks and scores."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, pairwise, takewhile
from pathlib import PurePath
from typing import NamedTuple

from tracker import limits
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats import srilm_nbest
from tracker.formats.core import Evidence, Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.numbers import NUMBER_OR_NOT_FINITE, is_number, number
from tracker.formats.core.plain import RIVALS_ALIKE, likeness, stray
from tracker.formats.core.scores import (
    fall,
    is_score_file,
    likely_domain,
    may_be_shares,
    named_domain,
    score_table,
    sum_to,
    undecided,
)
from tracker.formats.core.second_list import second_list
from tracker.formats.core.sentences import Sentence, sentences_to_cnet
from tracker.formats.core.symbols import is_id, word_lookup
from tracker.formats.core.titles import TITLE_LINES, data_lines, starts_with

_SCORE = rf"[(\[\"]?(?P<score>{NUMBER_OR_NOT_FINITE}(?: ?%)?)[)\]\"]?"
_KEY = re.compile(r"(?P<key>(?P<utterance>[^\s,;:]*?\w)-(?P<rank>\d{1,9}))(?:\s++|[,;]|$)(?P<text>.*)")
_RANK = re.compile(r"(?!00)(?P<rank>\d{1,5})(?:[.)]\s|[,;:]|\s)\s*+(?P<text>.*)")
_MOSES = re.compile(
    rf"(?P<utterance>\S+)\s++\|\|\|(?P<text>(?:(?!\w= )[^|])*+)\|\|\|"
    rf"(?:[^|]*+\|\|\|)?\s*+{_SCORE}(?:\s++\|\|\|[^|]*+)?"
)
_LEADING = re.compile(rf"{_SCORE}(?:(?!,\d)\s*+[,;:|]\s*+|\s++|$)(?P<text>.*)")
_TRAILING = re.compile(rf"(?P<text>.*?)(?:^|[\s;:|]|(?<!\d),|,(?!\d+$)){_SCORE}")
_NOTATION = re.compile(
    r"^(?:user|system|dialog)\s*:|\([^()]*(?:\||[^\d\s().,+-]\S*\s+[\d.])|\s\[\s", re.IGNORECASE
)
_LABEL = re.compile(r"\s[(\[]?(?:score|conf|confidence|prob|probability|logprob)$", re.IGNORECASE)
_OTHER_COLUMN = re.compile(r"(?:^|[,;\t])\W*+(start|end|time|duration|count|price|wer)\W*(?:[,;\t]|$)")
_LONG_WORD = 20
_SECOND_LIST = "another utterance's list seems to start here. Give each list's lines keys, such as utt-1"


class _Line(NamedTuple):
    number: int
    text: str
    key: str = ""
    utterance: str = ""
    score: float | None = None


def recognises(source: Source) -> bool:
    """Most lines have a key or a score. Bare sentences could as well be a dialog, so they need --format."""
    if starts_with(source, srilm_nbest.HEADER.match):
        return True
    head = [line for line in source.head if not line.startswith("#")]
    start = next((index for index, line in enumerate(head[: TITLE_LINES + 1]) if _is_marked(line)), len(head))
    data = head[start:]
    if len(data) < max(2, start) or source.head[0].startswith("#!") or any(map(_NOTATION.search, head)):
        return False
    # A number that only ever follows words such as `at` or `for` was spoken.
    has_evidence = any(_is_marked(line, lone_digit=False) and not _is_speech(line) for line in data)
    return has_evidence and 2 * sum(map(_is_marked, data)) > len(data)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    if is_score_file(source) and not all(line.split()[-1].isdigit() for line in source.head):
        raise InputError("this has scores but no words; it goes with an n-best list", "scores")
    layout, lines = _lines(source, notes)
    lists: dict[str, list[Sentence]] = {}
    if layout or (
        not options.scores and 2 * sum(srilm_nbest.has_columns(each.text) for each in lines) > len(lines)
    ):
        domain, scale = ScoreDomain.LOG10, 1 / srilm_nbest.LANGUAGE_WEIGHT
        notes.assume("As in SRILM, a language score counts 8 times, and the total is divided by 8.")
        for line in lines:
            with at(f"line {line.number}"):
                lists.setdefault(line.utterance, []).append(srilm_nbest.sentence(line.text, layout))
    else:
        domain, lists = _lists(lines, _with_header(source, lines, options), notes)
        scale = 1.0
    gaps = [index for index in range(1, len(lines)) if lines[index].number > lines[index - 1].number + 1]
    if "" in lists and (second := second_list(lists[""], gaps)):
        raise InputError(_SECOND_LIST, place=f"line {lines[second].number}")
    for id, sentences in lists.items():
        with at(f"utterance {quoted(id or source.stem)}"):
            yield Utterance(id, sentences_to_cnet(sentences, domain, options, notes, scale))


def _lines(source: Source, notes: Notes) -> tuple[str, list[_Line]]:
    """The version in SRILM's header, if there is one, and the lines without their keys or ranks."""
    if starts_with(source, srilm_nbest.HEADER.match):
        header, *lines = _bounded(data_lines(source, srilm_nbest.HEADER.match, notes))
        return header.text[-3], lines
    has_marks = 2 * sum(map(_is_marked, source.head)) >= len(source.head)
    lines = list(_bounded(data_lines(source, _is_marked if has_marks else bool, notes)))
    for line_number, title in source.lines():
        if not lines or line_number == lines[0].number:
            break
        if not title.startswith("#") and likeness([_letters(title), _letters(lines[0].text)]) >= RIVALS_ALIKE:
            raise InputError(f"line {line_number}: it has no key or score, unlike the other lines")
    return "", _keyed(lines)


def _with_header(source: Source, lines: list[_Line], options: ReadOptions) -> ReadOptions:
    """A header above the list can say what its numbers are."""
    above = takewhile(lambda pair: lines and pair[0] < lines[0].number, source.lines())
    header = next((line[:200].lower() for _, line in reversed(list(above)) if line), "")
    if not options.format and (column := _OTHER_COLUMN.search(header)):
        raise InputError(f"the header names a column {quoted(column[1])}, which an n-best list does not have")
    is_header = len(header.replace(",", " ").split()) < 4
    return replace(
        options, score_domain=options.score_domain or (named_domain(header) if is_header else None)
    )


def _lists(
    lines: list[_Line], options: ReadOptions, notes: Notes
) -> tuple[ScoreDomain, dict[str, list[Sentence]]]:
    is_moses = not options.scores and bool(_matches(_MOSES, lines, "Moses's ||| fields"))
    lines = _with_score_files(lines, options, notes) if options.scores else _scored(lines)
    are_ids = all(is_id(word) for line in lines for word in line.text.split())
    look_up = word_lookup(options, (word for line in lines for word in line.text.split()))
    groups: dict[str, list[_Line]] = {}
    for line in lines:
        with at(f"line {line.number}"):
            if is_moses and line.utterance in groups and line.utterance != next(reversed(groups)):
                raise InputError(f"the id {quoted(line.utterance)} comes back after another list")
            if not (options.format or are_ids or is_moses):
                _check_words(line)
            text = " ".join(map(look_up, line.text.split()))
            groups.setdefault(line.utterance, []).append(line._replace(text=text))
    scores = [[line.score for line in group if line.score is not None] for group in groups.values()]
    if not (options.format or options.scores or is_moses):
        _check_rivals(list(groups.values()), scores)
    is_log = is_moses and not all(0 <= score <= 1 for each in scores for score in each)
    domain = options.score_domain or (ScoreDomain.LN if is_log else _domain(scores, are_ids, options))
    return domain, {
        id: [Sentence.of(line.text, line.score) for line in group] for id, group in groups.items()
    }


def _bounded(numbered: Iterable[tuple[int, str]]) -> Iterator[_Line]:
    """Refuses a list that is too large before all of it is in memory."""
    sizes: Counter[str] = Counter()
    words = 0
    for line_number, text in numbered:
        if not text.startswith("#"):
            with at(f"line {line_number}"):
                limits.ALIGNED_WORDS.check(len(text) // _LONG_WORD)
                limits.NBEST_FILE_WORDS.check(words := words + text.count(" "))
                match = _KEY.match(text) or _MOSES.match(text)
                utterance = match["utterance"] if match else ""
                sizes[utterance] += not srilm_nbest.HEADER.match(text)
                limits.NBEST_SENTENCES.check(sizes[utterance])
                limits.DIALOGS.check(len(sizes))
            yield _Line(line_number, text)


def _is_marked(line: str, lone_digit: bool = True) -> bool:
    """It has a key, or a number that can only be a score. `table for 2` has neither."""
    texts = [line, *(rank["text"] for rank in [_RANK.fullmatch(line)] if rank)]
    scored = (match for each in (_LEADING, _TRAILING) for text in texts if (match := each.fullmatch(text)))
    # A lone 0 or 1 is a score only among other scores.
    signs = r"[-−.,%nN]|\d{3}" + ("|^[01]$" if lone_digit else "")
    has_score = any(re.search(signs, match["score"]) for match in scored)
    return has_score or bool(_KEY.fullmatch(line) or _MOSES.fullmatch(line))


def _is_speech(line: str) -> bool:
    return not stray(line) and not _LEADING.fullmatch(line) and bool(re.search(r" \d+[.,]\d+$", line))


def _letters(line: str) -> str:
    return " ".join(re.sub(r"\S*\d\S*", "", line[:200]).split()) or line


def _matches(pattern: re.Pattern[str], lines: Sequence[_Line], what: str) -> list[re.Match[str]]:
    """Every line's match, or none. A few lines that break the pattern of the rest are a fault."""
    matches = [pattern.fullmatch(line.text) for line in lines]
    found = [match for match in matches if match]
    if what and len(lines) > len(found) > len(lines) / 2:
        odd = lines[matches.index(None)]
        raise InputError(f"line {odd.number}: it has no {what}, unlike the other lines: {quoted(odd.text)}")
    return found if len(found) == len(lines) else []


def _keyed(lines: list[_Line]) -> list[_Line]:
    if matches := _matches(_KEY, lines, "key such as utt-1"):
        pairs = list(zip(lines, matches, strict=True))
        seen: dict[str, int] = {}
        for line, match in pairs:
            if (earlier := seen.setdefault(match["key"], line.number)) != line.number:
                raise InputError(
                    f"line {line.number}: line {earlier} has the key {quoted(match['key'])} too. "
                    "A key is an utterance's id and a sentence's rank, such as utt-1"
                )
        return [_Line(line.number, match["text"], match["key"], match["utterance"]) for line, match in pairs]
    if sum(bool(re.match(r"\d+[.)]\s", line.text)) for line in lines) > len(lines) / 2:
        _matches(_RANK, lines, "rank")
    matches = _matches(_RANK, lines, "") if len(lines) > 1 and "|||" not in lines[0].text else []
    ranks = [int(match["rank"]) for match in matches]
    if ranks and _count_up(ranks):
        return [line._replace(text=match["text"]) for line, match in zip(lines, matches, strict=True)]
    if ranks[:2] == [1, 2] and 1 in ranks[1:] and _count_up(ranks[: (again := ranks.index(1, 1))]):
        raise InputError(_SECOND_LIST, place=f"line {lines[again].number}")
    return lines


def _scored(lines: list[_Line]) -> list[_Line]:
    candidates = [found for each in (_MOSES, _LEADING, _TRAILING) if (found := _matches(each, lines, ""))]
    # Whole numbers that never differ, as in `table for 2`, or that come with --words, are words.
    scored = [found for found in candidates if _are_scores([match["score"] for match in found], lines)]
    if not scored:
        if any(re.search(r"\d[.,]\d|(?<!\S)-\d", line.text) for line in lines):
            _matches(_LEADING, lines, "score")
            _matches(_TRAILING, lines, "score")
        return lines
    # Of two columns, a whole number is more likely a word than one with a sign or a fraction is.
    best = max(scored, key=lambda found: not all(match["score"].isdigit() for match in found))
    *others, last = (match["score"] for match in best)
    if (
        best[0].re is _TRAILING
        and len(others) > 1
        and all(re.match(rf"{re.escape(last)}\d+\.", each) for each in others[-2:])
    ):
        raise InputError(f"line {lines[-1].number}: its score, {last}, seems to be cut off")
    lines = [_with_score(line, match) for line, match in zip(lines, best, strict=True)]
    if best[0].re is _TRAILING and all(_LABEL.search(line.text) for line in lines):
        return [line._replace(text=_LABEL.sub("", line.text)) for line in lines]
    return lines


def _with_score(line: _Line, match: re.Match[str]) -> _Line:
    with at(f"line {line.number}"):
        utterance = match.groupdict().get("utterance", line.utterance)
        text = match["text"].strip(' \t,;:|"').removeprefix("- ").removesuffix(" -")
        return _Line(line.number, text, line.key, utterance, number(match["score"]))


def _are_scores(texts: list[str], lines: list[_Line]) -> bool:
    if any(not text.isdigit() for text in texts):
        return True
    are_ids = all(word.isdigit() for line in lines for word in line.text.split())
    are_running = len(texts) > 2 and all(float(b) == float(a) + 1 for a, b in pairwise(texts))
    return (
        not (are_ids or are_running or texts[0].startswith("00")) and len(set(texts)) > 1 and not lines[0].key
    )


def _check_words(line: _Line) -> None:
    tokens = line.text.split()
    keys = [token for token in tokens if line.key and token.startswith(f"{line.utterance}-")]
    keys += re.findall(r"^\d+[.)](?=\s)", line.text)
    if token := stray(line.text) or "".join(keys):
        if is_number(token) and line.score is not None:
            columns = ", ".join([f"{line.score:g}", *filter(is_number, tokens)][:6])
            raise InputError(
                f"it has several columns of numbers ({columns}). An n-best list has one score column: "
                "keep only each sentence's total"
            )
        raise InputError(f"{quoted(token)} is not a spoken word, a score or a key such as utt-1", "format")
    if ("\t" in line.text and " " in line.text) or re.match(r"[^\s,]++,[^\W\d]", line.text):
        raise InputError("it has another column beside its sentence and its score", "format")


def _check_rivals(groups: list[list[_Line]], scores: list[list[float]]) -> None:
    """Lines with ids, times or counts look the same. Rivals are alike, or have scores such as a list has."""
    lists = [group for group in groups if len(group) > 1][:50]
    alike = 2 * sum(likeness([line.text for line in group]) >= RIVALS_ALIKE for group in lists) >= len(lists)
    # Utterances are numbered 0001, and a list's sentences 1.
    are_ranks = groups[0][0].key and not re.search(r"-0\d\d++$", groups[0][0].key)
    if not scores[0]:
        ranks = [sorted(int(line.key.rpartition("-")[2] or 0) for line in group) for group in groups]
        is_ranked = (
            (are_ranks and all(map(_count_up, ranks))) if groups[0][0].key else not _has_column(groups[0])
        )
        if not (alike and is_ranked):
            raise InputError(
                "the lines have ids and no scores. They could be separate utterances, or the rival "
                "sentences of an n-best list",
                "format transcripts",
                "format nbest",
                "scores",
            )
        return
    if _has_column(groups[0]):
        raise InputError(
            "the lines have several columns of numbers or ids. A list has one score column, and a table "
            "needs a header that names its step, word and score columns",
            "format",
        )
    are_weights = sum_to(1, scores) or sum_to(100, scores) or (fall(scores) and may_be_shares(scores))
    if groups[0][0].key and not are_ranks:
        are_weights = sum_to(1, scores)
    if not (alike or are_weights or are_ranks):
        raise InputError(
            "each line has a number, but the lines are too unlike one another to be taken for rival "
            "sentences with their scores",
            "format nbest",
        )


def _count_up(numbers: Sequence[int]) -> bool:
    return numbers[0] < 2 and all(later == earlier + 1 for earlier, later in pairwise(numbers))


def _has_column(lines: list[_Line]) -> bool:
    """Whether the sentences hold ids, ranks or times. Where only their numbers differ, those were spoken."""
    rows = [line.text.split() for line in lines if line.text]
    if rows and all(re.match(r"[a-z]++\d", row[0]) for row in rows):
        return True
    if len({tuple(filterfalse(is_id, row)) for row in rows}) < 2 and len(lines) > 1:
        return False
    for place in (0, 1, 2, -1):
        cells = [
            row[place] for row in rows if len(row) > place and is_id(row[place]) and len(row[place]) < 20
        ]
        if cells and len(cells) == len(rows) and not all(map(is_id, rows[0])):
            differ, are_times = len(set(cells)) > 1, place == 2 and all(map(is_id, rows[0][1:4]))
            if place == 0 and (differ or len(rows[0]) == 2):
                return True
            if differ and (are_times or _count_up(list(map(int, cells)))):
                return True
    return False


def _with_score_files(lines: list[_Line], options: ReadOptions, notes: Notes) -> list[_Line]:
    """The scores of several files add up, as Kaldi's acoustic and language costs do."""
    files = options.score_files
    columns = [_column(lines, source) for source in files]
    if len(files) > 1:
        sizes = [sum(map(abs, column)) for column in columns]
        named = [bool(re.search(r"(?<![a-z])a[cm]|acoustic", PurePath(each.name).name)) for each in files]
        acoustic = named.index(True) if sum(named) == 1 else sizes.index(max(sizes))
        scale = 1.0 if options.acoustic_scale is None else options.acoustic_scale
        text = f"The files' scores are added. Those of {files[acoustic].name} are taken to be acoustic"
        notes.assume(f"{text}, and scaled by {scale:g}.", "acoustic_scale", scale)
        columns[acoustic] = [scale * score for score in columns[acoustic]]
    return [line._replace(score=sum(scores)) for line, *scores in zip(lines, *columns, strict=True)]


def _column(lines: list[_Line], source: Source) -> list[float]:
    table = score_table(source)
    keys = [line.key or str(index) for index, line in enumerate(lines)]
    if table.keys().isdisjoint(keys) and len(table) == len(lines) and "0" in table:
        keys = list(table)
    for line, key in zip(lines, keys, strict=True):
        if key not in table:
            raise InputError(
                f"line {line.number}: {source.name} has no score for {quoted(line.key or line.text)}"
            )
    if not lines[0].key and len(table) > len(lines):
        raise InputError(f"it has {len(lines)} sentences, but {source.name} has {len(table)} scores")
    return [table[key] for key in keys]


def _domain(scores: list[list[float]], are_ids: bool, options: ReadOptions) -> ScoreDomain:
    """Kaldi's nbest-to-linear writes word ids, and costs in no order. Acoustic costs can be negative."""
    files = options.score_files
    if any("cost" in PurePath(source.name).name.lower() for source in files):
        return ScoreDomain.COST
    if len(files) > 1:
        columns = [score_table(source).values() for source in files]
        are_logs = max(map(max, columns)) <= 0
        if not are_logs and all(0 <= min(each) <= max(each) <= 1 for each in columns):
            raise InputError(
                "the files' scores are added, so they must be logs or costs, but they look like "
                "probabilities",
                "score_domain",
            )
        return ScoreDomain.LN if are_logs else ScoreDomain.COST
    if files and are_ids and not (sum_to(1, scores) or sum_to(100, scores)):
        lowest, highest = min(map(min, scores)), max(map(max, scores))
        if lowest >= 0 and highest > 1:
            return ScoreDomain.COST
        if not fall(scores):
            raise undecided(lowest, highest)
    return likely_domain(scores)


FORMAT = Format("nbest", "N-best list", recognises, read, Evidence.LOOSE_SHAPE)
