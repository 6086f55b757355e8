"""A lattice, pruned to be legible, and its cnet in the same style."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count

import networkx as nx

from tracker.dialog import EPSILON, Cnet
from tracker.figures.svg import (
    Drawing,
    beside,
    escape,
    path,
    score_label,
    stack,
    text,
    text_width,
    word_label,
)
from tracker.figures.theme import Theme
from tracker.lattice import Lattice, Link
from tracker.lattice.pruning import strands
from tracker.phrasing import counted

MOST_STEPS = 60
FAINTEST_SCORE = 0.01
_MOST_RIVALS = 4
_LANE = 21
_BEND = 12
_WORD_SIZE, _SCORE_SIZE = 13, 10.5
_MARGIN = 5


@dataclass(frozen=True, slots=True)
class Figure:
    """`size` counts the whole graph's arcs, and `share` says how many are drawn, if not all."""

    title: str
    size: str
    share: str
    drawing: Drawing

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, (self.size, self.share)))

    def captioned(self, theme: Theme) -> Drawing:
        indent = text_width(self.title, 14) + 12
        heading = text(0, 13, self.title, theme.text, 14, bold=True) + text(
            indent, 13, self.caption, theme.muted
        )
        return stack([Drawing(indent + text_width(self.caption), 18, heading), self.drawing], 4)


def lattice_drawing(lattice: Lattice, cnet: Cnet, theme: Theme, width: float = 950) -> Drawing:
    """Side by side if both fit in `width`, and otherwise the cnet under the lattice."""
    parts = [lattice_figure(lattice, theme).captioned(theme), cnet_figure(cnet, theme).captioned(theme)]
    row = beside(parts, 40)
    return row if row.width <= width else stack(parts, 14)


def lattice_figure(lattice: Lattice, theme: Theme, most_abreast: int = 4) -> Figure:
    chosen = [
        [lattice.links[index] for index in strand] for strand in strands(lattice, most_abreast, MOST_STEPS)
    ]
    drawn = sum(map(len, chosen))
    cut = bool(chosen) and chosen[0][-1].target < lattice.node_count - 1
    caption = f"{counted(lattice.arc_count, 'arc')}, {counted(lattice.node_count, 'node')}"
    return Figure(
        "Lattice", caption, _share(drawn, lattice.arc_count, cut), _graph(chosen, theme, scores=False)
    )


def cnet_figure(cnet: Cnet, theme: Theme) -> Figure:
    steps = []
    for step in cnet.steps:
        ranked = sorted(step.hypotheses, key=lambda each: -each.score)[:_MOST_RIVALS]
        shown = [each for each in ranked if each.score >= FAINTEST_SCORE]
        if any(each.word != EPSILON for each in shown):
            steps.append(shown)
    links = [
        [Link(node, node + 1, each.word, each.score) for each in step]
        for node, step in enumerate(steps[:MOST_STEPS])
    ]
    chosen = [[step[0] for step in links], *([link] for step in links for link in step[1:])] if links else []
    caption = f"{counted(cnet.arc_count, 'arc')}, {counted(len(cnet.steps), 'step')}"
    share = _share(sum(map(len, links)), cnet.arc_count, len(steps) > MOST_STEPS)
    return Figure("Cnet", caption, share, _graph(chosen, theme, scores=True))


def _share(drawn: int, total: int, cut: bool) -> str:
    if drawn == total:
        return ""
    return f"{counted(drawn, 'arc')} drawn{', from its start' * cut}"


def _graph(chosen: Sequence[Sequence[Link]], theme: Theme, *, scores: bool) -> Drawing:
    """Nodes stand in columns, and links bend only beside them, so that no line crosses a word."""
    if not chosen:
        return Drawing(120, 24, text(0, 16, "No words", theme.muted, italic=True))
    graph = nx.DiGraph((link.source, link.target) for strand in chosen for link in strand)
    column = {node: index for index, nodes in enumerate(nx.topological_generations(graph)) for node in nodes}
    widths = [0.0] * max(column.values())
    for strand in chosen:
        for link in strand:
            widths[column[link.source]] = max(widths[column[link.source]], _width(link, scores))
    edges = list(accumulate(widths, initial=float(_MARGIN)))

    lanes, node_lane = _lanes(chosen, column)
    top = min(lanes)

    def height(lane: int) -> float:
        return 17 + (lane - top) * _LANE

    place = {node: (edges[column[node]], height(node_lane[node])) for node in graph}
    drawn = [
        _link(link, place, height(lane), edges[column[link.source] + 1], theme, rank == 0, scores)
        for rank, (strand, lane) in enumerate(zip(chosen, lanes, strict=True))
        for link in strand
    ]
    nodes = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.2"/>' for x, y in place.values())
    style = f'fill="{theme.background}" stroke="{theme.text}" stroke-width="1.3"'
    body = f"{''.join(reversed(drawn))}<g {style}>{nodes}</g>"
    return Drawing(edges[-1] + _MARGIN, height(max(lanes)) + _MARGIN, body)


def _lanes(chosen: Sequence[Sequence[Link]], column: dict[int, int]) -> tuple[list[int], dict[int, int]]:
    """Each strand takes the free lane nearest to its two ends. Lane 0 is the best path's."""
    taken: dict[int, set[int]] = defaultdict(set)
    lanes: list[int] = []
    node_lane = {chosen[0][0].source: 0}
    for strand in chosen:
        start, end = strand[0].source, strand[-1].target
        crossed = set(range(column[start], column[end]))
        middle = round((node_lane[start] + node_lane.get(end, 0)) / 2)
        inwards = -1 if middle > 0 else 1
        nearby = (middle + side * distance for distance in count() for side in (inwards, -inwards))
        lanes.append(lane := next(each for each in nearby if taken[each].isdisjoint(crossed)))
        taken[lane] |= crossed
        for link in strand:
            node_lane.setdefault(link.target, lane)
    return lanes, node_lane


def _width(link: Link, scores: bool) -> float:
    score = text_width(score_label(link.posterior), _SCORE_SIZE) + 5 if scores else 0
    return text_width(word_label(link.word), _WORD_SIZE) + score + 2 * _BEND


def _link(
    link: Link,
    place: dict[int, tuple[float, float]],
    y: float,
    label_end: float,
    theme: Theme,
    best: bool,
    scores: bool,
) -> str:
    (left, start), (right, end) = place[link.source], place[link.target]
    pull = _BEND * 0.6
    curve = (
        f"M{left:.1f} {start:.1f}"
        f"C{left + pull:.1f} {start:.1f} {left + 2:.1f} {y:.1f} {left + _BEND:.1f} {y:.1f}"
        f"H{right - _BEND:.1f}C{right - 2:.1f} {y:.1f} {right - pull:.1f} {end:.1f} {right:.1f} {end:.1f}"
    )
    empty = link.word == EPSILON
    body = path(
        curve,
        theme.text if best else theme.faint,
        0.9 + 2.2 * link.posterior,
        'stroke-dasharray="4 3"' * empty,
    )
    body += text(
        left + _BEND,
        y - 5,
        word_label(link.word),
        theme.muted if empty else theme.text,
        _WORD_SIZE,
        bold=best,
    )
    if scores:
        body += text(
            label_end - _BEND + 1, y - 5, score_label(link.posterior), theme.muted, _SCORE_SIZE, anchor="end"
        )
    title = f"{'no word' if empty else link.word}, posterior {link.posterior:.3g}"
    return f"<g><title>{escape(title)}</title>{body}</g>"
