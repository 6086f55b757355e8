"""System acts as a file spells them."""

from tracker import limits
from tracker.dialog import Act
from tracker.dialog.acts import parse_acts

# The limit is on the acts' shortest spelling. Spaces, quotes and escapes can make them this much longer.
_MOST_PADDING = 8


def read_acts(text: str) -> tuple[Act, ...]:
    limits.ACTS_LENGTH.check(len(text) // _MOST_PADDING)
    return parse_acts(text)
