"""The selected step: a row for each hypothesis, with its word and score to edit beside its gates."""

from dataclasses import dataclass

from demo.kit.controls import button, field, legend, sign_of, slider, toggle
from demo.workspace.session import Session
from tracker.dialog import EPSILON, Hypothesis
from tracker.figures.gates import heading
from tracker.figures.layout import MOST_ARCS
from tracker.figures.selection import Selection, traced_step
from tracker.figures.strips import scale_legend, strip
from tracker.figures.svg import command, escape, score_label, signed_label, word_label
from tracker.trace import Direction, Floats, Part, PassTrace, Quantity, StepTrace

# Side by side, more units than this would get less than a pixel each, so the strips fold in two.
_UNITS_ACROSS = 560
_WEIGHT_MEANING = (
    "Its share of the pooled state: the score after cleaning, or an equal share with average pooling. "
    "Ensemble members may flatten the scores first."
)


@dataclass(frozen=True)
class _Strips:
    """The right-hand cells of the rows, for whatever quantities the traced pass has."""

    session: Session
    step: StepTrace
    traced: PassTrace

    @property
    def quantities(self) -> list[Quantity]:
        every = list(self.traced.activations)
        return [each for each in every if each.name == self.session.enlarged] or every

    def headings(self) -> str:
        enlarged = len(self.quantities) == 1
        return "".join(
            toggle(
                heading(each),
                command(do="enlarge", quantity=each.name),
                enlarged and each in self.quantities,
                f'title="{escape(each.meaning.capitalize())}. Click to enlarge."',
            )
            for each in self.traced.activations
        )

    def of(self, hypothesis: int) -> str:
        return "".join(self.cell(self.traced.activations[each][hypothesis], each) for each in self.quantities)

    def summary(self, label: str, vectors: dict[Quantity, Floats]) -> str:
        """A row that has only some of the columns, with its label just before them."""
        shown = [each for each in self.quantities if each in vectors]
        if not shown:
            return ""
        before = len(self.quantities) - len(shown)
        cells = "".join(self.cell(vectors[each], each) for each in shown)
        placement = (
            f'class="caption" style="grid-column:span {before}"' if before else 'class="caption outside"'
        )
        return f"<span {placement}>{label}</span>{cells}"

    def cell(self, values: Floats, quantity: Quantity) -> str:
        unit, units = self.session.unit, len(values)
        rows = 2 if units * len(self.quantities) > _UNITS_ACROSS and units % 2 == 0 else 1
        drawn = strip(
            values,
            self.session.theme,
            units,
            20,
            gate=quantity.is_gate,
            order=self.session.unit_order,
            unit=unit,
            rows=rows,
        )
        number = ""
        if unit is not None:
            number = (
                f"<small>{f'{values[unit]:.2f}' if quantity.is_gate else signed_label(values[unit])}</small>"
            )
        return (
            f'<span class="strip"><svg viewBox="0 0 {units} 20" preserveAspectRatio="none" role="img" '
            f'aria-label="{quantity.label}, from {values.min():.2f} to {values.max():.2f}" '
            f'data-cells="{units // rows} {rows}" {command(do="cell")}>{drawn.body}</svg>{number}</span>'
        )


def step_region(session: Session) -> str:
    selection, steps = session.selection, session.turn_trace.steps
    index = traced_step(session.turn_trace, selection) if selection else len(steps) - 1
    strips = None
    if index is not None:
        direction = list(Direction).index(session.direction)
        strips = _Strips(session, steps[index], steps[index].passes[direction])
    editable = selection if selection and selection.part is Part.USER else None
    rows = _source_rows(session, editable, strips) if editable else ""
    previous = pooled = ""
    if strips:
        rows += "".join(
            _fixed_row(strips, position)
            for position, each in enumerate(strips.step.hypotheses)
            if not each.arcs
        )
        previous = strips.summary("previous state", {Quantity.STATE: strips.traced.previous_state})
        pooled = strips.summary("<b>pooled</b>, by weight", dict(strips.traced.pooled))
    add = ""
    if editable:
        action = command(do="add_word", turn=session.turn, index=editable.index)
        add = field("Add a word to this step", "", action, hint="+ add a word", more='data-key="add"')
    titles = "<span>word</span><span>score</span><span></span><span></span>"
    titles += f'<span title="{_WEIGHT_MEANING}">weight</span>'
    theme = session.theme
    return f"""
<div class="line head"><div class="title">{_title(session, editable)}</div>
<div class="strips">{strips.headings() if strips else ""}</div></div>
<div class="line labels"><div class="editor">{titles}</div><div class="strips">{previous}</div></div>
<div class="rows" data-follow="{escape((session.turn, selection))}">{rows}</div>
<div class="line pooled"><div class="editor">{add}</div><div class="strips">{pooled}</div></div>
<div class="key"><p>{_how_to_read(strips)}</p>
{legend([scale_legend(theme, gate=True), scale_legend(theme, gate=False)], theme)}</div>"""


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


