"""The list of turns."""

from demo.kit.controls import button, sign_of
from demo.workspace.session import Session
from tracker.beliefs import NONE, Beliefs
from tracker.dialog import EPSILON, Turn
from tracker.figures.graph import Colouring
from tracker.figures.svg import command, escape, signed_label
from tracker.model.tracing import RecordedTrace
from tracker.phrasing import shortened

# A file's utterances, joined, can make thousands of turns.
_TURNS_EITHER_SIDE = 40


def turns_region(session: Session, colouring: Colouring | None) -> str:
    count, turn = len(session.dialog.turns), session.turn
    first, last = max(turn - _TURNS_EITHER_SIDE, 0), min(turn + _TURNS_EITHER_SIDE, count - 1)
    listed = dict.fromkeys((0, *range(first, last + 1), count - 1))
    judged = not session.has_foreign_labels
    items = "".join(_item(session, index, colouring, judged) for index in listed)
    add = button("+ Add turn", command(do="add_turn"), more='data-then-focus=".utterance"')
    remove = button(
        "Remove", command(do="remove_turn", turn=turn), title=f"Remove turn {turn + 1}", enabled=count > 1
    )
    return f"""
<h2>Turns</h2><ol data-rove data-follow="{turn}">{items}</ol><div class="row">{add}{remove}</div>
<p class="about" dir="auto">{escape(shortened(session.dialog.source, 500))}</p>"""


def _item(session: Session, index: int, colouring: Colouring | None, judged: bool) -> str:
    turn, origin = session.dialog.turns[index], session.history.current.origins[index]
    heard = _best_path(session, index)
    signs = ""
    if colouring and index < len(colouring.turn_totals):
        total = colouring.turn_totals[index]
        signs += f'<b class="{"for" if total >= 0 else "against"}">{signed_label(total, 1)}</b>'
    if origin is None or turn != session.original.turns[origin]:
        signs += sign_of("✎", "edited")
    if judged and _is_wrong(session, session.trace.turns[index].beliefs, turn):
        signs += sign_of("✗", "a goal differs from its gold label", "against")
    action = command(do="show_turn", turn=index)
    current = 'aria-current="true" data-here' if index == session.turn else ""
    words = (
        f'<span dir="auto">{escape(shortened(heard, 80))}</span>'
        if heard
        else "<span><i>nothing heard</i></span>"
    )
    return (
        f'<li data-key="{index}"><button type="button" tabindex="-1" {current} {action}>'
        f"<small>{index + 1}</small>{words}{signs}</button></li>"
    )


def _best_path(session: Session, index: int) -> str:
    """The graph's top arcs, as the source spells them."""
    trace = session.trace
    words: dict[int, str] = {}
    assert isinstance(trace, RecordedTrace)
    for step in trace.cleaned[index].user[:60]:
        best = min(step.hypotheses, key=lambda each: (-each.score, each.word))
        if best.word != EPSILON and step.source is not None:
            arcs = (
                arc
                for arc in trace.dialog.turns[index].cnet.steps[step.source].hypotheses
                if arc.id in best.arcs
            )
            words.setdefault(step.source, max(arcs, key=lambda arc: arc.score).word)
    return " ".join(words.values())


def _is_wrong(session: Session, beliefs: Beliefs, turn: Turn) -> bool:
    if turn.goals is None:
        return False
    gold = session.model.ontology.gold(turn.goals)
    return any(beliefs.top(slot) != gold.get(slot, NONE) for slot in beliefs.goals)
