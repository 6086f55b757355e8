"""Finds the formats, and that of a file. One that has none is refused by what it seems to be."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from itertools import groupby
from mimetypes import guess_type

from tracker.errors import InputError, quoted
from tracker.formats.core import BRING_IN, Evidence, Format, Source, Writer
from tracker.formats.core.services import refuse_failure

# Folded keys that only this JSON has together.
_JSON = {
    "Speechmatics's JSON": (
        "format job",
        "format results.alternatives.content",
        "message results.alternatives.content",
    ),
    "DeepSpeech's JSON": ("metadata.confidence words.word", "transcripts.confidence transcripts.words.word"),
    "NVIDIA Riva's JSON": ("results.audioprocessed",),
    "Rev AI's JSON": ("monologues.elements",),
    "Soniox's JSON": ("tokens.startms",),
    "a NeMo manifest": ("audiofilepath",),
}
# How one of the first lines starts.
_TEXT = {
    "a Praat TextGrid": r'File type = "ooText',
    "an HTK label file": r"#!MLF!#|\d++ \d++0000 [^\W\d]",
    "an RTTM file": r"(?:SPEAKER|LEXEME) \S++ \S++ [\d.]++ ",
    "an STM file": r"\S++ \S++ (?:\S++ [\d.]++ [\d.]++ <\w++,|[^\W\d]\S*+ \d++\.\d++ \d++\.\d++ [^\W\d])",
    "Audacity's or TIMIT's labels": r"\d++\.\d{6}\t\d++\.\d{6}\t[^\W\d]|\d{4,}+ \d{4,}+ [^\W\d]\S*+$",
    "SubStation subtitles": r"\[Script Info\]",
    "what Whisper prints, and not one of the files that it writes": r"\[[\d:.]++s? --?> ",
    "whisper.cpp's text with speakers, and not its SRT or JSON": r"\(speaker [\d?]\)",
    "XML or HTML": r"<\?xml|<!(?i:doctype)|<html",
    "a PDF": r"%PDF-",
    "a printed Python value": r"\[*+[{(]\s*+'[^']*+'\s*+[:,]|\[?[A-Z]\w++\(\w++=",
}
_PRINTED_BY_GOOGLE = re.compile(r"\[?(?:results|alternatives|total_billed_time|metadata):? ?\{")


@cache
def formats() -> dict[str, Format]:
    """Every format by name, in the order in which they are tried."""
    package = import_module("tracker.formats")
    names = [module.name for module in pkgutil.iter_modules(package.__path__) if not module.ispkg]
    members = (each for name in names for each in vars(import_module(f"{package.__name__}.{name}")).values())
    found = (each for each in members if isinstance(each, Format))
    return {each.name: each for each in sorted(found, key=lambda each: each.evidence)}


def writers() -> dict[str, Writer]:
    return {name: each.writer for name, each in formats().items() if each.writer}


def format_named(name: str) -> Format:
    if (found := formats().get(name.strip().lower().replace("_", "-"))) is None:
        raise InputError(f"there is no format {quoted(name)}; the formats are {', '.join(sorted(formats()))}")
    return found


def recognise(source: Source) -> Format:
    for evidence, candidates in groupby(formats().values(), lambda each: each.evidence):
        if evidence is Evidence.KEYWORDS:
            _refuse_foreign(source)
        # Past the formats that have keywords, JSON could only be misread as lines of text.
        elif evidence > Evidence.KEYWORDS and source.is_json:
            refuse_failure(source)
            keys = ", ".join(sorted(key for key in source.json_keys if "." not in key)[:8])
            cause = "this JSON is not a dialog file, a DSTC2 log.json or the output of a known recogniser"
            raise InputError(f"{cause}{keys and f'; its keys are {quoted(keys, 100)}'}. {BRING_IN}", "format")
        if found := next((each for each in candidates if each.recognises(source)), None):
            return found
    raise InputError("the format was not recognised", "format")


def _refuse_foreign(source: Source) -> None:
    if not source.head and b"\0" in source.data[:4096] and not source.encoding:
        raise _binary_refusal(source)
    if source.is_json:
        kinds = (kind for kind, sets in _JSON.items() for keys in sets if {*keys.split()} <= source.json_keys)
    elif any(map(_PRINTED_BY_GOOGLE.match, source.head[:3])):
        cause = "this is a reply as Google's client prints it. Save it as JSON instead:"
        raise InputError(cause, command="type(response).to_json(response)")
    else:
        kinds = (kind for kind, start in _TEXT.items() for line in source.head[:2] if re.match(start, line))
    for kind in kinds:
        raise InputError(f"this seems to be {kind}, which is not read. {BRING_IN}")


def _binary_refusal(source: Source) -> InputError:
    kind = guess_type(source.name)[0] or ""
    if kind.startswith(("audio/", "video/")):
        cause = "this sound is damaged, or of a kind that cannot be opened. Convert it to WAV:"
        return InputError(cause, command="ffmpeg -i FILE speech.wav")
    if kind and not kind.startswith("text/") and "json" not in kind:
        return InputError(f"this seems to be a file of the type {kind}, which is not read. {BRING_IN}")
    return InputError("this is neither a known binary format nor text in a usual encoding", "encoding")
