"""What would change the belief: the selected hypothesis's score curve, and the search for a flip."""

from demo.kit.controls import button, jump, select, slider
from demo.workspace.inquiry import FlipSearch, Inquiry, challenger, distribution
from demo.workspace.session import Session
from tracker.dialog import Hypothesis
from tracker.explanation import Flip, ScoreChange
from tracker.explanation.flips import MOST_CHANGES
from tracker.figures.influence import CURVE_MARGINS, CURVE_SIZE, curve_drawing
from tracker.figures.selection import Selection
from tracker.figures.svg import Drawing, belief_label, command, escape, score_label, word_label
from tracker.figures.theme import Theme
from tracker.phrasing import shortened
from tracker.trace import Part


def selected_arc(session: Session) -> Hypothesis | None:
    """Where a whole step is selected, its best arc."""
    selection = session.selection
    if selection is None or selection.part is Part.SYSTEM:
        return None
    step = session.dialog.turns[session.turn].cnet.steps[selection.index]
    return next((each for each in step.hypotheses if each.id == selection.arc), step.best)


def curve_picture(
    session: Session, inquiry: Inquiry, arc: Hypothesis, theme: Theme, title: str = ""
) -> Drawing:
    assert inquiry.belief is not None
    now = distribution(session.trace.turns[inquiry.turn].beliefs, inquiry.belief)
    value = inquiry.question(session).value
    return curve_drawing(inquiry.curve(session, arc.id), value, min(arc.score, 1), now, theme, title)


def curve_region(session: Session, inquiry: Inquiry) -> str:
    if (arc := selected_arc(session)) is None:
        return '<p class="hint">Select a word of the user to see the beliefs as its score changes.</p>'
    name = word_label(arc.word)
    picture = curve_picture(session, inquiry, arc, session.theme)
    left, right = (100 * margin / CURVE_SIZE[0] for margin in CURVE_MARGINS)
    control = slider(
        f"Score of {name}",
        round(arc.score, 2),
        command(do="score", turn=session.turn, arc=arc.id),
        1,
        0.01,
        f'style="--left:{left:.1f}%;--right:{right:.1f}%"',
    )
    verdict = "crossover marked" if inquiry.curve(session, arc.id).crossovers else "no crossover"
    return (
        f'<h3>If <b dir="auto">{escape(name)}</b> scored 0 to 1 <small>{verdict}</small></h3>'
        f"{picture.svg(session.theme, f'Beliefs against the score of {name}')}"
        f"<label>{control}<output>now {escape(score_label(arc.score))}</output></label>"
    )


def flip_region(session: Session, inquiry: Inquiry) -> str:
    assert inquiry.belief is not None
    ranked = distribution(session.trace.turns[inquiry.turn].beliefs, inquiry.belief)
    wanted = challenger(session)
    options = {value: shortened(value, 30) for value in ranked}
    picker = select("The value that should win", options, wanted, command(do="choose_challenger"))
    question, search = inquiry.question(session)._replace(value=wanted), inquiry.flip
    if search and search.question == question:
        answer = _offer(search)
    elif search and search.found and search.question._replace(dialog=search.found.dialog) == question:
        undo = button("↶ Undo the flip", command(do="undo"), more='class="outlined" data-key="act"')
        answer = f"{_changes(search.found)}<p>Applied: {_wins(search)}</p>{undo}"
    elif wanted == next(iter(ranked)):
        answer = "<p>That value already wins. Choose another.</p>"
    else:
        answer = '<p class="hint">Look for the smallest change of scores that does it.</p>'
        answer += button("Search", command(do="search_flip"), more='class="outlined" data-key="act"')
    return (
        f'<h3>What would flip it?</h3><label>Make {picker} win</label><div aria-live="polite">{answer}</div>'
    )


def _offer(search: FlipSearch) -> str:
    if search.found is None:
        return (
            f"<p>The search found no way, changing up to {MOST_CHANGES} scores. "
            "It may need a word that the cnet lacks.</p>"
        )
    if not search.found.changes:
        return "<p>That value already wins. Choose another.</p>"
    apply = button("Apply", command(do="apply_flip"), more='class="primary" data-key="act"')
    return f"{_changes(search.found)}<p>Then {_wins(search)}</p>{apply}"


def _wins(search: FlipSearch) -> str:
    assert search.found is not None
    value = escape(shortened(search.question.value, 30))
    return f'<b dir="auto">{value}</b> wins with {belief_label(search.found.belief)}.'


def _changes(flip: Flip) -> str:
    return f"<ul>{''.join(map(_change, flip.changes))}</ul>"


def _change(change: ScoreChange) -> str:
    scores = escape(f"{score_label(change.old)} → {score_label(change.new)}")
    return (
        f'<li><button type="button" class="cells" {jump(change.turn, Selection(change.step, change.arc))}>'
        f'<b dir="auto">{escape(word_label(change.word))}</b><span>{scores}</span>'
        f"<small>turn {change.turn + 1}</small></button></li>"
    )
