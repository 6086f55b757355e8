"""The selected step: a row for each hypothesis, with its word and score to edit beside its gates."""

from demo.kit.controls import button, field, select, sign_of, slider
from demo.pages.inspect.gate_cells import GateCells
from demo.workspace.gates import Focus, GateView
from demo.workspace.session import Session
from tracker.dialog import EPSILON, Hypothesis
from tracker.dialog.words import normalise
from tracker.figures.layout import MOST_ARCS
from tracker.figures.selection import Selection
from tracker.figures.story import pooling_sentence, reading_note, write_sentence
from tracker.figures.svg import command, escape, score_label, word_label
from tracker.trace import Part, TracedHypothesis

_NUMBER = 'class="number" inputmode="decimal"'
_ORDERS = {"false": "grouped by slot", "true": "by number"}


def step_region(session: Session, focus: Focus | None) -> str:
    selection = session.selection
    editable = selection if selection and selection.part is Part.USER else None
    cells = GateCells(session, focus) if focus else None
    rows = _source_rows(session, editable, cells) if editable else ""
    add = headings = before = labels = pooled = ""
    told = "The model never sees this step, so it has no gates."
    if cells:
        step = cells.focus.step
        rows += "".join(
            _read_row(cells, index, "") for index, each in enumerate(step.hypotheses) if not each.arcs
        )
        note = reading_note(cells.traced.lens, session.member if len(session.model.members) > 1 else None)
        pooled = cells.pooled(f"<p>{escape(pooling_sentence(step))}</p><small>{escape(note)}</small>")
        headings, before, labels = cells.headings(), cells.before(), cells.labels()
        told = write_sentence(step, session.direction, cells.focus.hypothesis, cells.focus.slot)
    if editable:
        action = command(do="add_word", turn=session.turn, index=editable.index)
        add = field("Add a word to this step", "", action, hint="+ add a word", more='data-key="add"')
    titles = f"<span></span><span>word{_piece(focus)}</span><span>score</span>"
    return f"""<div class="table" style="{cells.style if cells else ""}">
{_line("head", f'<div class="title">{_title(session, editable)}</div>', headings)}
{_line("before", f'<div class="units">{_units(session) if cells else ""}</div>', before)}
{_line("labels", f'<div class="editor">{titles}</div>', labels)}
<div class="rows" data-follow="{escape((session.turn, selection))}">{rows}</div>
{_line("pooled", f'<div class="editor">{add}</div>', pooled)}
<p class="told" dir="ltr">{escape(told)}</p></div>"""


def _line(kind: str, left: str, cells: str, more: str = "") -> str:
    return f'<div class="line {kind}" {more}>{left}<div class="strips">{cells}</div></div>'


def _title(session: Session, editable: Selection | None) -> str:
    def insert(label: str, index: int) -> str:
        action = command(do="add_step", turn=session.turn, index=index)
        return button(label, action, more='data-then-focus=".rows .word"')

    if editable is None:
        if session.selection:
            return "<h2>System token</h2>"
        return "<h2>Nothing heard</h2>" + insert("+ Add step", 0)
    index = editable.index
    remove = command(do="remove_step", turn=session.turn, index=index)
    return (
        f"<h2>Step {index + 1}</h2>{insert('+ Step before', index)}{insert('+ Step after', index + 1)}"
        + button("Remove", remove, title=f"Remove step {index + 1}")
    )


def _piece(focus: Focus | None) -> str:
    return f", part {focus.piece + 1} of {focus.pieces}" if focus and focus.pieces > 1 else ""


def _units(session: Session) -> str:
    chosen = str(session.state(GateView).by_number).lower()
    order = select("Order of the units", _ORDERS, chosen, command(do="order_by_number"))
    value = "" if session.unit is None else str(session.unit + 1)
    more = (
        'class="unit" inputmode="numeric" title="Type a unit’s number, or click a strip, to read its values"'
    )
    return f"Units {order}{field('Unit', value, command(do='unit'), hint='unit no.', more=more)}"


