"""The scores of n-best lists: the files that hold them, and what they are where no format says."""

import operator
import re
from collections.abc import Sequence
from pathlib import PurePath

from tracker.dialog.scores import HIGHEST_SCORE, ScoreDomain
from tracker.errors import InputError, at, in_file, quoted
from tracker.formats.core import Job, Source
from tracker.formats.core.numbers import NUMBER_OR_NOT_FINITE, number

_Lists = Sequence[Sequence[float]]
_SCORE_LINE = re.compile(rf"\S+-\d+\s+{NUMBER_OR_NOT_FINITE}|{NUMBER_OR_NOT_FINITE}")


def score_table(source: Source) -> dict[str, float]:
    """Each key's score, or each line's where there are no keys."""
    table: dict[str, float] = {}
    with in_file(source.name):
        for count, (line_number, fields) in enumerate(source.rows()):
            with at(f"line {line_number}"):
                if len(fields) > 2:
                    raise InputError(f"expected a key and a score, not {quoted(' '.join(fields))}")
                score = number(fields[-1])
                if table.setdefault(fields[0] if len(fields) == 2 else str(count), score) != score:
                    raise InputError(f"{quoted(fields[0])} already has another score")
    return table


def is_score_file(source: Source) -> bool:
    return bool(source.head) and all(map(_SCORE_LINE.fullmatch, source.head))


def added_scores(columns: _Lists, job: Job) -> list[float]:
    """The scores of several files add up, as Kaldi's acoustic and language costs do."""
    files, factors = job.options.score_files, [1.0] * len(columns)
    if len(files) > 1:
        sizes = [sum(map(abs, column)) for column in columns]
        named = [bool(re.search(r"(?<![a-z])a[cm]|acoustic", PurePath(each.name).name)) for each in files]
        acoustic = named.index(True) if sum(named) == 1 else sizes.index(max(sizes))
        scale = factors[acoustic] = 1.0 if job.options.acoustic_scale is None else job.options.acoustic_scale
        text = f"The files' scores are added. Those of {files[acoustic].name} are taken to be acoustic"
        job.assume(f"{text}, and scaled by {scale:g}.", "acoustic_scale", scale)
    return [sum(map(operator.mul, factors, scores)) for scores in zip(*columns, strict=True)]


def domain_of_files(columns: _Lists, lists: _Lists, are_ids: bool, job: Job) -> ScoreDomain:
    """Kaldi's nbest-to-linear writes word ids, and costs in no order. Acoustic costs can be negative."""
    if any("cost" in PurePath(source.name).name.lower() for source in job.options.score_files):
        return ScoreDomain.COST
    lowest, highest = min(map(min, columns)), max(map(max, columns))
    if len(columns) > 1:
        if lowest >= 0 and 0 < highest <= 1:
            cause = "the files' scores are added, so they must be logs or costs"
            raise InputError(f"{cause}, but they look like probabilities", "score_domain")
        return ScoreDomain.LN if highest <= 0 else ScoreDomain.COST
    if are_ids and not (sum_to(1, lists) or sum_to(100, lists)):
        if lowest >= 0 and highest > 1:
            return ScoreDomain.COST
        if not fall(lists):
            raise _undecided(lowest, highest)
    return likely_domain(lists)


def named_domain(heading: str) -> ScoreDomain | None:
    """The kind of log that a column's heading names."""
    names = {"cost": ScoreDomain.COST, "nll": ScoreDomain.COST, "log10": ScoreDomain.LOG10}
    return next((names[name] for name in re.findall(r"[a-z]++\d*+", heading.lower()) if name in names), None)


def may_be_shares(lists: _Lists) -> bool:
    """Rivals' probabilities sum to 1 at most. The confidences of consecutive words need not."""
    return all(sum(each) <= HIGHEST_SCORE for each in lists)


def sum_to(total: float, lists: _Lists) -> bool:
    return all(min(each) >= 0 and abs(sum(each) / total - 1) < HIGHEST_SCORE - 1 for each in lists)


def fall(lists: _Lists) -> bool:
    return all(list(each) == sorted(each, reverse=True) for each in lists)


def likely_domain(lists: _Lists) -> ScoreDomain:
    """Lists come best first. Where neither that nor the scores' sum tells the best sentence, this asks."""
    lists = [each for each in lists if len(each) > 1] or [[1.0]]
    lowest, highest = min(map(min, lists)), max(map(max, lists))
    if -1 <= lowest < 0 < highest <= 1:
        cause = f"the probability {lowest:g} is negative, unless the scores are logs"
        raise InputError(cause, "score_domain")
    falling = fall(lists)
    rising = not falling and fall([each[::-1] for each in lists])
    if lowest >= 0 and highest <= 1 and (not rising or sum_to(1, lists)):
        return ScoreDomain.PROBABILITY
    if lowest >= 0 and all(sum(each) <= 100.5 for each in lists) and (falling or sum_to(100, lists)):
        if not rising:
            return ScoreDomain.PERCENT
    elif falling or (highest <= 0 and not rising):
        return ScoreDomain.LN
    elif rising and highest > 1:
        return ScoreDomain.COST
    raise _undecided(lowest, highest)


def _undecided(lowest: float, highest: float) -> InputError:
    return InputError(
        f"the scores run from {lowest:g} to {highest:g}, and do not fall down the list. As costs the lowest "
        "would win, and as probabilities or logs the highest: say which they are",
        "score_domain",
    )
