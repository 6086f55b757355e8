"""The beliefs after the current turn, and the notes that qualify them."""

from collections.abc import Iterable

from demo.kit.controls import legend
from demo.workspace.resources import examples
from demo.workspace.session import Session
from tracker.dialog import EPSILON
from tracker.figures.beliefs import BeliefMarks, beliefs_drawing
from tracker.figures.legends import belief_keys
from tracker.figures.svg import escape
from tracker.model.catalog import DESCRIPTIONS
from tracker.model.config import Pooling
from tracker.phrasing import counted
from tracker.trace import Part


def belief_marks(session: Session) -> BeliefMarks:
    """An added turn is compared with the last original turn before it."""
    earlier = [origin for origin in session.history.current.origins[: session.turn + 1] if origin is not None]
    before = session.baseline.turns[earlier[-1]].beliefs if session.is_edited and earlier else None
    labels = None if session.has_foreign_labels else session.dialog.turns[session.turn]
    return BeliefMarks(before, session.turn_trace.member_beliefs, labels, session.explained)


def verdict_region(session: Session, more_notes: Iterable[str]) -> str:
    theme, marks = session.theme, belief_marks(session)
    beliefs = session.turn_trace.beliefs
    bars = beliefs_drawing(beliefs, theme, marks)
    leaders = ", ".join(
        f"{slot}: {'unsure' if beliefs.is_unsure(slot) else beliefs.top(slot)}" for slot in beliefs.goals
    )
    keys = belief_keys(
        theme, ticks=marks.before is not None, spread=len(marks.members) > 1, gold=marks.has_gold
    )
    notes = "".join(f"<li>{escape(note)}</li>" for note in (*_notes(session), *more_notes))
    if described := _description(session):
        notes += f'<li class="about"><b>{escape(session.model_name)}</b>: {escape(described)}</li>'
    return f"""
<header><h2>Beliefs after turn {session.turn + 1}</h2><small>click one to ask why</small></header>
<p class="unseen" role="status">{escape(leaders)}</p>
<div class="scroll"><div class="bars" data-rove>{bars.svg(theme, "Beliefs")}</div>
<div class="key">{legend(keys, theme)}</div>
<ul class="notes">{notes}</ul></div>"""


def _description(session: Session) -> str:
    """What the model does with scores comes first, since it explains why a drag may change nothing."""
    if session.cleaning.best_path_only:
        return "Reads only the best path, so a score matters only when the top word changes"
    if session.model.members[session.member].config.pooling is Pooling.AVERAGE:
        return "Average pooling ignores scores: every word that survives pruning counts the same"
    return DESCRIPTIONS.get(session.model_name, session.model.info.description)


def _notes(session: Session) -> list[str]:
    model, notes = session.model, []
    if session.has_foreign_labels:
        notes.append("This dialog's gold labels are for other slots than the model's, so they are not shown.")
    # The examples' acts say all that their words do.
    is_own = session.original not in examples()
    if is_own and session.dialog.turns[session.turn].system_text and not model.cleaning.system_words:
        notes.append("This model ignores the system's words. It reads only the acts.")
    if model.info.saw_dev:
        notes.append("This model was also trained on DSTC2's dev split, so it has seen those dialogs.")
    steps = [step for step in session.turn_trace.steps if step.part is Part.USER]
    if filled := sum(step.filled > 0 for step in steps):
        notes.append(f"In {counted(filled, 'step')} the scores sum to less than 1, and ε gets the rest.")
    words = [each for step in steps for each in step.hypotheses if each.word != EPSILON]
    if unknown := sum(not each.known for each in words):
        notes.append(f"Unknown to the model: {unknown:,} of this turn's {counted(len(words), 'word')}.")
    return notes
