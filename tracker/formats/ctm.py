"""NIST CTM: `recording channel start duration word [confidence]`, with alternatives or n-best ranks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mean, median

from tracker import limits
from tracker.dialog import EPSILON, Cnet
from tracker.dialog.scores import HIGHEST_SCORE, ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Evidence, Format, Job, Source, Utterance
from tracker.formats.core.numbers import NUMBER, number
from tracker.formats.core.plain import RIVALS_ALIKE, likeness
from tracker.formats.core.sentences import PLACEHOLDERS, Sentence, Word, aligned, choice_to_cnet, one_best
from tracker.formats.core.speakers import Stretch, by_speaker, by_time, cnet_of, in_turn
from tracker.formats.core.symbols import word_lookup

_BEGIN, _NEXT, _END = "<ALT_BEGIN>", "<ALT>", "<ALT_END>"
_MARKS = (_BEGIN, _NEXT, _END, "@")
_LINE = re.compile(rf"\S++\s++\S++\s++(?:{NUMBER}\s++{NUMBER}\s++\S|\*\s++\*\s++\S)")
_TIMED = re.compile(r"\S++\s++\S++\s++(?:\d*[.,]\d+\s|\d+\s+\d*[.,]\d+\s|\*\s)")
_RANK = re.compile(r"\s(\d{1,5})-best\b", re.IGNORECASE)
_FRACTION = re.compile(r"\d[.,]\d")


@dataclass(slots=True)
class _Entry:
    """In RASR's n-best lists, `rank` is that of the word's sentence, and a comment opens each segment."""

    line: int
    word: Word
    rank: int | None
    segment: int


def recognises(source: Source) -> bool:
    lines = [line for line in source.head if not line.startswith(";;")]
    if not lines:
        return bool(source.head)
    data = [line for line in lines if _LINE.match(line) and not line.lower().startswith(("user:", "times:"))]
    has_words = any(re.search(r"[^\W\d]", line.split()[4]) for line in data) or all(
        not _FRACTION.search(line.split()[4]) and _TIMED.match(line) for line in data
    )
    # With no fraction in any time, the lines have to name one recording.
    is_timed = any(map(_TIMED.match, data)) or len({line.split()[0] for line in data}) < len(data)
    return 2 * len(data) >= len(lines) and has_words and is_timed


def read(job: Job) -> Iterator[Utterance]:
    recordings = _recordings(job)
    spoken = [each for entries in recordings.values() for each in entries if each.word.text not in _MARKS]
    look_up = word_lookup(job, (each.word.text for each in spoken))
    domain = _domain([each.word.confidence for each in spoken if each.word.confidence is not None], job)
    texts = [" ".join(each.word.text for each in recordings[key][:50]) for key in list(recordings)[:2]]
    if [name[-2:] for name, _ in list(recordings)[:2]] == ["-1", "-2"] and likeness(texts) >= RIVALS_ALIKE:
        job.assume(
            "The recordings' names end in -1 and -2, and they are alike, as if from Kaldi's nbest-to-ctm. "
            "They are read as separate utterances; nbest-to-linear writes a list with scores."
        )
    for entry in spoken:
        with at(f"line {entry.line}"):
            given = entry.word.confidence
            confidence = None if domain is None or given is None else domain.probability(given)
            entry.word = entry.word._replace(text=look_up(entry.word.text), confidence=confidence)
    stretches: list[Stretch] = []
    for (recording, channel), entries in recordings.items():
        is_list = any(entry.rank is not None for entry in entries)
        pieces = by_time(list(map(Stretch, _lists(entries, job) if is_list else _pieces(entries, job))))
        cnet = cnet_of([step for piece in pieces for step in piece.cnet.steps])
        named = {entry.word.start: entry.word.speaker for entry in entries}
        speakers = [step.times and named.get(step.times[0]) for step in cnet.steps]
        stretches += by_speaker(Stretch(cnet, "", channel, recording), speakers)
    for recording, group in groupby(in_turn(stretches), lambda each: each.recording):
        said, seen = list(group), Counter[str]()
        totals = Counter(each.speaker for each in said)
        for each in said:
            seen[each.speaker] += 1
            speaker = each.speaker if len(totals) > 1 else ""
            count = str(seen[each.speaker]) if totals[each.speaker] > 1 else ""
            id = "-".join(filter(None, (recording, speaker, count)))
            yield Utterance(id, each.cnet, speaker=speaker, recording=recording)


def _recordings(job: Job) -> dict[tuple[str, str], list[_Entry]]:
    """The entries of each recording and channel."""
    recordings: dict[tuple[str, str], list[_Entry]] = {}
    segment, word = 0, Word("")
    for line_number, line in job.lines(lambda line: line.startswith(";;") or _LINE.match(line)):
        if line.startswith(";;"):
            segment += line.endswith(" 1-best")
            continue
        with at(f"line {line_number}"):
            rank = _RANK.search(line)
            fields = (line.removesuffix(rank[0]) if rank else line).split(maxsplit=6)
            word = _word(fields, word.confidence is not None)
            entries = recordings.setdefault((fields[0], fields[1]), [])
            entries.append(_Entry(line_number, word, int(rank[1]) if rank else None, segment))
            limits.STEPS.check(len(entries))
            limits.DIALOGS.check(len(recordings))
    return recordings


def _word(fields: list[str], follows_confidence: bool) -> Word:
    if len(fields) < 5:
        raise InputError("it is cut off; a line has a recording, channel, start, duration and word")
    if fields[4].upper() in _MARKS:
        return Word(fields[4].upper())
    if "▁" in fields[4] or "<space>" in fields[4]:
        raise InputError(
            f"{quoted(fields[4])} is a piece of a word or a whole segment; a CTM of words is needed"
        )
    confidence = None if len(fields) < 6 or fields[5].upper() in ("NA", "<NA>") else number(fields[5])
    if len(fields) != 6 and re.search(r"(?<!\d)0?[.,]\d" + r"|^1[.,]0" * follows_confidence, fields[4]):
        raise InputError(f"{quoted(fields[4])} stands where the word should, and looks like its confidence")
    if len(fields) > 6 and _LINE.match(fields[6]) and fields[6].startswith(fields[0]):
        raise InputError("two lines have run together")
    if "*" in fields[2:4]:
        return Word(fields[4], confidence)
    start, speaker = number(fields[2]), re.findall(r"^[a-z-]++\s++(\S++)", "".join(fields[6:]))
    return Word(fields[4], confidence, start, round(start + number(fields[3]), 6), *speaker)


def _domain(confidences: list[float], job: Job) -> ScoreDomain | None:
    """The format gives confidences no range. None means that they fit no domain, and are ignored."""
    if not confidences:
        return None
    lowest, highest, domain = min(confidences), max(confidences), job.options.score_domain
    if domain is None and lowest == highest == 0:
        job.assume(PLACEHOLDERS, "score_domain")
        return None
    if domain is None and lowest >= 0 and highest <= HIGHEST_SCORE:
        domain = ScoreDomain.PROBABILITY
    elif domain is None and lowest >= 0 and highest <= 100 and median(confidences) > 10:
        domain = ScoreDomain.PERCENT
    elif domain is None and lowest < highest <= 0:
        domain = ScoreDomain.LN
    if domain is None:
        text = f"Confidences run from {lowest:g} to {highest:g}. They are not probabilities, and are ignored."
    else:
        text = f"Confidences are read as {domain.phrase}."
    job.assume(text, "score_domain", domain)
    return domain


def _lists(entries: list[_Entry], job: Job) -> list[Cnet]:
    """A segment's sentences follow one another by rank. The next segment starts again from the first."""
    segments: list[dict[int, list[Word]]] = []
    for before, entry in pairwise([entries[0], *entries]):
        if entry.rank is None:
            raise InputError(f"line {entry.line}: it has no n-best rank, such as 1-best, unlike the others")
        if not segments or entry.segment != before.segment or entry.rank < max(segments[-1]):
            segments.append({})
        segments[-1].setdefault(entry.rank, []).append(entry.word)
    return [choice_to_cnet(list(map(Sentence, segment.values())), job) for segment in segments]


