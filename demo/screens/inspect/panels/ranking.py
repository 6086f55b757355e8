"""The ranked list: each hypothesis's contribution, with the effect of removing it alongside."""

import heapq

from demo.kit.controls import button, heads, jump, list_row, signed_bar, toggle, word
from demo.workspace.inquiry import Inquiry, place_of, selection_at
from demo.workspace.session import Session
from tracker.dialog import EPSILON
from tracker.explanation import Attribution, Explanation
from tracker.figures.svg import command, escape, score_label, signed_label, word_label
from tracker.phrasing import counted
from tracker.trace import Part

LISTED = 25


def ranking_region(session: Session, inquiry: Inquiry) -> str:
    found, effects = inquiry.explanation(session), inquiry.removal_effects(session)

    def size(each: Attribution) -> tuple[float, float]:
        return abs(effects.get(place_of(each), 0)) * inquiry.by_removal, abs(each.contribution)

    listed = heapq.nlargest(LISTED, found.hypotheses, key=size)
    largest = max(1.0, *(abs(each.contribution) for each in listed))
    rows = "".join(_row(session, each, effects.get(place_of(each)), largest) for each in listed)
    rest = len(found.hypotheses) - len(listed)
    if rest:
        total = found.logit - found.bias - sum(each.contribution for each in listed)
        rows += _sum_row(counted(rest, "other"), total, largest)
    rows += _sum_row("the bias", found.bias, largest)
    by_contribution = toggle(
        "contribution",
        command(do="rank_by_removal", value=False),
        not inquiry.by_removal,
        f'title="In logits: {escape(_equation(found))}. Click to rank by it."',
    )
    by_removal = toggle(
        "removal effect",
        command(do="rank_by_removal", value=True),
        inquiry.by_removal,
        'title="The belief without the hypothesis, minus the belief with it. Click to rank by it."',
    )
    return (
        f"{heads('turn', 'hypothesis', after=by_contribution + by_removal)}"
        f'<ol data-rove data-follow="{escape((session.turn, session.selection))}">{rows}</ol>'
    )


def _equation(found: Explanation) -> str:
    what = "centred logit" if found.against is None else "margin"
    return f"with the bias, they sum to the {what}, {signed_label(found.logit)}"


def _row(session: Session, each: Attribution, effect: float | None, largest: float) -> str:
    selection, system = selection_at(each), each.part is Part.SYSTEM
    here = each.turn == session.turn and session.selection is not None
    here = here and (session.selection == selection or getattr(session.selection, "arc", None) in each.arcs)
    score = "system" if system else score_label(each.score)
    step = session.trace.turns[each.turn].steps[each.position]
    if each.word == EPSILON and (rivals := [other for other in step.hypotheses if other.word != EPSILON]):
        score += f" over {word_label(max(rivals, key=lambda other: other.score).word)}"
    removal = '<span title="Not computed: the dialog is too long"></span>'
    if effect is not None:
        removal = signed_bar(effect, 1, "effect")
    remove = ""
    # An ε that holds a step's missing mass would only come back.
    if each.arcs and not (each.word == EPSILON and step.filled):
        action = command(do="remove_hypothesis", turn=each.turn, arc=each.arcs[0], merged=each.arcs)
        title = f"Remove {word_label(each.word)} from turn {each.turn + 1}"
        remove = button("×", action, title=title, more='tabindex="-1"')
    cells = (
        f"<small>{each.turn + 1}</small>"
        f"<span>{word(each.word, system=system)}<small>{escape(score)}</small></span>"
        f"{signed_bar(each.contribution, largest)}{removal}"
    )
    key = f'data-key="{escape(place_of(each))}"'
    return list_row(cells, jump(each.turn, selection), here, more=key, after=remove)


def _sum_row(label: str, value: float, largest: float) -> str:
    return (
        f'<li><div class="cells"><span></span><small>{label}</small>{signed_bar(value, largest)}</div></li>'
    )
