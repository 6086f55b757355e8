"""HTK confusion networks (.scf). Scores are natural logs, and the last step comes first."""

import re
from collections.abc import Iterator
from itertools import islice

from tracker import limits
from tracker.dialog import EPSILON, Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Format, Job, Source, Utterance
from tracker.formats.core.numbers import number, whole_number
from tracker.formats.core.sentences import Word
from tracker.formats.core.slf_syntax import line_fields

_STEP_COUNT = re.compile(r"N\s*=\s*\S+$")
_ENTRY_COUNT = re.compile(r"k\s*=\s*\S+$")


def recognises(source: Source) -> bool:
    lines = [line for line in source.head if not line.startswith("#")]
    return source.starts_with(_STEP_COUNT.match) and (len(lines) == 1 or any(map(_ENTRY_COUNT.match, lines)))


def read(job: Job) -> Iterator[Utterance]:
    lines, domain = job.lines(_STEP_COUNT.match, "#"), job.domain(ScoreDomain.LN, usual=ScoreDomain.LN)
    for first in lines:
        count, steps, size = _count(first, "N", limits.STEPS), [], 0
        for line in islice(lines, count):
            limits.FILE_HYPOTHESES.check(size := size + (entries := _count(line, "k", limits.HYPOTHESES)))
            if len(step := [_entry(each, domain) for each in islice(lines, entries)]) == entries:
                steps.append(sorted(step, key=lambda word: -(word.confidence or 0.0)))
        if len(steps) < count:
            cause = f"the file is cut off after {len(steps)} of the {count} steps"
            raise InputError(f"{cause} that line {first[0]} promises")
        steps.reverse()
        scores = ([(word.text, word.confidence or 0.0) for word in step] for step in steps)
        yield Utterance("", Cnet.from_scores(scores, [step[0].times if step else None for step in steps]))


def _count(line: tuple[int, str], name: str, limit: limits.Limit) -> int:
    with at(f"line {line[0]}"):
        if name not in (fields := line_fields(line[1]) or {}):
            raise InputError(f"expected {name}=, not {quoted(line[1])}; a count above may be wrong")
        limit.check(count := whole_number(fields[name]))
    return count


def _entry(line: tuple[int, str], domain: ScoreDomain) -> Word:
    with at(f"line {line[0]}"):
        fields = line_fields(line[1]) or {}
        if "W" not in fields or "p" not in fields:
            raise InputError(f"expected W= and p=, not {quoted(line[1])}; the file may be cut off")
        start, end = (number(fields[name]) if name in fields else None for name in "se")
        word = EPSILON if fields["W"] in ("", "!NULL") else fields["W"]
        return Word(word, domain.probability(number(fields["p"])), start, end)


FORMAT = Format("scf", "HTK confusion network", recognises, read)
