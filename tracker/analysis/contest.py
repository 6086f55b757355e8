"""Two trackers on the same dialogs: the lead of one, and the turns that it fixes and breaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec import Struct

from tracker.analysis.collection import Collection
from tracker.analysis.summaries import accuracy
from tracker.analysis.surveys import survey
from tracker.analysis.table import Outcome, Row, rows
from tracker.corpora.bootstrap import ByDialog, paired_bootstrap
from tracker.dialog import Dialog
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError
from tracker.phrasing import counted
from tracker.rivals import TrackerSpec, load_trackers


class Lead(Struct, frozen=True):
    """One tracker's accuracy minus another's, with its 95% interval. One dialog gives no interval."""

    dialogs: int
    difference: float
    low: float | None
    high: float | None

    @classmethod
    def of(cls, own: ByDialog, other: ByDialog) -> "Lead":
        pairs = [pair for pair in zip(own, other, strict=True) if pair[0][1]]
        if not pairs:
            raise InputError(
                "no turn has gold goals that both can be scored on, so there is nothing to compare"
            )
        own, other = zip(*pairs, strict=True)
        difference, low, high = paired_bootstrap([own], [other])
        return cls(len(pairs), difference, *((low, high) if len(pairs) > 1 else (None, None)))

    @classmethod
    def in_table(cls, table: Iterable[Row]) -> "Lead":
        both = (row for row in table if row.right is not None and row.baseline_right is not None)
        dialogs = [list(group) for _, group in groupby(both, lambda row: row.turn.dialog)]
        return cls.of(*([accuracy(each, of_baseline=side) for each in dialogs] for side in (False, True)))

    @property
    def points(self) -> str:
        return f"{100 * self.difference:+z.2f}"

    @property
    def interval(self) -> str:
        if self.low is None or self.high is None:
            return "An interval needs more than one dialog."
        doubt = " It includes 0, so no difference is established." * (self.low <= 0 <= self.high)
        ends = f"{100 * self.low:+z.2f} to {100 * self.high:+z.2f}"
        return f"95% interval {ends}, by a paired bootstrap over {counted(self.dialogs, 'dialog')}.{doubt}"


@dataclass(frozen=True, repr=False)
class Contest:
    """`fixed` has the dialog's id and the turn's index wherever the first is right and the second wrong."""

    names: tuple[str, ...]
    accuracies: tuple[float, ...]
    lead: Lead
    fixed: list[tuple[str, int]]
    broken: list[tuple[str, int]]

    def __repr__(self) -> str:
        scores = ", ".join(
            f"{name} {share:.3f}" for name, share in zip(self.names, self.accuracies, strict=True)
        )
        turns = f"Fixes {len(self.fixed):,}, breaks {len(self.broken):,}"
        return f"<Joint accuracy: {scores}. {turns}. {self.lead.interval}>"


def compare(tracker: TrackerSpec, against: TrackerSpec, dialogs: Sequence[Dialog]) -> Contest:
    """Joint accuracy on every labelled turn. Either tracker can be a model, a name or a function."""
    dialogs = [dialogs] if isinstance(dialogs, Dialog | str) else list(dialogs)
    for each in dialogs:
        require_dialog(each)
    both, collection = load_trackers(tracker, against), Collection.of(dialogs)
    table = rows(survey(both[0], collection), None, survey(both[1], collection))
    lead = Lead.in_table(table)
    fixed, broken = (
        [(row.turn.dialog_id, row.turn.turn) for row in table if row.has(outcome)]
        for outcome in (Outcome.SAVED, Outcome.SPOILT)
    )
    shares = tuple(accuracy(table, of_baseline=side).fraction or 0.0 for side in (False, True))
    return Contest(tuple(each.name for each in both), shares, lead, fixed, broken)
