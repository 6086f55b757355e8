"""The whole dialog, a row for each turn, with what each side believes after it."""

from collections.abc import Sequence

from demo.kit.controls import button, heads, history_buttons, list_row, select, sign_of, switch
from demo.screens.compare.comparison import Comparison, Pair, Side
from demo.workspace.contenders import contender_names
from demo.workspace.session import Session
from tracker.analysis.surveys import best_words
from tracker.beliefs import NONE, spelt_as
from tracker.dialog.acts import format_acts
from tracker.figures.beliefs import probability
from tracker.figures.selection import Belief
from tracker.figures.svg import belief_label, command, escape
from tracker.phrasing import counted, shortened

_TURNS_EITHER_SIDE = 40
# An undisputed belief this high goes without its number.
_CERTAIN = 0.995


def bar_region(session: Session, comparison: Comparison, sides: Sequence[Side], pairs: Sequence[Pair]) -> str:
    modes = switch(
        "What to compare", {False: "Two models", True: "Original and edit"}, comparison.edits, "compare_edits"
    )
    turns = [pair.right for pair in pairs if pair.disputed and pair.right is not None]
    following = next((turn for turn in turns if turn > session.turn), turns[0] if turns else session.turn)
    onward = ""
    if following != session.turn:
        onward = button("Next disagreement", command(do="show_turn", turn=following), more='class="link"')
    summary = _summary(session, comparison, sides, len(turns))
    return f"{modes}<p>{escape(summary)}{onward}</p>{history_buttons(session)}"


def overview_region(
    session: Session, comparison: Comparison, sides: Sequence[Side], pairs: Sequence[Pair]
) -> str:
    if comparison.edits:
        titles = [f"<b>{side.title}</b>" for side in sides]
    else:
        options = {name: shortened(name, 50) for name in contender_names(session)}
        titles = [
            select(f"{place} model", options, side.title, command(do="compare_model", side=index))
            for index, (place, side) in enumerate(zip(("Left", "Right"), sides, strict=True))
        ]
    here = next(index for index, pair in enumerate(pairs) if pair.right == session.turn)
    listed = pairs[max(here - _TURNS_EITHER_SIDE, 0) : here + _TURNS_EITHER_SIDE + 1]
    rows = "".join(_row(session, sides, pair) for pair in listed)
    return (
        f"{heads('', '', 'system', 'best path', after=''.join(titles))}"
        f'<ol data-rove data-follow="{escape((session.dialog.id, session.turn))}">{rows}</ol>'
    )


def _summary(session: Session, comparison: Comparison, sides: Sequence[Side], disagreements: int) -> str:
    left, right = (side.contender.model.ontology for side in sides)
    if any(side.failure for side in sides):
        return "One side has no answer."
    if comparison.edits and not session.is_changed:
        return "Nothing is edited yet. Drag an arc of the right-hand graph sideways to change its score."
    if not left.goals.keys() & right.goals.keys() and not set(left.requests) & set(right.requests):
        return "These models track different slots, so they can neither agree nor disagree."
    turns = counted(len(session.dialog.turns), "turn")
    return f"They disagree on {disagreements:,} of {turns}." if disagreements else "They agree on every turn."


def _row(session: Session, sides: Sequence[Side], pair: Pair) -> str:
    turn = session.original.turns[pair.left or 0] if pair.right is None else session.dialog.turns[pair.right]
    beliefs = (
        f"<i>{gap}</i>" if index is None else _beliefs(side, index, pair.disputed)
        for side, index, gap in zip(sides, pair[:2], ("an added turn", "removed"), strict=True)
    )
    cells = (
        f"<small>{'' if pair.right is None else pair.right + 1}</small>"
        f"{sign_of('≠', 'they disagree') if pair.disputed else '<span></span>'}"
        f'<small dir="auto">{escape(shortened(format_acts(turn.acts), 120))}</small>'
        f'<span dir="auto">{escape(shortened(best_words(turn), 120)) or "<i>nothing heard</i>"}</span>'
        + "".join(f"<span>{each}</span>" for each in beliefs)
    )
    action = 'aria-disabled="true"' if pair.right is None else command(do="show_turn", turn=pair.right)
    return list_row(cells, action, pair.right == session.turn, more='class="disputed"' * bool(pair.disputed))


def _beliefs(side: Side, index: int, disputed: frozenset[Belief]) -> str:
    """What is disputed comes first. `none` is left out unless it is disputed or wrong."""
    beliefs, turn = side.beliefs[index], side.dialog.turns[index]
    held = [Belief(slot, beliefs.top(slot)) for slot in beliefs.goals]
    held += [
        Belief(slot) for slot, belief in beliefs.requests.items() if belief > 0.5 or Belief(slot) in disputed
    ]
    chips = []
    for each in sorted(held, key=lambda each: each not in disputed):
        belief, right = probability(beliefs, each), None
        if each.value is None and turn.requests is not None:
            right = (belief > 0.5) == (spelt_as(turn.requests, each.slot) in turn.requests)
        elif each.value is not None and turn.goals is not None:
            right = side.contender.model.ontology.gold(turn.goals).get(each.slot, NONE) == each.value
        if each.value == NONE and each not in disputed and right is not False:
            continue
        slot, value = ("request", each.slot) if each.value is None else (each.slot, each.value)
        sign = sign_of("✗", "wrong", "against") if right is False else ""
        if right and each in disputed:
            sign = sign_of("✓", "right", "gold")
        doubt = f" <small>{belief_label(belief)}</small>" * (belief < _CERTAIN or each in disputed)
        chips.append(
            f'<span class="chip{" differs" * (each in disputed)}">'
            f"<small>{escape(shortened(slot, 20))}</small> "
            f"{escape(shortened(value, 24))}{doubt}{sign}</span>"
        )
    return "".join(chips) or "<i>nothing yet</i>"