def _source_rows(session: Session, selection: Selection, strips: _Strips | None) -> str:
    read = {arc: at for at, each in enumerate(strips.step.hypotheses) for arc in each.arcs} if strips else {}
    reasons = {dropped.arc: dropped.reason for dropped in session.turn_trace.dropped}
    rows = []
    arcs = _in_steady_order(session, selection.index)
    for arc in (arc for rank, arc in enumerate(arcs) if rank < MOST_ARCS or arc.id == selection.arc):
        if strips and arc.id in read:
            traced = strips.step.hypotheses[read[arc.id]]
            weight, cells = score_label(traced.weight), strips.of(read[arc.id])
            sign = sign_of("→ε", "read as no word") if traced.word == EPSILON != arc.word else ""
            if not traced.known:
                sign = sign_of("?", "unknown to the model", "unknown")
        else:
            weight, sign = "", ""
            cells = f'<span class="dropped">dropped: {reasons[arc.id]}</span>'
        here = " data-here" * (arc.id == selection.arc)
        rows.append(
            f'<div class="line" data-key="{session.turn}.{arc.id}"{here}><div class="editor">'
            f"{_editor(arc, session.turn, sign)}<span>{escape(weight)}</span></div>"
            f'<div class="strips">{cells}</div></div>'
        )
    if hidden := len(arcs) - len(rows):
        rows.append(f'<div class="line dropped">and {hidden:,} more, with lower scores</div>')
    return "".join(rows)


def _in_steady_order(session: Session, step: int) -> list[Hypothesis]:
    """By the scores before any edit, so that a row does not jump away in the middle of a drag."""
    before = () if session.origin is None else session.original.turns[session.origin].cnet.steps
    first = {each.id: each.score for original in before for each in original.hypotheses}
    arcs = session.dialog.turns[session.turn].cnet.steps[step].hypotheses
    return sorted(arcs, key=lambda arc: -first.get(arc.id, -1))


def _editor(arc: Hypothesis, turn: int, sign: str) -> str:
    name = word_label(arc.word)
    score = command(do="score", turn=turn, arc=arc.id)
    word = field(f"Word {name}", arc.word, command(do="word", turn=turn, arc=arc.id), more='class="word"')
    number = f"{arc.score:.2f}" if arc.score == 0 or arc.score >= 0.01 else f"{arc.score:.1g}".lstrip("0")
    return (
        f'<span class="spelling">{word}{sign}</span>'
        + slider(f"Score of {name}", round(arc.score, 2), score, 1, 0.01)
        + field(f"Type the score of {name}", number, score, more='class="number" inputmode="decimal"')
        + button("×", command(do="remove_word", turn=turn, arc=arc.id), title=f"Remove {name}")
    )


def _fixed_row(strips: _Strips, position: int) -> str:
    """A hypothesis with no source arc: a system token, an empty turn's ε, or the ε made of missing mass."""
    hypothesis = strips.step.hypotheses[position]
    why = "from the missing mass" if strips.step.filled else ""
    return (
        f'<div class="line"><div class="editor"><span class="fixed">{escape(word_label(hypothesis.word))} '
        f"<small>{why}</small></span><span>{escape(score_label(hypothesis.weight))}</span></div>"
        f'<div class="strips">{strips.of(position)}</div></div>'
    )


def _how_to_read(strips: _Strips | None) -> str:
    if strips is None:
        return "The model never sees this step, so it has no gates."
    first = strips.quantities[0]
    units = len(strips.traced.previous_state)
    return (
        f"Each strip has one cell for each of the {units} units. {first.label.capitalize()}: {first.meaning}."
    )
