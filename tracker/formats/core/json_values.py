"""JSON text to values, and values to typed records, with messages that name the place."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

import msgspec

from tracker import limits
from tracker.errors import InputError, at, quoted
from tracker.formats.core.numbers import number

S = TypeVar("S")
T = TypeVar("T")

_OPENING = re.compile(r'(?:\[\s*+)*+\{\s*+["}]|\[\s*+(?:\[\s*+["\[\d-]|\]\s*+\Z|"|\Z)|\{\s*+\Z')
_TITLE = re.compile(r'\s*+(?:[^\s\[{"][^\n"]{0,300}+\n\s*+){0,30}+(?:data: ?)?')
# A stream that is saved as it came has the framing of server-sent events.
_BETWEEN_VALUES = re.compile(r"(?:[\s,]++|data:|event:.*+|\[DONE\])*+")
_OUTLINE_ITEMS = 500
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Number(float):
    """A finite number in a record. The file may hold it as a string."""


def json_start(text: str) -> int | None:
    """Where JSON starts, after any title lines, or None when the text is not JSON."""
    title = _TITLE.match(text)
    return title.end() if title and _OPENING.match(text, title.end()) else None


def parse_json(text: str) -> list[object]:
    limits.JSON_CONTAINERS.check(text.count("[") + text.count("{"))
    limits.JSON_VALUES.check(text.count(",") + text.count("\n") // 2)
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    values, position = [], json_start(text) or 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
            value, position = decoder.raw_decode(text, gap.end())
            if not isinstance(value, dict | list):
                raise json.JSONDecodeError("Expecting an object or a list", text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        is_inside = error.pos > position and text[position:].lstrip(", \n\t").startswith(("[", "{"))
        at_end = is_inside and not re.search(r"[\]}]", text[error.pos :])
        cut_off = at_end or error.msg.startswith("Unterminated")
        cause = "cut off" if cut_off else f"damaged ({error.msg.lower().removesuffix(' at')})"
        if re.fullmatch(r"\d,\d", text[error.pos - 2 : error.pos + 1]):
            cause = "damaged (a number has a decimal comma, and JSON needs a point)"
        raise InputError(f"line {error.lineno}, column {error.colno}: the JSON is {cause}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number in the JSON has thousands of digits") from None
    except RecursionError:
        raise limits.JSON_DEPTH.exceeded() from None
    _check_depth(values)
    if _SURROGATE.search(text):
        try:
            msgspec.json.encode(values)
        except UnicodeEncodeError:
            raise InputError("a \\u escape in the JSON is half of a character") from None
    return list(values)


@lru_cache(maxsize=1 << 12)
def fold(key: str) -> str:
    """`startTime`, `start_time` and `StartTime` are one key."""
    return key.strip().lower().replace("_", "").replace("-", "").replace(" ", "")


def folded(value: object, respell: Callable[[str], str] = fold) -> Any:
    """The value with every key respelt, and without null members."""
    if isinstance(value, dict):
        return {key: folded(member, respell) for key, member in members_of(value, respell).items()}
    return [folded(item, respell) for item in value] if isinstance(value, list) else value


def members_of(value: dict[str, object], respell: Callable[[str], str] = fold) -> dict[str, Any]:
    members: dict[str, object] = {}
    for key, member in value.items():
        if member is not None and members.setdefault(respell(key), member) not in [member]:
            raise InputError(f"the key {quoted(key)} stands twice in one JSON object, spelt in two ways")
    return members


def outline(value: object, prefix: str = "", depth: int = 3) -> set[str]:
    """The paths of folded keys in the first levels of objects. Lists are seen through."""
    if isinstance(value, list):
        return {path for item in value[:_OUTLINE_ITEMS] for path in outline(item, prefix, depth)}
    if not isinstance(value, dict) or not depth:
        return set()
    paths = {prefix + fold(key): member for key, member in islice(value.items(), _OUTLINE_ITEMS)}
    return set(paths).union(*(outline(member, f"{path}.", depth - 1) for path, member in paths.items()))


def record(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False, dec_hook=lambda _, it: Number(number(str(it))))
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`", "").rpartition(" - at $")
        cause, place = (cause, place) if cause else (place, "")
        raise InputError((cause[:1].lower() + cause[1:])[:200], place=place.removeprefix(".")) from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quoted(repeated)} stands twice in one JSON object")
    return members


def _check_depth(level: list[Any]) -> None:
    for _ in range(limits.JSON_DEPTH.most):
        members = (each for value in level for each in (value.values() if isinstance(value, dict) else value))
        level = [each for each in members if isinstance(each, (dict, list))]
        if not level:
            return
    raise limits.JSON_DEPTH.exceeded()


def each_at(kind: str, items: Iterable[S], convert: Callable[[S], T]) -> Iterator[T]:
    """Each item converted, with a place such as `turn 2` on any error."""
    for count, item in enumerate(items, 1):
        with at(kind and f"{kind} {count}"):
            yield convert(item)


def messages(values: list[object], kind: type[T], respell: Callable[[str], str] = fold) -> list[T]:
    """A recogniser's messages as records, whether the file has one, a list or a log of them."""
    listed = (item for value in values for item in (value if isinstance(value, list) else [value]))
    # Google's client for Node returns [response, null, null].
    items = [folded(item, respell) for item in listed if item is not None]
    return list(each_at("message" if len(items) > 1 else "", items, lambda item: record(item, kind)))
