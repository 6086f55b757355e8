"""N-best lists in plain text: a sentence a line, with or without keys, ranks and scores."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse, pairwise, takewhile

from tracker import limits
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats import srilm_nbest
from tracker.formats.core import Evidence, Format, Job, Source, Utterance
from tracker.formats.core.numbers import NUMBER_OR_NOT_FINITE, is_number, number
from tracker.formats.core.plain import RIVALS_ALIKE, likeness, stray
from tracker.formats.core.scores import (
    added_scores,
    domain_of_files,
    fall,
    is_score_file,
    likely_domain,
    may_be_shares,
    named_domain,
    score_table,
    sum_to,
)
from tracker.formats.core.second_list import second_list
from tracker.formats.core.sentences import Sentence, sentences_to_cnet
from tracker.formats.core.source import TITLE_LINES
from tracker.formats.core.symbols import is_id, word_lookup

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


@dataclass(slots=True)
class _Line:
    """Reading takes the key, the rank and the score out of the text."""

    number: int
    text: str
    key: str = ""
    utterance: str = ""
    score: float | None = None


def recognises(source: Source) -> bool:
    """Most lines have a key or a score. Bare sentences could as well be a dialog, so they need --format."""
    if source.starts_with(srilm_nbest.HEADER.match):
        return True
    head = [line for line in source.head if not line.startswith("#")]
    start = next((index for index, line in enumerate(head[: TITLE_LINES + 1]) if _is_marked(line)), len(head))
    data = head[start:]
    if len(data) < max(2, start) or source.head[0].startswith("#!") or any(map(_NOTATION.search, head)):
        return False
    # A number that only ever follows words such as `at` or `for` was spoken.
    has_evidence = any(_is_marked(line, lone_digit=False) and not _is_speech(line) for line in data)
    return has_evidence and 2 * sum(map(_is_marked, data)) > len(data)


def read(job: Job) -> Iterator[Utterance]:
    source, scale = job.source, 1.0
    if is_score_file(source) and not all(line.split()[-1].isdigit() for line in source.head):
        raise InputError("this has scores but no words; it goes with an n-best list", "scores")
    layout, heading, lines = _lines(job)
    has_columns = 2 * sum(srilm_nbest.has_columns(line.text) for line in lines) > len(lines)
    if is_srilm := layout or (has_columns and not job.options.scores):
        domain, scale = ScoreDomain.LOG10, 1 / srilm_nbest.LANGUAGE_WEIGHT
        job.assume("As in SRILM, a language score counts 8 times, and the total is divided by 8.")
    else:
        domain = _parse(lines, heading, job)
    lists: dict[str, list[Sentence]] = {}
    for line in lines:
        with at(f"line {line.number}"):
            said = srilm_nbest.sentence(line.text, layout) if is_srilm else Sentence.of(line.text, line.score)
        lists.setdefault(line.utterance, []).append(said)
    gaps = [index for index in range(1, len(lines)) if lines[index].number > lines[index - 1].number + 1]
    if "" in lists and (second := second_list(lists[""], gaps)):
        raise InputError(_SECOND_LIST, place=f"line {lines[second].number}")
    for id, rivals in lists.items():
        with at(f"utterance {quoted(id or source.stem)}"):
            yield Utterance(id, sentences_to_cnet(rivals, domain, job, scale))


def _lines(job: Job) -> tuple[str, str, list[_Line]]:
    """The version in SRILM's header, any other line above the list, and its lines without keys or ranks."""
    source = job.source
    if source.starts_with(srilm_nbest.HEADER.match):
        header, *lines = _bounded(job.lines(srilm_nbest.HEADER.match, "#"))
        return header.text[-3], "", lines
    has_marks = 2 * sum(map(_is_marked, source.head)) >= len(source.head)
    lines, heading = list(_bounded(job.lines(_is_marked if has_marks else bool, "#"))), ""
    for line_number, title in takewhile(lambda pair: lines and pair[0] < lines[0].number, source.lines()):
        if not title.startswith("#") and likeness([_letters(title), _letters(lines[0].text)]) >= RIVALS_ALIKE:
            raise InputError(f"line {line_number}: it has no key or score, unlike the other lines")
        heading = title[:200].lower() or heading
    _take_keys(lines)
    return "", heading, lines


