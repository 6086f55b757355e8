"""Beliefs as bars: the leading values of each goal slot, then every request."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tracker.beliefs import NONE, Beliefs
from tracker.dialog import Turn
from tracker.figures.selection import Belief
from tracker.figures.story import HELD
from tracker.figures.svg import Drawing, belief_label, control, escape, fitted, path, rect, stack, text
from tracker.figures.theme import Theme

_ROW = 22
_TITLE = 20
# A smaller move than this would put the tick on the end of the bar.
_VISIBLE_CHANGE = 0.005


@dataclass(frozen=True)
class BeliefMarks:
    """`before` gives the ticks, `members` the spread, and `labels` the turn whose gold labels are marked."""

    before: Beliefs | None = None
    members: Sequence[Beliefs] = ()
    labels: Turn | None = None
    selected: Belief | None = None

    @property
    def has_gold(self) -> bool:
        return self.labels is not None and self.labels.goals is not None

    def gold(self, slot: str) -> str | None:
        if self.labels is None or self.labels.goals is None:
            return None
        return dict(self.labels.goals).get(slot, NONE)

    def is_gold(self, belief: Belief) -> bool:
        if belief.value is None:
            return self.labels is not None and belief.slot in (self.labels.requests or ())
        return self.gold(belief.slot) == belief.value


NO_BELIEF_MARKS = BeliefMarks()


def probability(beliefs: Beliefs, belief: Belief) -> float:
    if belief.value is None:
        return beliefs.requests[belief.slot]
    return beliefs.goals[belief.slot][belief.value]


def beliefs_drawing(
    beliefs: Beliefs,
    theme: Theme,
    marks: BeliefMarks = NO_BELIEF_MARKS,
    *,
    width: float = 264,
    rows: int = 3,
    slots: Collection[str] | None = None,
    requests: bool = True,
) -> Drawing:
    groups = [
        _goal(beliefs, slot, theme, marks, width, rows)
        for slot in beliefs.goals
        if slots is None or slot in slots
    ]
    if requests and beliefs.requests:
        groups.append(_requests(beliefs, theme, marks, width))
    return stack(groups, gap=7)


def shown_values(beliefs: Beliefs, slot: str, marks: BeliefMarks, rows: int) -> list[str]:
    """The leaders, making room for the gold value, the selected one and the one that led before."""
    ranked = [value for value, _ in beliefs.ranked(slot)]
    selected = marks.selected.value if marks.selected and marks.selected.slot == slot else None
    wanted = (ranked[0], selected, marks.gold(slot), marks.before.top(slot) if marks.before else None)
    pinned = dict.fromkeys(value for value in wanted if value in beliefs.goals[slot])
    chosen = list(pinned | dict.fromkeys(ranked))[: max(rows, len(pinned))]
    return [value for value in ranked if value in chosen]


def _goal(beliefs: Beliefs, slot: str, theme: Theme, marks: BeliefMarks, width: float, rows: int) -> Drawing:
    body, unsure = _title(slot, theme, width), beliefs.is_unsure(slot)
    if (gold := marks.gold(slot)) is not None and gold != beliefs.top(slot):
        body += text(width - 4, 13, "✗ wrong", theme.negative, 11.5, anchor="end", bold=True)
    elif unsure:
        body += text(width - 4, 13, "unsure", theme.muted, 11.5, anchor="end", italic=True)
    values = shown_values(beliefs, slot, marks, rows)
    for row, value in enumerate(values):
        bar = _bar(beliefs, Belief(slot, value), row == 0 and not unsure, theme, marks, width, 0.47 * width)
        body += f'<g data-key="{escape(value)}" transform="translate(0 {_TITLE + row * _ROW})">{bar}</g>'
    return Drawing(width, _TITLE + len(values) * _ROW, body)


def _requests(beliefs: Beliefs, theme: Theme, marks: BeliefMarks, width: float) -> Drawing:
    body = _title("requests", theme, width)
    for index, (slot, belief) in enumerate(beliefs.requests.items()):
        row, column = divmod(index, 2)
        bar = _bar(beliefs, Belief(slot), belief >= HELD, theme, marks, width / 2 - 3, 0.26 * width)
        body += Drawing(0, 0, bar).at(column * (width / 2 + 3), _TITLE + row * _ROW)
    return Drawing(width, _TITLE + (len(beliefs.requests) + 1) // 2 * _ROW, body)


def _title(name: str, theme: Theme, width: float) -> str:
    label = text(4, 13, fitted(name, width - 70, 12.5), theme.muted, 12.5, bold=True)
    return label + path(f"M4 18.5H{width - 4:.0f}", theme.line)


def _bar(
    beliefs: Beliefs, belief: Belief, leads: bool, theme: Theme, marks: BeliefMarks, width: float, left: float
) -> str:
    value = probability(beliefs, belief)
    name = belief.slot if belief.value is None else belief.value
    size = 12.5 if belief.value is None else 14
    selected, gold = marks.selected == belief, marks.is_gold(belief)
    length = width - left - 34
    edge = f'class="frame" stroke="{theme.accent}"' if selected else 'class="frame"'
    body = rect(0.5, 0.5, width - 1, _ROW - 1, theme.highlight if selected else "transparent", 5, edge)
    if gold:
        body += path("M4 11l3 3.5l6 -8", theme.reference, 2)
    x = 17 if gold else 4
    body += text(x, 15.5, fitted(name, left - x, size), theme.text, size, bold=leads)
    body += rect(left, 6, length, 10, theme.line, 2, 'opacity=".55"')
    colour = theme.accent if leads and belief.value != NONE else theme.faint
    body += rect(left, 6, length * value, 10, colour, 2, 'class="bar"')
    body += text(width - 4, 15.5, belief_label(value), theme.text, 12.5, anchor="end", bold=leads)
    description = f"{belief.slot} {'requested' if belief.value is None else belief.value}: {value:.3f}"
    if len(marks.members) > 1:
        spread = [probability(member, belief) for member in marks.members]
        low, high = (left + length * each for each in (min(spread), max(spread)))
        if max(spread) - min(spread) >= _VISIBLE_CHANGE:
            body += path(f"M{low:.1f} 17v4m0 -2H{high:.1f}m0 -2v4", theme.text, 1, 'class="spread"')
        description += f"; members from {min(spread):.2f} to {max(spread):.2f}"
    if marks.before and abs((before := probability(marks.before, belief)) - value) >= _VISIBLE_CHANGE:
        edged = f'class="tick" stroke="{theme.background}" paint-order="stroke" stroke-width="2"'
        body += rect(left + length * before - 1, 2.5, 2, 17, theme.text, 0, edged)
        description += f"; {before:.3f} before the edits"
    description += "; the gold label" * gold
    named = f"{name} {belief_label(value)}: {description}"
    action = control(named, selected, do="explain", slot=belief.slot, value=belief.value)
    data = f'data-slot="{escape(belief.slot)}" data-value="{escape(belief.value or "")}"'
    title = f"<title>{escape(description)}</title>"
    return f'<g class="belief" {data} data-belief="{value:.6f}" {action}>{title}{body}</g>'
