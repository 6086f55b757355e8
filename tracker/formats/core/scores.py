"""The scores of n-best lists: the files that hold them, and what they are where no format says."""

import re
from collections.abc import Sequence

from tracker.dialog.scores import HIGHEST_SCORE, ScoreDomain
from tracker.errors import InputError, at, in_file, quoted
from tracker.formats.core import Source
from tracker.formats.core.numbers import NUMBER_OR_NOT_FINITE, number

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


def named_domain(heading: str) -> ScoreDomain | None:
    """The kind of log that a column's heading names."""
    names = {"cost": ScoreDomain.COST, "nll": ScoreDomain.COST, "log10": ScoreDomain.LOG10}
    return next((names[name] for name in re.findall(r"[a-z]++\d*+", heading.lower()) if name in names), None)


def may_be_shares(lists: Sequence[Sequence[float]]) -> bool:
    """Rivals' probabilities sum to 1 at most. The confidences of consecutive words need not."""
    return all(sum(each) <= HIGHEST_SCORE for each in lists)


def sum_to(total: float, lists: Sequence[Sequence[float]]) -> bool:
    return all(min(each) >= 0 and abs(sum(each) / total - 1) < HIGHEST_SCORE - 1 for each in lists)


def fall(lists: Sequence[Sequence[float]]) -> bool:
    return all(list(each) == sorted(each, reverse=True) for each in lists)


def likely_domain(lists: Sequence[Sequence[float]]) -> ScoreDomain:
    """Lists come best first. Where neither that nor the scores' sum tells the best sentence, this asks."""
    lists = [each for each in lists if len(each) > 1] or [[1.0]]
    lowest, highest = min(map(min, lists)), max(map(max, lists))
    if -1 <= lowest < 0 < highest <= 1:
        raise InputError(
            f"the probability {lowest:g} is negative, unless the scores are logs", "score_domain"
        )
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
    raise undecided(lowest, highest)


def undecided(lowest: float, highest: float) -> InputError:
    return InputError(
        f"the scores run from {lowest:g} to {highest:g}, and do not fall down the list. As costs the lowest "
        "would win, and as probabilities or logs the highest: say which they are",
        "score_domain",
    )
