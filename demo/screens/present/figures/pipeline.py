"""A spoken dialog system, and two readings of one utterance on their way through it."""

from collections.abc import Sequence
from dataclasses import dataclass

from demo.screens.present.figures.parts import BODY, HEADING, SMALL, WIDTH, card, label, passage, wire
from demo.screens.present.verdicts import held
from tracker.beliefs import DONTCARE, NONE, Beliefs
from tracker.figures.story import leading
from tracker.figures.svg import Drawing, belief_label, path, rect, text
from tracker.figures.theme import Theme

MOST_SLOTS = 3
_STAGES = (
    ("User", 0, 150),
    ("Speech recogniser", 200, 290),
    ("State tracker", 540, 340),
    ("Policy", 930, 230),
)
_TOP, _LANE, _GAP = 150, 158, 22
_LOUDNESS = (5, 12, 22, 14, 30, 44, 26, 36, 16, 8, 20, 32, 18, 9, 4)


@dataclass(frozen=True)
class Lane:
    """`marked` has the words in which it parts from the other lane.

    Only a transcript shows that words were `misheard`, and only gold labels that slots are `wrong`.
    """

    name: str
    words: Sequence[str]
    marked: Sequence[bool]
    beliefs: Beliefs
    misheard: bool
    wrong: Sequence[str]


def pipeline_drawing(first: Lane, second: Lane, slots: Sequence[str], theme: Theme) -> Drawing:
    body = _stages(theme)
    middle = _TOP + _LANE + _GAP / 2
    for index, height in enumerate(_LOUDNESS):
        body += rect(9 + 8 * index, middle - height, 4.5, 2 * height, theme.muted, 2.2)
    for row, lane in enumerate((first, second)):
        top = _TOP + row * (_LANE + _GAP)
        centre = top + _LANE / 2
        body += wire([(136, middle), (164, middle), (164, centre), (196, centre)], theme.faint)
        changed = [slot for slot in slots if held(first.beliefs, slot) != held(second.beliefs, slot)]
        body += _lane(lane, slots, changed, theme).at(0, top)
    return Drawing(WIDTH, _TOP + 2 * _LANE + _GAP, body)


def _stages(theme: Theme) -> str:
    body = ""
    for index, (name, left, width) in enumerate(_STAGES):
        ours = name == "State tracker"
        body += rect(left, 66, width, 54, theme.accent if ours else theme.highlight, 27)
        ink = theme.background if ours else theme.text
        body += text(left + width / 2, 101, name, ink, HEADING, anchor="middle", bold=True)
        if index:
            body += wire([(left - 45, 93), (left - 5, 93)], theme.text)
    body += wire([(1045, 62), (1045, 28), (75, 28), (75, 62)], theme.faint)
    body += rect(490, 14, 180, 28, theme.background)
    return body + text(580, 35, "the system’s reply", theme.muted, SMALL + 1, anchor="middle")


def _lane(lane: Lane, slots: Sequence[str], changed: Sequence[str], theme: Theme) -> Drawing:
    (_, words, words_width), (_, state, state_width), (_, search, search_width) = _STAGES[1:]
    body = "".join(card(left, 0, width, _LANE, theme) for _, left, width in _STAGES[1:])
    body += "".join(wire([(x - 45, _LANE / 2), (x - 5, _LANE / 2)], theme.faint) for x in (state, search))
    body += text(words + 18, 32, lane.name, theme.muted, SMALL + 1)
    heard = (lane.words, lane.marked) if lane.words else (["(nothing)"], [False])
    body += passage(*heard, theme.negative if lane.misheard else theme.accent, words_width - 20, 26, 3).at(
        words + 18, 44
    )
    body += text(state + 18, 32, "dialog state", theme.muted, SMALL + 1)
    body += text(search + 18, 32, "would search for", theme.muted, SMALL + 1)
    for row, slot in enumerate(slots):
        y, top, differs = 70 + 33 * row, leading(lane.beliefs, slot), slot in changed
        ink = (theme.negative if slot in lane.wrong else theme.accent) if differs else theme.text
        name, term = top.name, f"any {slot}" if top.value in (NONE, DONTCARE) else top.value
        if slot not in lane.beliefs.goals:
            name = ", ".join(sorted(held(lane.beliefs, slot))) or NONE
            term = f"its {name}" * top.is_held
        body += label(state + 18, y, slot, theme.muted, BODY, 118)
        body += label(state + 140, y, name, ink, BODY + 3, 148, bold=differs)
        body += text(
            state + state_width - 18, y, belief_label(top.probability), theme.muted, BODY, anchor="end"
        )
        body += path(f"M{state + 6} {y - 20}v26", ink, 4) * differs
        body += label(search + 18, y, term, ink, BODY + 3, search_width - 24, bold=differs)
    return Drawing(WIDTH, _LANE, body)
