"""Files that are not read, named by what they seem to be, with a way to bring their words in."""

import re
from mimetypes import guess_type

from tracker.errors import InputError
from tracker.formats.core.source import Source

BRING_IN = "To bring its words in, save them as a table with the columns start, end, word and confidence"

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


def refuse_foreign(source: Source) -> None:
    kinds = [
        kind for kind, sets in _JSON.items() if any(set(keys.split()) <= source.json_keys for keys in sets)
    ]
    if not source.is_json:
        kinds = [
            kind for kind, start in _TEXT.items() if any(re.match(start, line) for line in source.head[:2])
        ]
        if any(map(_PRINTED_BY_GOOGLE.match, source.head[:3])):
            cause = "this is a reply as Google's client prints it. Save it as JSON instead:"
            raise InputError(cause, command="type(response).to_json(response)")
    if kinds:
        raise InputError(f"this seems to be {kinds[0]}, which is not read. {BRING_IN}")


def binary_refusal(source: Source) -> InputError:
    kind = guess_type(source.name)[0] or ""
    if kind.startswith(("audio/", "video/")):
        cause = "this sound is damaged, or of a kind that cannot be opened. Convert it to WAV:"
        return InputError(cause, command="ffmpeg -i FILE speech.wav")
    if kind and not kind.startswith("text/") and "json" not in kind:
        return InputError(f"this seems to be a file of the type {kind}, which is not read. {BRING_IN}")
    return InputError("this is neither a known binary format nor text in a usual encoding", "encoding")
