"""Finds the format modules, and the format of a file."""

import pkgutil
from functools import cache
from importlib import import_module

from tracker.errors import InputError, quoted
from tracker.formats.core.contract import Evidence, Format, Writer
from tracker.formats.core.replies import refuse_failure
from tracker.formats.core.source import Source


@cache
def formats() -> dict[str, Format]:
    """Every format by name, in the order in which they are tried."""
    package = import_module("tracker.formats")
    names = [module.name for module in pkgutil.iter_modules(package.__path__) if not module.ispkg]
    found = [getattr(import_module(f"{package.__name__}.{name}"), "FORMAT", None) for name in names]
    return {each.name: each for each in sorted(filter(None, found), key=lambda each: each.evidence)}


def writers() -> dict[str, Writer]:
    return {name: each.writer for name, each in formats().items() if each.writer}


def format_named(name: str) -> Format:
    if (found := formats().get(name.strip().lower().replace("_", "-"))) is None:
        raise InputError(f"there is no format {quoted(name)}; the formats are {', '.join(sorted(formats()))}")
    return found


def recognise(source: Source) -> Format:
    for candidate in formats().values():
        # Past the formats that have keywords, JSON could only be misread as lines of text.
        if candidate.evidence > Evidence.KEYWORDS and source.is_json:
            refuse_failure(source)
            keys = ", ".join(sorted(key for key in source.json_keys if "." not in key)[:8])
            raise InputError(
                "this JSON is not a dialog file, a DSTC2 log.json or the output of a known recogniser"
                + (f"; its keys are {quoted(keys, 100)}" if keys else "")
                + " (see --format)"
            )
        if candidate.recognises(source):
            return candidate
    raise InputError("the format was not recognised (see --format)")