def _pieces(entries: list[_Entry], job: Job) -> list[Cnet]:
    heard: dict[float | None, tuple[int, Word]] = {}
    pieces: list[Cnet] = []
    block: list[list[Word]] | None = None
    opened = 0
    for line, word in ((entry.line, entry.word) for entry in entries):
        if word.text == _BEGIN and block is None:
            block, opened = [[]], line
        elif word.text == _NEXT and block is not None:
            block.append([])
        elif word.text == _END and block is not None:
            with at(f"line {opened}"):
                pieces.append(_alternatives(block, job))
            block = None
        elif word.text in (_BEGIN, _NEXT, _END):
            where = "inside" if block else "outside"
            raise InputError(f"line {line}: {quoted(word.text)} is {where} a block")
        elif block is None:
            if word.start != word.end:
                if word.start in heard:
                    _check_same_start(line, word, *heard[word.start])
                heard[word.start] = line, word
            pieces.append(one_best([word._replace(text=EPSILON) if word.text == "@" else word], job))
        elif word.text != "@":
            block[-1].append(word)
    if block is not None:
        raise InputError(f"line {opened}: this {_BEGIN} has no {_END}; the file may be cut off")
    return pieces


def _check_same_start(line: int, word: Word, earlier_line: int, earlier: Word) -> None:
    """The parts of a split word share their times. They stand together, and do not share a probability."""
    are_parts = (
        earlier_line == line - 1 and (word.confidence or 1) + (earlier.confidence or 1) > HIGHEST_SCORE
    )
    if word.text == earlier.text or not are_parts:
        raise InputError(
            f"line {line}: it starts when line {earlier_line} does. Rival sentences need "
            f"an n-best column (1-best, 2-best) or {_BEGIN} blocks"
        )


def _alternatives(block: list[list[Word]], job: Job) -> Cnet:
    confidences = [[word.confidence for word in words if word.confidence] for words in block]
    if all(confidences):
        job.assume("Alternatives share a step in proportion to their words' mean confidence.")
    else:
        job.assume("Alternatives with no confidences share a step equally.")
    weights = list(map(mean, confidences)) if all(confidences) else [1.0] * len(block)
    return aligned([Sentence(words) for words in block], weights)


FORMAT = Format("ctm", "CTM", recognises, read, Evidence.SHAPE)
