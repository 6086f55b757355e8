"""Pieces of a slide's figure, at a size that reads from the back of a room."""

from collections.abc import Sequence

from tracker.beliefs import NONE, Beliefs
from tracker.dialog import Turn
from tracker.figures.beliefs import BeliefMarks, beliefs_drawing
from tracker.figures.portable import without_controls
from tracker.figures.svg import Drawing, escape, fitted, path, rect, text, text_width, word_label
from tracker.figures.theme import Theme

# A figure fills this width on a 16:9 screen, and the narrower one on a 4:3 screen, at about the same size.
WIDTH, NARROW = 1160, 870
BODY, HEADING, SMALL = 21, 23, 19

Point = tuple[float, float]


def scaled(drawing: Drawing, factor: float) -> Drawing:
    body = f'<g transform="scale({factor:.4f})">{drawing.body}</g>'
    return Drawing(drawing.width * factor, drawing.height * factor, body)


def fit(drawing: Drawing, width: float, height: float, most: float) -> Drawing:
    return scaled(drawing, min(most, width / max(drawing.width, 1), height / max(drawing.height, 1)))


def inert(drawing: Drawing) -> Drawing:
    """One of the inspector's figures with nothing to click or drag."""
    return Drawing(drawing.width, drawing.height, without_controls(drawing.body))


def label(
    x: float,
    y: float,
    content: str,
    fill: str,
    size: float,
    room: float,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    """Text from outside, cut to its room."""
    return text(x, y, fitted(content, room, size), fill, size, anchor=anchor, bold=bold)


def heading(x: float, y: float, title: str, detail: str, theme: Theme, room: float = WIDTH) -> str:
    detail = fitted(detail, max(room - text_width(title, HEADING), 60), SMALL + 1)
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{HEADING}" font-weight="600">{escape(title)}'
        f'<tspan dx="12" font-size="{SMALL + 1}" font-weight="400" fill="{theme.muted}">'
        f"{escape(detail)}</tspan></text>"
    )


def card(x: float, y: float, width: float, height: float, theme: Theme, edge: str | None = None) -> str:
    outline = f'stroke="{edge or theme.line}" stroke-width="{2 if edge else 1}"'
    return rect(x, y, width, height, theme.background if edge else theme.surface, 10, outline)


def chip(x: float, y: float, width: float, word: str, theme: Theme, *, chosen: bool = False) -> str:
    """A word in a capsule, centred on `y`."""
    outline = f'stroke="{theme.text if chosen else theme.faint}" stroke-width="{2.5 if chosen else 1}"'
    capsule = rect(x, y - 18, width, 36, theme.surface, 18, outline)
    name = word_label(word)
    return capsule + label(
        x + width / 2, y + 7, name, theme.text, BODY, width - 8, anchor="middle", bold=chosen
    )


def wire(points: Sequence[Point], colour: str, width: float = 2, *, head: bool = True) -> str:
    """Straight runs with round corners, ending in an arrowhead."""
    commands = f"M{points[0][0]:.1f} {points[0][1]:.1f}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        (x1, y1), (x2, y2) = _towards(corner, before, 10), _towards(corner, after, 10)
        commands += f"L{x1:.1f} {y1:.1f}Q{corner[0]:.1f} {corner[1]:.1f} {x2:.1f} {y2:.1f}"
    x, y = _towards(points[-1], points[-2], 8 if head else 0)
    line = path(f"{commands}L{x:.1f} {y:.1f}", colour, width)
    return line + (_arrowhead(points[-1], points[-2], colour) if head else "")


def ribbon(start: Point, end: Point, colour: str, width: float = 2) -> str:
    """A curve that leaves and arrives level."""
    (x1, y1), (x2, y2), middle = start, end, (start[0] + end[0]) / 2
    return path(
        f"M{x1:.1f} {y1:.1f}C{middle:.1f} {y1:.1f} {middle:.1f} {y2:.1f} {x2:.1f} {y2:.1f}", colour, width
    )


def operator(x: float, y: float, sign: str, theme: Theme, radius: float = 15) -> str:
    """The sign ⊙ is drawn, since few fonts have it."""
    style = f'fill="{theme.background}" stroke="{theme.text}" stroke-width="1.8"'
    disc = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" {style}/>'
    if sign == "⊙":
        return f'{disc}<circle cx="{x:.1f}" cy="{y:.1f}" r="3.2"/>'
    size = 1.6 * radius if len(sign) == 1 else SMALL
    return disc + text(x, y + 0.33 * size, sign, theme.text, size, anchor="middle")


def bars(
    beliefs: Beliefs, slot: str, theme: Theme, width: float, labels: Turn | None, rows: int = 3
) -> Drawing:
    """One slot's leading values, with its gold label where the turn has one. The requests can be the slot."""
    if slot not in beliefs.goals:
        beliefs, labels = (
            Beliefs({slot: {NONE: 1 - max(beliefs.requests.values()), **beliefs.requests}}, {}),
            None,
        )
    factor, marks = 1.6, BeliefMarks(labels=labels)
    drawn = beliefs_drawing(
        beliefs, theme, marks, width=width / factor, rows=rows, slots=[slot], requests=False
    )
    return scaled(inert(drawn), factor)


def wrapped(words: Sequence[str], room: float, size: float, most_lines: int) -> list[list[int]]:
    """The indices of the words on each line. Those that do not fit are left out."""
    lines: list[list[int]] = [[]]
    used = 0.0
    for index, word in enumerate(words):
        needed = text_width(f"{word} ", size)
        if lines[-1] and used + needed > room:
            if len(lines) == most_lines:
                break
            lines.append([])
            used = 0.0
        lines[-1].append(index)
        used += needed
    return lines


def passage(
    words: Sequence[str], marked: Sequence[bool], colour: str, room: float, size: float, most_lines: int
) -> Drawing:
    """Wrapped, with the marked words underlined and in `colour`. A long one starts at its first mark."""
    words = [fitted(word, room - size, size) for word in words]
    start, lines = 0, wrapped(words, room - size, size, most_lines)
    if True in marked and lines[-1] and marked.index(True) > lines[-1][-1]:
        start = marked.index(True)
        lines = wrapped(words[start:], room - 2 * size, size, most_lines)
    body = ""
    for row, line in enumerate(lines):
        style = f'fill="{colour}" font-weight="600" text-decoration="underline"'
        spans = [
            f"<tspan {style * marked[start + index]}>{escape(words[start + index])}</tspan>" for index in line
        ]
        cut = bool(line) and row == len(lines) - 1 and start + line[-1] < len(words) - 1
        content = "…" * (row == 0 and start > 0) + " ".join(spans) + "…" * cut
        body += f'<text y="{size * (1 + 1.3 * row):.1f}" font-size="{size}">{content}</text>'
    return Drawing(room, size * 1.3 * len(lines), body)


def _towards(start: Point, end: Point, distance: float) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    share = min(distance / max((across**2 + down**2) ** 0.5, 1e-6), 1)
    return start[0] + across * share, start[1] + down * share


def _arrowhead(tip: Point, origin: Point, colour: str) -> str:
    x, y = _towards(tip, origin, 11)
    across, down = (tip[1] - y) / 2, (x - tip[0]) / 2
    corners = f"{tip[0]:.1f},{tip[1]:.1f} {x + across:.1f},{y + down:.1f} {x - across:.1f},{y - down:.1f}"
    return f'<polygon points="{corners}" fill="{colour}"/>'