def _source_rows(session: Session, selection: Selection, cells: GateCells | None) -> str:
    """A row for each arc. Arcs that the model reads as one word stand under one row for that word."""
    hypotheses = cells.focus.step.hypotheses if cells else ()
    read = {arc: index for index, each in enumerate(hypotheses) for arc in each.arcs}
    reasons = {dropped.arc: f"dropped: {dropped.reason}" for dropped in session.turn_trace.dropped}
    arcs = _in_steady_order(session, selection.index)
    shown = [arc for rank, arc in enumerate(arcs) if rank < MOST_ARCS or arc.id == selection.arc]
    alike: dict[int | str, list[Hypothesis]] = {}
    for arc in shown:
        alike.setdefault(
            read.get(arc.id, normalise(arc.word, session.cleaning.remove_interjections)), []
        ).append(arc)

    def row(arc: Hypothesis, kind: str, sign: str, beside: str) -> str:
        more = f'data-key="{session.turn}.{arc.id}"{" data-here" * (arc.id == selection.arc)}'
        return _line(kind, f'<div class="editor">{_editor(arc, session.turn, sign)}</div>', beside, more)

    rows = []
    for index, sources in alike.items():
        if cells is None or isinstance(index, str):
            why = (reasons.get(arc.id, "it has no such part, and counts as ε here") for arc in sources)
            rows += [
                row(arc, "short", "", f"<i>{reason}</i>") for arc, reason in zip(sources, why, strict=True)
            ]
            continue
        traced, filled = hypotheses[index], cells.focus.step.filled * (hypotheses[index].word == EPSILON)
        if len(traced.arcs) == 1 and not filled:
            rows.append(row(sources[0], "", _sign(traced, sources[0], cells.focus), cells.hypothesis(index)))
        else:
            missing = f" and {score_label(filled)} of missing mass" * bool(filled)
            rows.append(
                _read_row(cells, index, f"merges the {'arcs' if len(sources) > 1 else 'arc'} below{missing}")
            )
            rows += [row(arc, "short source", "", "") for arc in sources]
    if hidden := len(arcs) - len(shown):
        rows.append(f'<div class="line short"><i>and {hidden:,} more, with lower scores</i></div>')
    return "".join(rows)


def _sign(traced: TracedHypothesis, arc: Hypothesis | None, focus: Focus) -> str:
    if not traced.known:
        return sign_of("?", "unknown to the model", "unknown")
    if arc and traced.word == EPSILON != arc.word:
        return sign_of("→ε", "read as no word")
    return sign_of("…", f"read in parts: {escape(traced.word)} here") if arc and focus.pieces > 1 else ""


def _read_row(cells: GateCells, index: int, why: str) -> str:
    """What the model read, where that is no single arc: a system token, merged arcs, or an ε of its own."""
    step = cells.focus.step
    traced = step.hypotheses[index]
    name = f'<b dir="auto">{escape(word_label(traced.word))}</b>{_sign(traced, None, cells.focus)}'
    fixed = f'<span class="fixed" title="{escape(why)}">{name}<small>{escape(why)}</small></span>'
    if step.filled and not traced.arcs and step.source is not None and not cells.focus.piece:
        action = command(do="missing_mass", turn=cells.session.turn, index=step.source)
        fixed = (
            f'<span></span><span class="fixed narrow">{name}<small>missing mass</small></span>'
            + slider("Missing mass", round(traced.score, 2), action, 1, 0.01)
            + field("Type the missing mass", f"{traced.score:.2f}", action, more=_NUMBER)
        )
    key = f'data-key="read {escape(traced.word)}"'
    return _line("read", f'<div class="editor">{fixed}</div>', cells.hypothesis(index), key)


def _in_steady_order(session: Session, step: int) -> list[Hypothesis]:
    """By the scores before any edit, so that a row does not jump away in the middle of a drag."""
    before = () if session.origin is None else session.original.turns[session.origin].cnet.steps
    arcs = session.dialog.turns[session.turn].cnet.steps[step].hypotheses
    # A retyped turn uses the same ids for other words, and stays in the order in which it was typed.
    kept = {(arc.id, arc.word) for arc in arcs}
    same = (each.hypotheses for each in before if any((arc.id, arc.word) in kept for arc in each.hypotheses))
    first = {arc.id: arc.score for arc in next(same, ())}
    return sorted(arcs, key=lambda arc: -first.get(arc.id, -1))


def _editor(arc: Hypothesis, turn: int, sign: str) -> str:
    name = word_label(arc.word)
    score = command(do="score", turn=turn, arc=arc.id)
    word = field(f"Word {name}", arc.word, command(do="word", turn=turn, arc=arc.id), more='class="word"')
    number = f"{arc.score:.2f}" if arc.score == 0 or arc.score >= 0.01 else f"{arc.score:.1g}".lstrip("0")
    return (
        button("×", command(do="remove_word", turn=turn, arc=arc.id), title=f"Remove {name}")
        + f'<span class="spelling">{word}{sign}</span>'
        + slider(f"Score of {name}", round(arc.score, 2), score, 1, 0.01)
        + field(f"Type the score of {name}", number, score, more=_NUMBER)
    )
