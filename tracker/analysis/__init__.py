"""A model over many dialogs: where it is right, why it is wrong, and which steps are alike."""

from tracker.analysis.causes import Cause
from tracker.analysis.collection import Collection
from tracker.analysis.contest import Contest, compare, lead_in
from tracker.analysis.export import attributions_csv, table_csv, trace_npz
from tracker.analysis.neighbours import Neighbour, StepIndex, index_steps, state_change
from tracker.analysis.pruning import PruningPoint, pruning_sweep
from tracker.analysis.summaries import accuracy, calibration, confusions, error_causes
from tracker.analysis.surveys import Decision, Survey, survey
from tracker.analysis.table import Filter, Outcome, Row, rows

__all__ = [
    "Cause",
    "Collection",
    "Contest",
    "Decision",
    "Filter",
    "Neighbour",
    "Outcome",
    "PruningPoint",
    "Row",
    "StepIndex",
    "Survey",
    "accuracy",
    "attributions_csv",
    "calibration",
    "compare",
    "confusions",
    "error_causes",
    "index_steps",
    "lead_in",
    "pruning_sweep",
    "rows",
    "state_change",
    "survey",
    "table_csv",
    "trace_npz",
]
