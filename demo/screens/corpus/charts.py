"""The tabs beside the table: errors by cause, confused values, calibration and pruning."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import plotly.graph_objects as go

from demo.kit.controls import checkbox, heads, list_row, meter
from demo.screens.corpus.figures import (
    confidence_chart,
    confusion_chart,
    percent,
    pruning_chart,
    pruning_series,
    reliability_chart,
)
from demo.screens.corpus.study import Findings, Study, Tab
from tracker.analysis import Cause, PruningPoint, accuracy, calibration, confusions, error_causes, rows
from tracker.analysis.summaries import Calibration
from tracker.figures.svg import command, escape
from tracker.figures.theme import Theme
from tracker.phrasing import counted, shortened

_LISTED_CONFUSIONS = 60

# By title.
Charts = dict[str, Callable[[Theme], go.Figure]]


def causes_body(study: Study, findings: Findings) -> str:
    counts = error_causes(findings.rows, first=study.first_causes)
    if not counts:
        return _no_errors(findings)
    total, most = counts.total(), max(counts.values())
    listed = "".join(
        list_row(
            f"<b>{cause.label}</b>{meter(counts[cause] / most)}<span>{counts[cause]:,}</span>"
            f"<small>{percent(counts[cause] / total)}</small><small>{escape(cause.meaning)}</small>",
            command(do="only_cause", value=cause.name),
        )
        for cause in Cause
        if not (study.first_causes and cause is Cause.INHERITED)
    )
    wrong = sum(row.right is False for row in findings.rows)
    switch = checkbox(command(do="first_causes"), study.first_causes)
    return (
        f'<div class="filters"><p>{counted(total, "wrong slot")} in {counted(wrong, "turn")}.</p>'
        f"<label>{switch}Count an inherited error under the cause that began it</label></div>"
        f'<ol class="causes" data-rove>{listed}</ol>'
        + _note(
            "Each wrong slot has one cause, judged from where the words of its gold value are. "
            "Click a cause to list its turns."
        )
    )


def confusions_list(findings: Findings) -> str:
    ranked = confusions(findings.rows).most_common(_LISTED_CONFUSIONS)
    listed = ""
    for confusion, count in ranked:
        slot, gold, value = (escape(shortened(each, 60)) for each in confusion)
        listed += list_row(
            f"<small>{slot}</small><span>{gold}</span><span>{value}</span>"
            f"{meter(count / ranked[0][1])}<span>{count:,}</span>",
            command(do="only_confusion", confusion=confusion),
        )
    return f"{heads('slot', 'gold', 'believed', '', 'turns')}<ol data-rove>{listed}</ol>"


def charts_of(tab: Tab, findings: Findings, points: Sequence[PruningPoint] | None) -> Charts:
    """Those that the data allow."""
    if tab is Tab.CONFUSIONS:
        # For the chosen slot, or else the one that is most often wrong.
        errors = Counter(error.slot for row in findings.rows for error in row.errors)
        return (
            {
                tab.value: lambda theme: confusion_chart(
                    confusions(findings.rows), errors.most_common(1)[0][0], theme
                )
            }
            if errors
            else {}
        )
    if tab is Tab.CALIBRATION:
        reliability: Charts = {tab.value: lambda theme: reliability_chart(_calibrations(findings), theme)}
        return (reliability if accuracy(findings.rows).whole else {}) | {
            "Turns by confidence": lambda theme: confidence_chart(calibration(findings.rows), theme)
        }
    if tab is Tab.PRUNING and points:
        thresholds, current = [each.threshold for each in points], findings.own.cleaning.threshold
        return {
            f"Pruning: {name.lower()}": partial(pruning_chart, name, thresholds, values, current)
            for name, values in pruning_series(points, findings.slot).items()
        }
    return {}


def under_charts(tab: Tab, findings: Findings, points: Sequence[PruningPoint] | None) -> str:
    """How to read a tab's charts, or why it has none."""
    if tab is Tab.CONFUSIONS:
        if not any(row.errors for row in findings.rows):
            return _no_errors(findings)
        return _note(
            "The most frequent confusions. An error counts at each turn that it lasts. Click for its turns."
        )
    if tab is Tab.CALIBRATION:
        return _calibration_note(findings)
    if points is None:
        return '<p class="nothing">This runs every dialog again at each threshold. Another tab stops it.</p>'
    return _pruning_table(findings, points)


def _calibrations(findings: Findings) -> dict[str, Calibration]:
    tables = {findings.own.name: findings.rows}
    tables.setdefault(findings.rival.name, rows(findings.rival_survey, findings.slot))
    return {name: calibration(table) for name, table in tables.items()}


def _calibration_note(findings: Findings) -> str:
    what = "the top value's belief" if findings.slot else "the product of the slots' top beliefs"
    note = f"Confidence is {what}. The bars have every turn; click one to list them. "
    if findings.is_labelled:
        note += (
            "The dots have the counted turns, and below the diagonal a model is too sure of itself. "
            "The mean gap is the expected calibration error."
        )
    else:
        note += "Setting it against accuracy needs gold labels."
    return _note(note)


def _pruning_table(findings: Findings, points: Sequence[PruningPoint]) -> str:
    *shares, (size, sizes) = (series := pruning_series(points, findings.slot)).items()
    lines = {name: list(map(percent, values)) for name, values in shares}
    lines[size] = [f"{each:.1f}" for each in sizes]
    lines["Steps a turn"] = [f"{each.steps:.1f}" for each in points]
    table = "<tr><th>Threshold</th>" + "".join(f"<th>{each.threshold:g}</th>" for each in points) + "</tr>"
    for name, cells in lines.items():
        table += f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    note = "The same weights at each threshold; the inspector's is shaded."
    note += " A step always keeps its best hypothesis."
    if "Word coverage" in series:
        note += " Word coverage is the share of the transcripts' words that the model reads in their turn."
    return f'<div class="wide"><table>{table}</table></div>{_note(note)}'


def _no_errors(findings: Findings) -> str:
    if findings.is_labelled:
        return '<p class="nothing">No counted turn is wrong.</p>'
    return (
        '<p class="nothing">Errors need gold labels. In a dialog file, a turn has them as '
        '<code>"goals": {"food": "thai"}</code>, and in typed text as <code>goals: food=thai</code>.</p>'
    )


def _note(sentence: str) -> str:
    return f'<p class="note">{escape(sentence)}</p>'
