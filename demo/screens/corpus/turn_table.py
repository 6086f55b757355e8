"""The table of turns and its filters. A row opens in the inspector."""

from collections.abc import Iterable

from demo.kit.controls import button, field, heads, list_row, meter, select, sign_of
from demo.screens.corpus.study import ROWS_A_PAGE, Findings, Order, Study
from tracker.analysis import Decision, Filter, Row
from tracker.beliefs import NONE
from tracker.figures.svg import belief_label, command, escape
from tracker.phrasing import counted, shortened

_LONGEST_CELL = 200


def turns_body(study: Study, findings: Findings, message: str) -> str:
    listed = study.listed(findings)
    study.page = min(study.page, max(len(listed) - 1, 0) // ROWS_A_PAGE)
    start = study.page * ROWS_A_PAGE
    rows = "".join(_row(study, findings, row) for row in listed[start : start + ROWS_A_PAGE])
    rival = "" if findings.rival == findings.own else findings.rival.name
    user = "best path" + ", transcript" * any(row.turn.transcript is not None for row in findings.rows)
    titles = (
        "",
        "dialog",
        "system",
        user,
        findings.own.name,
        "confidence",
        rival,
        "cause" * findings.is_labelled,
    )
    # A new key gives other rows a list of their own, scrolled to the top.
    key = escape((findings.collection.name, study.slot, study.filter, study.order, study.page))
    return (
        f'<div class="filters">{_filters(study, findings, message)}{_pager(study, len(listed))}</div>'
        f'{heads(*titles)}<ol class="table" data-key="{key}" data-rove data-follow="">'
        f"""{rows or '<li class="nothing">No turn passes these filters.</li>'}</ol>"""
    )


def _filters(study: Study, findings: Findings, message: str) -> str:
    now = study.filter
    outcomes = {"": "all turns"} | {outcome.value: name for outcome, name in findings.outcomes.items()}
    number = 'class="number" inputmode="decimal"'
    lowest = field(
        "Lowest confidence", f"{now.lowest:g}", command(do="filter_confidence", end="lowest"), more=number
    )
    highest = field(
        "Highest confidence", f"{now.highest:g}", command(do="filter_confidence", end="highest"), more=number
    )
    about_words = 'title="Anywhere in the turn\'s cnet, at any score, or in its transcript"'
    parts = [
        select("Outcome", outcomes, now.outcome or "", command(do="filter_outcome")),
        f"<label>confidence {lowest}</label><label>to {highest}</label>",
        field("Word", now.words, command(do="filter_words"), hint="with the word…", more=about_words),
        select("Order", {each: each for each in Order}, study.order, command(do="order_rows")),
    ]
    if error := _error_label(now):
        parts.append(button(f"{error} ×", command(do="any_error"), more='class="pill"'))
    if now != Filter():
        parts.append(button("Clear", command(do="only_outcome"), more='class="link"'))
    if message:
        parts.append(f'<p role="alert">{escape(message)}</p>')
    return "".join(parts)


def _error_label(now: Filter) -> str:
    if now.confusion:
        slot, gold, value = (shortened(each, 20) for each in now.confusion)
        return f"{slot}: {gold} taken for {value}"
    if now.first_cause:
        return f"began as: {now.first_cause.label.lower()}"
    return now.cause.label.lower() if now.cause else ""


def _pager(study: Study, count: int) -> str:
    start = study.page * ROWS_A_PAGE
    end = min(start + ROWS_A_PAGE, count)
    if count <= ROWS_A_PAGE:
        return f'<span class="pager"><output>{counted(count, "turn")}</output></span>'
    return (
        f'<span class="pager"><output>{start + 1:,}–{end:,} of {counted(count, "turn")}</output>'
        + button(
            "‹", command(do="page_of_rows", value=study.page - 1), title="Earlier rows", enabled=start > 0
        )
        + button(
            "›", command(do="page_of_rows", value=study.page + 1), title="Later rows", enabled=end < count
        )
        + "</span>"
    )


def _row(study: Study, findings: Findings, row: Row) -> str:
    turn, focus = row.turn, study.focus(row)
    place = {"source": findings.collection.name, "dialog": turn.dialog, "turn": turn.turn}
    action = command(do="open_row", slot=focus.slot, value=focus.value, **place)
    here = study.opened == (turn.dialog, turn.turn)
    disputed = {each.slot for each in row.disputed}
    own = [each for each in row.decisions if each.value != NONE or each.is_wrong or each.slot in disputed]
    own.sort(key=lambda each: (each.slot not in disputed, not each.is_wrong))
    rival = (
        _chips((each for each in row.baseline if each.slot in disputed), with_gold=False) or "<i>the same</i>"
    )
    causes = dict.fromkeys(each.cause.label.lower() for each in row.errors if each.cause)
    uncounted = findings.is_labelled and row.right is None
    verdicts = {True: ("✓", "right", "gold"), False: ("✗", "wrong", "against"), None: ("", "not counted", "")}
    said = "" if turn.transcript is None else f"<q>{_text(turn.transcript)}</q>"
    cells = (
        sign_of(*verdicts[row.right]),
        f'<span class="lines"><span>turn {turn.turn + 1}</span><small>{_text(turn.dialog_id)}</small></span>',
        f'<small class="wraps" title="{_text(turn.system)}">{_text(turn.system)}</small>',
        f'<span class="lines" dir="auto"><span>{_text(turn.best_path) or "<i>nothing heard</i>"}</span>'
        f"<small>{said}</small></span>",
        f'<span class="wraps">{_chips(own) or f"<i>{NONE}</i>"}</span>',
        f'<span class="confidence">{meter(row.confidence)}{belief_label(row.confidence)}</span>',
        f'<span class="wraps" data-name="{_text(findings.rival.name)}">{rival}</span>'
        if findings.rival != findings.own
        else "<span></span>",
        f'<small class="wraps">{"; ".join(causes) or "not counted" * uncounted}</small>',
    )
    return list_row("".join(cells), action, here)


def _chips(decisions: Iterable[Decision], with_gold: bool = True) -> str:
    chips = []
    for each in decisions:
        value = _text(each.value)
        if each.is_wrong:
            why = (
                f"<small>≠ gold</small> {_text(str(each.gold))}"
                if with_gold
                else sign_of("✗", "wrong", "against")
            )
            value = f'<span class="against">{value}</span> {why}'
        chips.append(f'<span class="chip"><small>{_text(each.slot)}</small> {value}</span>')
    return " ".join(chips)


def _text(text: str) -> str:
    return escape(shortened(text, _LONGEST_CELL))