def _parse(lines: list[_Line], heading: str, job: Job) -> ScoreDomain:
    """Give each line its score and its words, and say what the scores are. A heading can tell that."""
    options, files = job.options, job.options.score_files
    if not options.format and (column := _OTHER_COLUMN.search(heading)):
        raise InputError(f"the header names a column {quoted(column[1])}, which an n-best list does not have")
    is_moses = not files and bool(_matches(_MOSES, lines, "Moses's ||| fields"))
    columns = [_column(lines, source) for source in files]
    if files:
        for line, score in zip(lines, added_scores(columns, job), strict=True):
            line.score = score
    else:
        _take_scores(lines)
    are_ids = all(is_id(word) for line in lines for word in line.text.split())
    look_up = word_lookup(job, (word for line in lines for word in line.text.split()))
    groups: dict[str, list[_Line]] = {}
    for line in lines:
        with at(f"line {line.number}"):
            if is_moses and line.utterance in groups and line.utterance != next(reversed(groups)):
                raise InputError(f"the id {quoted(line.utterance)} comes back after another list")
            if not (options.format or are_ids or is_moses):
                _check_words(line)
            line.text = " ".join(map(look_up, line.text.split()))
            groups.setdefault(line.utterance, []).append(line)
    scores = [[line.score for line in group if line.score is not None] for group in groups.values()]
    if not (options.format or files or is_moses):
        _check_rivals(list(groups.values()), scores)
    is_header = len(heading.replace(",", " ").split()) < 4
    if stated := options.score_domain or (is_header and named_domain(heading)):
        return stated
    if is_moses and not all(0 <= score <= 1 for each in scores for score in each):
        return ScoreDomain.LN
    return domain_of_files(columns, scores, are_ids, job) if files and lines else likely_domain(scores)


