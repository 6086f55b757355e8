"""A DSTC2 call's log.json."""

from collections.abc import Iterator

from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.formats.core.contract import Format, Notes
from tracker.formats.core.dstc2_records import Log, dialog_from_log
from tracker.formats.core.json_values import messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.source import Source


def recognises(source: Source) -> bool:
    return not source.json_keys.isdisjoint({"turns.input", "turns.output", "turns.goallabels"})


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Dialog]:
    if "turns.goallabels" in source.json_keys:
        raise InputError("a label.json has no cnets; it goes with the call's log.json (see --reference)")
    return map(dialog_from_log, messages(source.json, Log, str.lower))


FORMAT = Format("dstc2", "DSTC2 log", recognises, read)
