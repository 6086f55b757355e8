"""System acts and gold labels as text: `request(food)`, `food=thai, area=north` and `phone, addr`."""

import json
import re
from collections.abc import Iterable

from tracker import limits
from tracker.dialog import Act
from tracker.dialog.acts import format_acts, parse_acts
from tracker.errors import InputError, quoted

# The limit is on the acts' shortest spelling. Spaces, quotes and escapes can make them this much longer.
_MOST_PADDING = 8
# WOZ spells these slots in two words.
_SLOT_NAME = re.compile(r"price range|phone number|post code|[^\s;]+", re.IGNORECASE)
_OTHER_QUOTES = re.compile(r"(?<![^\s=,])[“‘']([^“”‘’']{1,1000}+)[”’'](?![^\s,])")


def read_acts(text: str) -> tuple[Act, ...]:
    limits.ACTS_LENGTH.check(len(text) // _MOST_PADDING)
    return parse_acts(text)


def parse_goals(text: str) -> tuple[tuple[str, str], ...]:
    pairs = _slots(text)
    goals = [(slot, value) for slot, value in pairs or () if value is not None]
    if pairs is None or len(goals) < len(pairs):
        raise InputError(f"{quoted(text)} is not a list of goals, like food=thai, area=north")
    return one_each(goals)


def one_each(goals: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """A slot can be named again, but not with another value."""
    firsts: dict[str, tuple[str, str]] = {}
    for slot, value in goals:
        if (first := firsts.setdefault(slot.casefold(), (slot, value))[1]).casefold() != value.casefold():
            raise InputError(f"the goal {quoted(slot)} is both {quoted(first)} and {quoted(value)}")
    return tuple(firsts.values())


def parse_requests(text: str) -> tuple[str, ...]:
    """Where there is no comma or quotation mark, spaces divide the slots."""
    names = (name for name in _SLOT_NAME.findall(_as_meant(text)) if name.lower() not in ("and", "&"))
    pairs = _slots(text if re.search(r'[,"“]', text) else ",".join(names))
    if pairs is None or any(value is not None for _, value in pairs):
        raise InputError(f"{quoted(text)} is not a list of requested slots, like phone, addr")
    return tuple(slot for slot, _ in pairs)


def format_goals(goals: Iterable[tuple[str, str | None]]) -> str:
    return format_acts([Act("", tuple(goals))])[1:-1]


def format_requests(requests: Iterable[str]) -> str:
    text = format_goals((slot, None) for slot in requests)
    return json.dumps(text, ensure_ascii=False) if re.fullmatch(r'[^,"]*[\s;][^,"]*', text) else text


def _as_meant(text: str) -> str:
    """Without a closing remark, and with plain quotation marks. What has those already is left alone."""
    return text if '"' in text else _OTHER_QUOTES.sub(r'"\1"', text.partition(" # ")[0])


def _slots(text: str) -> tuple[tuple[str, str | None], ...] | None:
    """Labels are written like the inside of an act."""
    try:
        acts = read_acts(f"labels({_as_meant(text)})")
    except InputError:
        return None
    return acts[0].slots if len(acts) == 1 else None
