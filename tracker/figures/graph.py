"""A turn's cnet as a graph, under the system's tokens.

Arcs and steps carry `data-do`, the command that selects them. An arc's `data-score` and `data-drag` are what
a drag starts from and sends. A page can use these, and a saved figure ignores them.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tracker.dialog import EPSILON
from tracker.figures.layout import TITLE_SIZE, WORD_SIZE, Arc, Column, Placed
from tracker.figures.selection import Selection
from tracker.figures.svg import (
    Drawing,
    control,
    escape,
    path,
    rect,
    score_label,
    signed_label,
    text,
    text_width,
    word_label,
)
from tracker.figures.theme import Theme
from tracker.trace import Part, TurnTrace

LANE = 27
MARGIN = 8
CONTRIBUTION_WIDTH = 36
_HEADER = 18
_BEND = 17
_LANES_ABOVE = 1.5
# Weaker contributions stay grey, so that the few that matter stand out.
_FAINTEST = 0.04


@dataclass(frozen=True)
class Colouring:
    """A signed value for each (step, hypothesis) of a turn's trace, system tokens included.

    `label` says what the values are. `turn_totals`, if given, has one sum for each turn so far.
    """

    values: Mapping[tuple[int, int], float]
    label: str
    turn_totals: Sequence[float] = ()

    def paint(
        self, step: int | None, hypothesis: int | None, theme: Theme
    ) -> tuple[float, str, float] | None:
        """The value, its colour, and its strength from 0 to 1."""
        if step is None or hypothesis is None or (value := self.values.get((step, hypothesis))) is None:
            return None
        return value, theme.positive if value >= 0 else theme.negative, abs(value) / self._largest

    @cached_property
    def _largest(self) -> float:
        """The floor keeps a turn in which nothing happened from looking dramatic."""
        return max(1.0, *map(abs, self.values.values()))


@dataclass(frozen=True)
class Marks:
    """What stands out. `reference` has source arc ids."""

    selection: Selection | None = None
    colouring: Colouring | None = None
    reference: Collection[int] = field(default_factory=frozenset)

    def is_lit(self, column: Column) -> bool:
        at = self.selection
        return at is not None and at.part is Part.USER and at.index == column.source


NO_MARKS = Marks()


def cnet_drawing(placed: Sequence[Placed], theme: Theme, marks: Marks = NO_MARKS) -> Drawing:
    most = max(len(each.column.arcs) for each in placed)
    above = min((most - 1) / 2, _LANES_ABOVE)
    spine = _HEADER + 19 + above * LANE
    height = spine + (most - 1 - above) * LANE + (26 if any(each.column.hidden for each in placed) else 10)
    steps = "".join(_step(each, spine, height, theme, marks) for each in placed)
    ends = [*(each.left for each in placed), placed[-1].left + placed[-1].width]
    nodes = "".join(f'<circle cx="{MARGIN + x:.1f}" cy="{spine:.1f}" r="4.5"/>' for x in ends)
    style = f'fill="{theme.background}" stroke="{theme.text}" stroke-width="1.6" pointer-events="none"'
    return Drawing(ends[-1] + 2 * MARGIN, height, f"{steps}<g {style}>{nodes}</g>")


def tokens_drawing(turn: TurnTrace, theme: Theme, marks: Marks = NO_MARKS, width: float = 1e9) -> Drawing:
    """The system's part: steps of one certain token each, wrapped at `width`."""
    parts, x, y, right = [], 1.0, 1.0, 0.0
    for index, step in [each for each in enumerate(turn.steps) if each[1].part is Part.SYSTEM]:
        token = step.hypotheses[0]
        painted = marks.colouring.paint(index, 0, theme) if marks.colouring else None
        label = word_label(token.word) + ("" if token.known else " ?")
        size = text_width(label, 12) + 14 + (CONTRIBUTION_WIDTH if painted else 0)
        if x > 1 and x + size > width:
            x, y = 1.0, y + 24
        body = rect(x, y, size, 20, theme.surface, 10, f'stroke="{theme.line}"')
        centre = x + (size - (CONTRIBUTION_WIDTH if painted else 0)) / 2
        body += text(centre, y + 14, label, theme.text if token.known else theme.warning, 12, anchor="middle")
        if painted:
            body += _contribution(x + size - 7, y + 14, painted, theme)
        parts.append(f'<g class="token">{body}</g>')
        right, x = max(right, x + size + 1), x + size + 4
    return Drawing(right, y + 21, "".join(parts))


def _step(placed: Placed, spine: float, height: float, theme: Theme, marks: Marks) -> str:
    column, left = placed.column, MARGIN + placed.left
    lit = marks.is_lit(column)
    title = column.title
    head = rect(left, 0, placed.width, height, theme.highlight if lit else "transparent", 6, 'class="band"')
    head += text(
        left + placed.width / 2,
        13,
        title,
        theme.accent if lit else theme.muted,
        TITLE_SIZE,
        anchor="middle",
        bold=lit,
    )
    if column.source is not None:
        head = f"<g {control(f'step {column.source + 1}', lit, do='select', index=column.source)}>{head}</g>"
    top = spine - min((len(column.arcs) - 1) / 2, _LANES_ABOVE) * LANE
    arcs = [
        _arc(arc, rank, placed, spine, top + rank * LANE, theme, marks)
        for rank, arc in enumerate(column.arcs)
    ]
    if column.hidden:
        more = f"and {column.hidden:,} more"
        arcs.append(text(left + placed.width / 2, height - 7, more, theme.muted, 12, anchor="middle"))
    return f'<g class="step{" lit" * lit}" data-key="step{column.source}">{head}{"".join(arcs)}</g>'


