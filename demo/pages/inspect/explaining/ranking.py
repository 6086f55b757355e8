"""The ranked list: each hypothesis's contribution, with the effect of removing it alongside."""

import heapq

from demo.pages.inspect.explaining.inquiry import Inquiry, inquiry_of, place_of
from demo.pages.inspect.explaining.pieces import heads, jump, list_row, signed_bar, word
from demo.pages.inspect.markup import button, toggle
from demo.workspace.session import Session
from tracker.dialog import EPSILON
from tracker.explanation import Attribution, Explanation
from tracker.figures.selection import Selection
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
        command(do="rank", value=False),
        not inquiry.by_removal,
        f'title="In logits: {escape(_equation(found))}. Click to rank by it."',
    )
    by_removal = toggle(
        "removal effect",
        command(do="rank", value=True),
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


def _selection(each: Attribution) -> Selection | None:
    if each.part is Part.SYSTEM:
        return Selection(each.position, part=Part.SYSTEM)
    return None if each.step is None else Selection(each.step, each.arcs[0] if each.arcs else None)


def _row(session: Session, each: Attribution, effect: float | None, largest: float) -> str:
    selection, system = _selection(each), each.part is Part.SYSTEM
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
        action = command(do="remove", turn=each.turn, arc=each.arcs[0])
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
    return f"<li><div><span></span><small>{label}</small>{signed_bar(value, largest)}</div></li>"


def strongest_word(session: Session) -> Selection | None:
    """Of the turn in view, the word whose removal would lower the explained belief most."""
    inquiry = inquiry_of(session)
    effects, heard = inquiry.removal_effects(session), inquiry.explanation(session).hypotheses
    words = [each for each in heard if each.turn == session.turn and each.arcs and each.word != EPSILON]
    return _selection(min(words, key=lambda each: effects.get(place_of(each), 0))) if words else None
