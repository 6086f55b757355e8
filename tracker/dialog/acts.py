"""System acts, and their text: `canthelp(food=modern european) request(food)`."""

import json
import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.errors import InputError, quoted

_STRING = r'"(?:[^"\\]|\\.)*+"'
_ACT = re.compile(rf'([^\s(),;="]++)\s*+\(((?:{_STRING}|[^()"])*+)\)[\s,;]*+')
_ARGUMENT = re.compile(rf'\s*+({_STRING}\s*+|[^=,"]++)(?:=\s*+({_STRING}|[^=,"]*+))?\s*+(?:,|$)')
_PLAIN_VALUE = re.compile(r'[^\s(),="\0]+(?: [^\s(),="\0]+)*')


class Act(Struct, frozen=True, array_like=True, gc=False):
    """A system dialog act. In `request(food)` the slot has no value."""

    name: str
    slots: tuple[tuple[str, str | None], ...] = ()


WELCOME = (Act("welcomemsg"),)


def parse_acts(text: str) -> tuple[Act, ...]:
    text = text.strip()
    acts = []
    position = 0
    while position < len(text):
        match = _ACT.match(text, position)
        if not match:
            raise InputError(
                f"{quoted(text[position:])} is not a system act; "
                "write acts like request(food) or expl-conf(area=north)"
            )
        acts.append(Act(match[1], _parse_slots(match[2].strip())))
        position = match.end()
    return tuple(acts)


def format_acts(acts: Iterable[Act]) -> str:
    return " ".join(f"{act.name}({', '.join(_format_slot(*pair) for pair in act.slots)})" for act in acts)


def _parse_slots(text: str) -> tuple[tuple[str, str | None], ...]:
    slots: list[tuple[str, str | None]] = []
    position = 0
    while position < len(text):
        match = _ARGUMENT.match(text, position)
        if not match:
            raise InputError(
                f"{quoted(text[position:])} is not a slot or slot=value; put commas between slots"
            )
        slot, value = _unquoted(match[1].strip()), None if match[2] is None else _unquoted(match[2].strip())
        # DSTC2 writes a request as request(slot=food).
        slots.append((value, None) if match[1].strip().lower() == "slot" and value else (slot, value))
        position = match.end()
    return tuple(slots)


def _unquoted(text: str) -> str:
    if not text.startswith('"'):
        return text
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise InputError(f"{quoted(text)} has a bad backslash escape") from None


def _format_slot(slot: str, value: str | None) -> str:
    name = json.dumps(slot) if slot.lower() == "slot" and value else _quoted_if_needed(slot)
    return name if value is None else f"{name}={_quoted_if_needed(value)}"


def _quoted_if_needed(text: str) -> str:
    return text if _PLAIN_VALUE.fullmatch(text) else json.dumps(text, ensure_ascii=False)