def _arc(arc: Arc, rank: int, placed: Placed, spine: float, y: float, theme: Theme, marks: Marks) -> str:
    left, right = MARGIN + placed.left, MARGIN + placed.left + placed.width
    column, best = placed.column, rank == 0 and not arc.dropped
    selected = marks.selection is not None and marks.selection.arc in arc.ids and marks.is_lit(column)
    on_reference = any(id in marks.reference for id in arc.ids)
    painted = marks.colouring.paint(column.step, arc.hypothesis, theme) if marks.colouring else None
    colour = theme.accent if selected else theme.text if best else theme.faint
    if painted:
        colour = painted[1] if painted[2] >= _FAINTEST else theme.faint
    curve = _curve(left, right, spine, y)
    paper, edge = (theme.background, f'stroke="{theme.accent}"') if selected else ("none", "")
    body = rect(left + 13, y - 21, placed.width - 26, 20, paper, 5, f'class="frame" {edge}')
    if painted and painted[2] >= _FAINTEST:
        body += rect(
            left + 13, y - 21, placed.width - 26, 20, colour, 5, f'opacity="{0.16 * painted[2]:.2f}"'
        )
    if arc.dropped:
        body += path(curve, colour, 1.2, 'stroke-dasharray="0.1 4" stroke-linecap="round"')
    else:
        body += path(
            curve, colour, 1 + 3.4 * arc.score, 'stroke-dasharray="6 4"' if arc.word == EPSILON else ""
        )

    ink = theme.accent if selected and not painted else theme.muted if arc.dropped else theme.text
    word, x = word_label(arc.word), left + _BEND + 1
    if on_reference:
        body += path(f"M{x:.1f} {y - 10.5:.1f}l3 3.5l6 -8", theme.reference, 2)
        x += 13
    if not arc.known:  # Before the word, since only the viewer's fonts know where it ends.
        body += unknown_sign(x + 4.5, y - 11, theme)
        x += 14
    body += text(x, y - 6.5, word, ink, WORD_SIZE, bold=best, italic=bool(arc.dropped))
    score_x = right - _BEND - (CONTRIBUTION_WIDTH if marks.colouring else 0)
    body += text(
        score_x,
        y - 6.5,
        score_label(arc.score),
        ink if selected else theme.muted,
        12,
        anchor="end",
        bold=selected,
    )
    if painted:
        body += _contribution(right - _BEND, y - 6.5, painted, theme)
    body += rect(left + 12, y - 22, placed.width - 24, LANE, "transparent")

    description = _description(arc, on_reference)
    attributes = ""
    if column.source is not None:
        id = arc.source and arc.source.id
        # Voice control finds a button by the text that it shows.
        name = f"{word} {score_label(arc.score)}: {description}"
        attributes += (
            f' data-key="arc{id}" {control(name, selected, do="select", index=column.source, arc=id)}'
        )
        if not column.piece:
            empty_step = column.source if arc.word == EPSILON and not arc.dropped else None
            drag = {"arc": id, "merged": arc.ids, "empty_step": empty_step}
            attributes += f' data-score="{arc.mass:.4f}" data-drag="{escape(json.dumps(drag))}"'
    kind = "arc" + " ghost" * bool(arc.dropped) + " selected" * selected
    title = f"<title>{escape(description)}</title>"
    return f'<g class="{kind}" data-word="{escape(arc.word)}"{attributes}>{title}{body}</g>'


def unknown_sign(x: float, y: float, theme: Theme) -> str:
    ring = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5.8" fill="{theme.warning}"/>'
    return ring + text(x, y + 3.6, "?", theme.background, 10.5, anchor="middle", bold=True)


def _curve(left: float, right: float, spine: float, y: float) -> str:
    """Straight under the label, and never across a neighbour's: the bend stays outside them."""
    pull = _BEND * 0.55
    return (
        f"M{left:.1f} {spine:.1f}"
        f"C{left + pull:.1f} {spine:.1f} {left + 2:.1f} {y:.1f} {left + _BEND:.1f} {y:.1f}"
        f"H{right - _BEND:.1f}C{right - 2:.1f} {y:.1f} {right - pull:.1f} {spine:.1f} {right:.1f} {spine:.1f}"
    )


def _contribution(x: float, y: float, painted: tuple[float, str, float], theme: Theme) -> str:
    value, colour, strength = painted
    label = signed_label(value, 1 if abs(value) >= 9.995 else 2)
    ink = colour if strength >= _FAINTEST else theme.muted
    return f'<g class="contribution">{text(x, y, label, ink, 11.5, anchor="end", bold=strength >= 0.25)}</g>'


def _description(arc: Arc, on_reference: bool) -> str:
    notes = [f"{'no word' if arc.word == EPSILON else arc.word}, score {arc.score:.3g}"]
    if arc.dropped:
        notes.append(f"dropped: {arc.dropped}")
    if not arc.known:
        notes.append("unknown to the model")
    if len(arc.ids) > 1:
        notes.append(f"merges {len(arc.ids)} arcs")
    if on_reference:
        notes.append("in the transcript")
    return "; ".join(notes)
