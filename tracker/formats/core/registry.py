"""Finds the format modules, and the format of a file."""

import pkgutil
from functools import cache
from importlib import import_module
from itertools import groupby

from tracker.errors import InputError, quoted
from tracker.formats.core import Evidence, Format, Source, Writer
from tracker.formats.core.foreign import BRING_IN, binary_refusal, refuse_foreign
from tracker.formats.core.services import refuse_failure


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
    for evidence, candidates in groupby(formats().values(), lambda each: each.evidence):
        if evidence is Evidence.KEYWORDS:
            if not source.head and b"\0" in source.data[:4096] and not source.encoding:
                raise binary_refusal(source)
            refuse_foreign(source)
        # Past the formats that have keywords, JSON could only be misread as lines of text.
        elif evidence > Evidence.KEYWORDS and source.is_json:
            refuse_failure(source)
            keys = ", ".join(sorted(key for key in source.json_keys if "." not in key)[:8])
            cause = "this JSON is not a dialog file, a DSTC2 log.json or the output of a known recogniser"
            raise InputError(f"{cause}{keys and f'; its keys are {quoted(keys, 100)}'}. {BRING_IN}", "format")
        if found := next((each for each in candidates if each.recognises(source)), None):
            return found
    raise InputError("the format was not recognised", "format")