def _bounded(numbered: Iterable[tuple[int, str]]) -> Iterator[_Line]:
    """Refuses a list that is too large before all of it is in memory."""
    sizes, words = Counter[str](), 0
    for line_number, text in numbered:
        with at(f"line {line_number}"):
            limits.ALIGNED_WORDS.check(len(text) // _LONG_WORD)
            limits.NBEST_FILE_WORDS.check(words := words + text.count(" "))
            utterance = match["utterance"] if (match := _KEY.match(text) or _MOSES.match(text)) else ""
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


def _matches(pattern: re.Pattern[str], lines: Sequence[_Line], what: str = "") -> list[re.Match[str]]:
    """Every line's match, or none. A few lines that break the pattern of the rest are a fault."""
    matches = [pattern.fullmatch(line.text) for line in lines]
    found = [match for match in matches if match]
    if what and len(lines) > len(found) > len(lines) / 2:
        odd = lines[matches.index(None)]
        raise InputError(f"line {odd.number}: it has no {what}, unlike the other lines: {quoted(odd.text)}")
    return found if len(found) == len(lines) else []


def _take_keys(lines: list[_Line]) -> None:
    if matches := _matches(_KEY, lines, "key such as utt-1"):
        seen: dict[str, int] = {}
        for line, match in zip(lines, matches, strict=True):
            line.text, line.key, line.utterance = match.group("text", "key", "utterance")
            if (earlier := seen.setdefault(line.key, line.number)) != line.number:
                cause = f"line {line.number}: line {earlier} has the key {quoted(line.key)} too"
                raise InputError(f"{cause}. A key is an utterance's id and a sentence's rank, such as utt-1")
        return
    if sum(bool(re.match(r"\d+[.)]\s", line.text)) for line in lines) > len(lines) / 2:
        _matches(_RANK, lines, "rank")
    matches = _matches(_RANK, lines) if len(lines) > 1 and "|||" not in lines[0].text else []
    ranks = [int(match["rank"]) for match in matches]
    if ranks and _count_up(ranks):
        for line, match in zip(lines, matches, strict=True):
            line.text = match["text"]
    elif ranks[:2] == [1, 2] and 1 in ranks[1:] and _count_up(ranks[: (again := ranks.index(1, 1))]):
        raise InputError(_SECOND_LIST, place=f"line {lines[again].number}")


def _take_scores(lines: list[_Line]) -> None:
    candidates = filter(None, (_matches(each, lines) for each in (_MOSES, _LEADING, _TRAILING)))
    scored = [found for found in candidates if _are_scores([match["score"] for match in found], lines)]
    if not scored:
        if any(re.search(r"\d[.,]\d|(?<!\S)-\d", line.text) for line in lines):
            _matches(_LEADING, lines, "score")
            _matches(_TRAILING, lines, "score")
        return
    # Of two columns, a whole number is more likely a word than one with a sign or a fraction is.
    best = max(scored, key=lambda found: not all(match["score"].isdigit() for match in found))
    *others, last = (match["score"] for match in best)
    are_last = best[0].re is _TRAILING
    if are_last and others[1:] and all(re.match(rf"{re.escape(last)}\d+\.", each) for each in others[-2:]):
        raise InputError(f"line {lines[-1].number}: its score, {last}, seems to be cut off")
    texts = [match["text"].strip(' \t,;:|"').removeprefix("- ").removesuffix(" -") for match in best]
    are_labelled = are_last and all(map(_LABEL.search, texts))
    for line, match, text in zip(lines, best, texts, strict=True):
        with at(f"line {line.number}"):
            line.text, line.score = _LABEL.sub("", text) if are_labelled else text, number(match["score"])
        line.utterance = match.groupdict().get("utterance", line.utterance)


def _are_scores(texts: list[str], lines: list[_Line]) -> bool:
    """Whole numbers are words or ids if they never differ, as in `table for 2`, or are padded or count up."""
    if not all(map(str.isdigit, texts)):
        return True
    are_ids = lines[0].key or all(word.isdigit() for line in lines for word in line.text.split())
    are_running = len(texts) > 2 and all(float(b) == float(a) + 1 for a, b in pairwise(texts))
    return len(set(texts)) > 1 and not (are_ids or are_running or texts[0].startswith("00"))


def _check_words(line: _Line) -> None:
    tokens = line.text.split()
    keys = [token for token in tokens if line.key and token.startswith(f"{line.utterance}-")]
    keys += re.findall(r"^\d+[.)](?=\s)", line.text)
    if token := stray(line.text) or "".join(keys):
        if is_number(token) and line.score is not None:
            columns = ", ".join([f"{line.score:g}", *filter(is_number, tokens)][:6])
            advice = "An n-best list has one score column: keep only each sentence's total"
            raise InputError(f"it has several columns of numbers ({columns}). {advice}")
        raise InputError(f"{quoted(token)} is not a spoken word, a score or a key such as utt-1", "format")
    if ("\t" in line.text and " " in line.text) or re.match(r"[^\s,]++,[^\W\d]", line.text):
        raise InputError("it has another column beside its sentence and its score", "format")


def _check_rivals(groups: list[list[_Line]], scores: list[list[float]]) -> None:
    """Lines with ids, times or counts look the same. Rivals are alike, or have scores such as a list has."""
    lists, key = [group for group in groups if len(group) > 1][:50], groups[0][0].key
    alike = 2 * sum(likeness([line.text for line in group]) >= RIVALS_ALIKE for group in lists) >= len(lists)
    # Utterances are numbered 0001, and a list's sentences 1.
    are_ranks = key and not re.search(r"-0\d\d++$", key)
    if not scores[0]:
        ranks = (sorted(int(line.key.rpartition("-")[2]) for line in group) for group in groups)
        is_ranked = (are_ranks and all(map(_count_up, ranks))) if key else not _has_column(groups[0])
        if not (alike and is_ranked):
            cause = "the lines have ids and no scores. They could be separate utterances, or the rival"
            see = ("format transcripts", "format nbest", "scores")
            raise InputError(f"{cause} sentences of an n-best list", *see)
        return
    if _has_column(groups[0]):
        cause = "the lines have several columns of numbers or ids. A list has one score column, and a table"
        raise InputError(f"{cause} needs a header that names its step, word and score columns", "format")
    are_shares = not key and (sum_to(100, scores) or (fall(scores) and may_be_shares(scores)))
    if not (alike or are_ranks or are_shares or sum_to(1, scores)):
        cause = "each line has a number, but the lines are too unlike to be rival sentences with their scores"
        raise InputError(cause, "format nbest")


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
        cells = [row[place] if len(row) > place else "" for row in rows]
        if rows and all(is_id(cell) and len(cell) < 20 for cell in cells) and not all(map(is_id, rows[0])):
            differ, are_times = len(set(cells)) > 1, place == 2 and all(map(is_id, rows[0][1:4]))
            if place == 0 and (differ or len(rows[0]) == 2):
                return True
            if differ and (are_times or _count_up(list(map(int, cells)))):
                return True
    return False


def _column(lines: list[_Line], source: Source) -> list[float]:
    """Each line's score in a file of scores. They go by key, or in order where the file has no keys."""
    table = score_table(source)
    keys = [line.key or str(index) for index, line in enumerate(lines)]
    if table.keys().isdisjoint(keys) and len(table) == len(lines) and "0" in table:
        keys = list(table)
    for line in (line for line, key in zip(lines, keys, strict=True) if key not in table):
        cause = f"{source.name} has no score for {quoted(line.key or line.text)}"
        raise InputError(cause, place=f"line {line.number}")
    if lines and not lines[0].key and len(table) > len(lines):
        raise InputError(f"it has {len(lines)} sentences, but {source.name} has {len(table)} scores")
    return [table[key] for key in keys]


FORMAT = Format("nbest", "N-best list", recognises, read, Evidence.LOOSE_SHAPE)
