"""How often each input still leaves the tracker wrong, and some sentences that do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from demo.screens.present.figures.parts import BODY, HEADING, heading, label
from tracker.figures.story import Reading
from tracker.figures.svg import Drawing, rect, stack, text
from tracker.figures.theme import Theme

_WIDTH, _NAMES, _LONGEST, _ROW = 540, 204, 250, 44


class Failure(NamedTuple):
    sentence: str
    slot: str
    found: Reading
    right: str


def errors_drawing(shares: Mapping[str, float], failures: Sequence[Failure], theme: Theme) -> Drawing:
    parts = [_shares(shares, theme)] if shares else []
    return stack([*parts, _failures(failures, theme)] if failures else parts, gap=34)


def _shares(shares: Mapping[str, float], theme: Theme) -> Drawing:
    body = heading(0, 24, "Scored test turns with a wrong goal", "", theme)
    for row, (name, share) in enumerate(shares.items()):
        top, length = 44 + row * _ROW, _LONGEST * share / max(*shares.values(), 1e-9)
        ours = "cnet" in name
        body += text(0, top + 23, name, theme.text, BODY, bold=ours)
        body += rect(_NAMES, top, length, 32, theme.accent if ours else theme.faint, 5)
        body += text(_NAMES + length + 10, top + 24, f"{share:.1%}", theme.text, HEADING, bold=ours)
    return Drawing(_WIDTH, 34 + len(shares) * _ROW, body)


def _failures(failures: Sequence[Failure], theme: Theme) -> Drawing:
    body = heading(0, 24, "Sentences that it still gets wrong", "", theme)
    for row, (sentence, slot, found, right) in enumerate(failures):
        body += label(0, 62 + row * 68, f"“{sentence}”", theme.text, BODY + 1, _WIDTH)
        outcome = f"{slot} = {found.name} ({found.probability:.2f}); it should be {right}"
        body += label(24, 89 + row * 68, outcome, theme.negative, BODY, _WIDTH - 24)
    return Drawing(_WIDTH, 30 + len(failures) * 68, body)
