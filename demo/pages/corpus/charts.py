"""The tabs beside the table: errors by cause, confused values, calibration and pruning."""

from collections import Counter
from collections.abc import Sequence

from demo.kit.controls import checkbox, heads, list_row, meter
from demo.pages.corpus.figures import (
    calibration_drawing,
    confusion_drawing,
    percent,
    pruning_drawing,
    pruning_series,
)
from demo.pages.corpus.study import Findings, Study
from tracker.analysis import Cause, PruningPoint, calibration, confusions, error_causes, rows
from tracker.figures.svg import Drawing, command, escape
from tracker.figures.theme import Theme
from tracker.phrasing import counted, shortened

_LISTED_CONFUSIONS = 60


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


def confusion_picture(findings: Findings, theme: Theme) -> Drawing:
    """For the chosen slot, or else the one that is most often wrong."""
    errors = Counter(error.slot for row in findings.rows for error in row.errors)
    return confusion_drawing(confusions(findings.rows), errors.most_common(1)[0][0], theme)


def confusions_body(findings: Findings, theme: Theme) -> str:
    ranked = confusions(findings.rows).most_common(_LISTED_CONFUSIONS)
    if not ranked:
        return _no_errors(findings)
    listed = ""
    for confusion, count in ranked:
        slot, gold, value = (escape(shortened(each, 60)) for each in confusion)
        listed += list_row(
            f"<small>{slot}</small><span>{gold}</span><span>{value}</span>"
            f"{meter(count / ranked[0][1])}<span>{count:,}</span>",
            command(do="only_confusion", confusion=confusion),
        )
    pairs = f"{heads('slot', 'gold', 'believed', '', 'turns')}<ol data-rove>{listed}</ol>"
    matrix = confusion_picture(findings, theme).svg(theme, "Gold values against believed values")
    note = "The most frequent confusions. An error counts at each turn that it lasts. Click for its turns."
    return (
        f'<div class="confusions"><div class="pairs">{pairs}</div>'
        f'<div class="chart" data-rove>{matrix}</div></div>{_note(note)}'
    )


def calibration_picture(findings: Findings, theme: Theme) -> Drawing:
    other = (
        None if findings.rival == findings.own else calibration(rows(findings.rival_survey, findings.slot))
    )
    return calibration_drawing(
        calibration(findings.rows), other, (findings.own.name, findings.rival.name), theme
    )


def calibration_body(findings: Findings, theme: Theme) -> str:
    what = "the top value's belief" if findings.slot else "the product of the slots' top beliefs"
    note = f"Confidence is {what}. The bars have every turn; click one to list them. "
    if findings.is_labelled:
        note += (
            "The dots have the counted turns, and below the diagonal a model is too sure of itself. "
            "The mean gap is the expected calibration error."
        )
    else:
        note += "Setting it against accuracy needs gold labels."
    picture = calibration_picture(findings, theme).svg(theme, "Calibration")
    return f'<div class="chart" data-rove>{picture}</div>{_note(note)}'


def pruning_picture(findings: Findings, points: Sequence[PruningPoint], theme: Theme) -> Drawing:
    return pruning_drawing(points, findings.slot, findings.own.cleaning.threshold, theme)


def pruning_body(findings: Findings, points: Sequence[PruningPoint] | None, theme: Theme) -> str:
    if points is None:
        return '<p class="nothing">This runs every dialog again at each threshold. Another tab stops it.</p>'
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
    picture = pruning_picture(findings, points, theme).svg(theme, "Against the pruning threshold")
    return f'<div class="chart">{picture}</div><table>{table}</table>{_note(note)}'


def _no_errors(findings: Findings) -> str:
    if findings.is_labelled:
        return '<p class="nothing">No counted turn is wrong.</p>'
    return (
        '<p class="nothing">Errors need gold labels. In a dialog file, a turn has them as '
        '<code>"goals": {"food": "thai"}</code>, and in typed text as <code>goals: food=thai</code>.</p>'
    )


def _note(sentence: str) -> str:
    return f'<p class="note">{escape(sentence)}</p>'
