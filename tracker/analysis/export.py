"""Tables and attributions as CSV, and a trace as NPZ. In the CSV files, turns and steps count from 1."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from tracker.analysis.table import Row
from tracker.explanation import Explanation
from tracker.formats.core.tables import as_text
from tracker.trace import Trace

Cell = str | int | float | None


def table_csv(table: Iterable[Row]) -> str:
    """A line for each slot of each row. A verdict is 1 or 0, and empty where it does not count.

    `right` is the whole row's verdict, and `slot_right` that of the line's own slot.
    """
    about_turn = (
        "dialog",
        "turn",
        "system",
        "best_path",
        "transcript",
        "confidence",
        "right",
        "baseline_right",
    )
    about_slot = (
        "slot",
        "value",
        "belief",
        "gold",
        "cause",
        "first_cause",
        "baseline_value",
        "baseline_belief",
        "slot_right",
        "baseline_slot_right",
    )
    return _csv((*about_turn, *about_slot), (line for row in table for line in _lines(row)))


def attributions_csv(explained: Iterable[tuple[str, Explanation]]) -> str:
    """From dialog ids and their explanations. The lines of each, bias first, sum to its logit."""
    about_belief = ("dialog", "after_turn", "slot", "value", "against", "belief", "logit")
    about_hypothesis = ("part", "turn", "step", "word", "score", "contribution", "removal_effect")
    lines = (line for dialog_id, explanation in explained for line in _terms(dialog_id, explanation))
    return _csv((*about_belief, *about_hypothesis), lines)


def trace_npz(trace: Trace) -> bytes:
    """Plain arrays, which `numpy.load` reads without pickle. Indices count from 0, and −1 is none."""
    placed = [(number, step) for number, turn in enumerate(trace.turns) for step in turn.steps]
    steps = [step for _, step in placed]
    hypotheses = [each for step in steps for each in step.hypotheses]
    outputs = [beliefs.rows() for beliefs in trace.beliefs]
    arrays: dict[str, Any] = {
        "version": 1,
        "dialog": trace.dialog.id,
        "member": trace.member,
        "threshold": trace.cleaning.threshold,
        "output_slot": [slot for turn in outputs[:1] for slot, _, _ in turn],
        "output_value": [value for turn in outputs[:1] for _, value, _ in turn],
        "beliefs": np.array([[belief for _, _, belief in turn] for turn in outputs], np.float32),
        "step_turn": [number for number, _ in placed],
        "step_part": [step.part.value for step in steps],
        "step_source": [-1 if step.source is None else step.source for step in steps],
        "hypothesis_step": [index for index, step in enumerate(steps) for _ in step.hypotheses],
        "hypothesis_word": [each.word for each in hypotheses],
        "hypothesis_score": [each.score for each in hypotheses],
        "hypothesis_weight": [each.weight for each in hypotheses],
    }
    for passes in zip(*(step.passes for step in steps), strict=True):
        first = passes[0]
        for quantity in first.activations:
            name = f"{first.direction}_{quantity.name.lower()}"
            arrays[name] = np.concatenate([each.activations[quantity] for each in passes])
        for quantity in first.pooled:
            name = f"{first.direction}_pooled_{quantity.name.lower()}"
            arrays[name] = np.stack([each.pooled[quantity] for each in passes])
        arrays["write_slot"] = first.lens.slots
        arrays[f"{first.direction}_bearings"] = first.lens.bearings
        arrays[f"{first.direction}_writes"] = np.concatenate([each.writes for each in passes])
        if erases := [shares for each in passes if (shares := each.erases) is not None]:
            arrays[f"{first.direction}_erases"] = np.concatenate(erases)
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def _lines(row: Row) -> Iterator[Sequence[Cell]]:
    turn = row.turn
    verdicts = (None if right is None else int(right) for right in (row.right, row.baseline_right))
    start = (
        turn.dialog_id,
        turn.turn + 1,
        turn.system,
        turn.best_path,
        turn.transcript,
        row.confidence,
        *verdicts,
    )
    others = {each.slot: each for each in row.baseline}
    for each in row.decisions:
        theirs = others.get(each.slot)
        causes = (cause.label if cause else None for cause in (each.cause, each.first_cause))
        other = (theirs.value, theirs.belief) if theirs else (None, None)
        counts = each.slot in turn.counted
        own = int(not each.is_wrong) if counts else None
        rival = int(not theirs.is_wrong) if counts and theirs else None
        yield (*start, each.slot, each.value, each.belief, each.gold, *causes, *other, own, rival)


def _terms(dialog_id: str, found: Explanation) -> Iterator[Sequence[Cell]]:
    start = (dialog_id, found.turn + 1, found.slot, found.value, found.against, found.belief, found.logit)
    yield (*start, "bias", None, None, None, None, found.bias, None)
    for each in found.hypotheses:
        place = (each.part.value, each.turn + 1, None if each.step is None else each.step + 1)
        yield (*start, *place, each.word, each.score, each.contribution, each.removal_effect)


def _csv(header: Sequence[str], lines: Iterable[Sequence[Cell]]) -> str:
    file = io.StringIO()
    # All text is quoted: many spreadsheets also split at semicolons, which could set a formula free.
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(_cell, line) for line in lines)
    # Without the byte order mark, Excel misreads every letter outside ASCII.
    return text if (text := file.getvalue()).isascii() else f"\ufeff{text}"


def _cell(value: Cell) -> Cell:
    if isinstance(value, float):
        return float(f"{value:.6g}")
    return as_text(value) if isinstance(value, str) else value
