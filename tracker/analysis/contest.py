"""Two trackers on the same dialogs: the lead of one, and the turns that it fixes and breaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from tracker.analysis.collection import Collection
from tracker.analysis.summaries import accuracy
from tracker.analysis.surveys import survey
from tracker.analysis.table import Outcome, Row, rows
from tracker.corpora.bootstrap import Lead
from tracker.dialog import Dialog
from tracker.dialog.structs import require_dialog
from tracker.rivals import TrackerSpec, load_trackers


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


def lead_in(table: Iterable[Row]) -> Lead:
    """Over the baseline, on the turns that count for both."""
    both = (row for row in table if row.right is not None and row.baseline_right is not None)
    dialogs = [list(group) for _, group in groupby(both, lambda row: row.turn.dialog)]
    return Lead.of(*([accuracy(each, of_baseline=side) for each in dialogs] for side in (False, True)))


def compare(tracker: TrackerSpec, against: TrackerSpec, dialogs: Sequence[Dialog]) -> Contest:
    """Joint accuracy on every labelled turn. Either tracker can be a model, a name or a function."""
    dialogs = [dialogs] if isinstance(dialogs, Dialog | str) else list(dialogs)
    for each in dialogs:
        require_dialog(each)
    both, collection = load_trackers(tracker, against), Collection.of(dialogs)
    table = rows(survey(both[0], collection), None, survey(both[1], collection))
    lead = lead_in(table)
    fixed, broken = (
        [(row.turn.dialog_id, row.turn.turn) for row in table if row.has(outcome)]
        for outcome in (Outcome.SAVED, Outcome.SPOILT)
    )
    shares = tuple(accuracy(table, of_baseline=side).fraction or 0.0 for side in (False, True))
    return Contest(tuple(each.name for each in both), shares, lead, fixed, broken)
