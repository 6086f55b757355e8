"""One side of the selected turn: the cnet as that side reads it, and its beliefs."""

from dataclasses import replace

from demo.kit.controls import STEPS_A_PAGE, button, legend
from demo.screens.compare.comparison import Comparison, Pair, Side, comparison_of
from demo.workspace.inquiry import name_of, target_of
from demo.workspace.marks import colouring_of
from demo.workspace.session import Session
from tracker.explanation import explain
from tracker.figures.beliefs import BeliefMarks, beliefs_drawing
from tracker.figures.graph import CONTRIBUTION_WIDTH, Marks, cnet_drawing
from tracker.figures.layout import columns_of, place
from tracker.figures.legends import caption, graph_keys, write_key
from tracker.figures.pictures import graph_picture, reference_arcs
from tracker.figures.selection import Belief
from tracker.figures.svg import Drawing, beside, command, escape, stack, text
from tracker.figures.theme import Theme
from tracker.figures.writes import shown_slots, writes_drawing, writes_labels
from tracker.model import Model
from tracker.phrasing import shortened
from tracker.trace import Part

_SLOTS_ACROSS = 3
_SLOT_WIDTH = 192
_CARD_WIDTH = 600


def card_region(session: Session, comparison: Comparison, side: Side, index: int, pair: Pair) -> str:
    """`index` is 0 on the left and 1 on the right. The original's graph cannot be edited."""
    theme, turn = session.theme, (pair.left, pair.right)[index]
    title = f'<h2 dir="auto">{escape(shortened(side.title, 50))}</h2>'
    if turn is None:
        return f'<header>{title}</header><p class="absent">The original has no such turn.</p>'
    if side.failure:
        return f'<header>{title}</header><p class="absent" role="alert">{escape(side.failure)}</p>'
    cnet, trace = side.dialog.turns[turn].cnet, side.trace or session.trace
    same_steps = len(cnet.steps) == len(session.dialog.turns[session.turn].cnet.steps)
    selection = session.selection if same_steps else None
    marks = replace(_marks(side, turn, comparison.belief), selection=selection)
    selected = selection.index if selection and selection.part is Part.USER else None
    columns = columns_of(trace, turn, keep=selected)
    position = next((at for at, column in enumerate(columns) if column.source == selected), 0)
    page = columns[max(min(position - STEPS_A_PAGE // 2, len(columns) - STEPS_A_PAGE), 0) :][:STEPS_A_PAGE]
    placed = place(page, CONTRIBUTION_WIDTH * bool(marks.colouring), marks.reference)
    graph, keys = cnet_drawing(placed, theme, marks), graph_keys(page, theme, marks)
    if side.trace:
        labels = writes_labels(slots := shown_slots(trace.turns[turn]), theme)
        writes = beside([labels, writes_drawing(trace, turn, placed, slots, theme, marks)])
        graph = stack([beside([Drawing(labels.width, 0, ""), graph]), writes], gap=2)
        keys = [*keys, write_key(theme)]

    about = f"turn {turn + 1}" + f", {len(page)} of its {len(columns):,} steps" * (len(page) < len(columns))
    if marks.colouring:
        about += f". {marks.colouring.label}"
    editable = index == 1 or not comparison.edits
    inspect = ""
    if editable and side.contender.name in session.model_names:
        inspect = button("Inspect →", command(do="inspect_side", side=index), more='class="link"')
    handles = f'data-rove data-turn="{turn}"' if editable else "data-fixed"
    bars = _bars(side, turn, pair, comparison.belief, theme, 1 if session.narrow else _SLOTS_ACROSS)
    return f"""
<header>{title}<p>{escape(about)}</p>{inspect}</header>
<div class="graph" style="--width:{graph.width:.0f}px" {handles}
 data-fit="{graph.width:.0f} {graph.height:.0f}"
 data-follow="{escape((session.dialog.id, turn, selection, side.title, comparison.belief))}">
{graph.svg(theme, f"The cnet as {side.title} reads it")}</div>
<div class="key">{legend(keys, theme)}</div>
<div class="bars" style="--width:{bars.width:.0f}px" data-rove data-with='{{"do":"compare_belief"}}'>
{bars.svg(theme, f"The beliefs of {side.title}")}</div>"""


def cards_picture(session: Session, theme: Theme) -> Drawing:
    """Both sides of the selected turn, for a download."""
    comparison = comparison_of(session)
    pair = next(each for each in comparison.pairs(session) if each.right == session.turn)
    cards = []
    for side, turn in zip(comparison.sides(session), (pair.left, pair.right), strict=True):
        if turn is not None and not side.failure:
            marks = _marks(side, turn, comparison.belief)
            name = f"{shortened(side.title, 50)}, turn {turn + 1}"
            parts = [
                Drawing(_CARD_WIDTH, 20, text(4, 15, name, theme.text, 16, bold=True)),
                _bars(side, turn, pair, comparison.belief, theme, _SLOTS_ACROSS),
                graph_picture(
                    side.trace or session.trace,
                    turn,
                    theme,
                    marks,
                    width=_CARD_WIDTH,
                    readout=bool(side.trace),
                ),
                *([caption(marks.colouring.label, theme, _CARD_WIDTH)] if marks.colouring else []),
            ]
            cards.append(stack(parts, gap=14))
    return beside(cards, gap=48)


def _marks(side: Side, turn: int, belief: Belief | None) -> Marks:
    model, trace, colouring = side.contender.model, side.trace, None
    if trace and belief and isinstance(model, Model) and belief.is_in(model.ontology) and not model.inexact():
        slot, value = target_of(belief)
        found = explain(model, trace.dialog, slot, value, turn, removals=False, cleaning=trace.cleaning)
        whose = ", in member 1" * (len(model.members) > 1)
        colouring = colouring_of(found, turn, f"Contributions to {shortened(name_of(belief), 40)}{whose}")
    return Marks(colouring=colouring, reference=reference_arcs(side.dialog.turns[turn]))


def _bars(side: Side, turn: int, pair: Pair, belief: Belief | None, theme: Theme, across: int) -> Drawing:
    """Where the slots do not all fit, the disputed ones come first."""
    beliefs, contested = side.beliefs[turn], {each.slot for each in pair.disputed if each.value}
    marks, slots = BeliefMarks(labels=side.dialog.turns[turn], selected=belief), list(beliefs.goals)
    if len(slots) > across:
        slots.sort(key=lambda slot: slot not in contested)
    drawn = (
        beliefs_drawing(beliefs, theme, marks, width=_SLOT_WIDTH, slots=[slot], requests=False)
        for slot in slots
    )
    return beside(drawn, gap=8)
