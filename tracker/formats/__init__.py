"""Reading and writing files. Each module here has a format, or a family; `core` holds what they share."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from tracker.dialog import Dialog
from tracker.dialog.scores import ScoreDomain
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError, WrongArgument, quoted
from tracker.formats.core.contract import Assumption
from tracker.formats.core.options import COMPANIONS, ReadOptions
from tracker.formats.core.reading import Reading, read_contents
from tracker.formats.core.registry import formats, writers
from tracker.formats.core.source import Source
from tracker.formats.core.writing import checked_text
from tracker.speech import Listener

__all__ = [
    "Assumption",
    "ReadOptions",
    "Reading",
    "ScoreDomain",
    "Source",
    "formats",
    "parse",
    "read",
    "read_bytes",
    "read_file",
    "write",
    "writers",
]


def read(path: str | PathLike[str], **options: Any) -> list[Dialog]:
    """The dialogs in a file of any known format.

    The options are those of the command line, such as `format="kaldi"`, `words="words.txt"`,
    `acoustic_scale=0.1`, `reference="label.json"`, `dialog="utt1"` and `join=True`. For sound, there are
    `recogniser="openai/whisper-base"`, which is downloaded if need be, and the loaded `model` to listen for.
    """
    return list(read_file(path, **options).dialogs)


def parse(text: str) -> Dialog:
    """One dialog in the text notation: lines like `user: (thai .6 | tie .4) food`."""
    if not isinstance(text, str):
        raise WrongArgument.of(text, "text", "tracker.read(path) reads a file.")
    if not text.strip():
        raise InputError("the text is empty; write a line for each turn, like user: (thai .6 | tie .4) food")
    first, *others = read_bytes(text.encode(), "text", ReadOptions(format="text")).dialogs
    if others:
        raise InputError(f"the text holds {len(others) + 1} dialogs; tracker.read reads a file of several")
    return first


def read_file(path: str | PathLike[str], **options: Any) -> Reading:
    """Like `read`, with the format, the assumptions and the lattices."""
    if not isinstance(path, str | PathLike) or "\n" in str(path):
        raise WrongArgument.of(path, "a file's path", "tracker.parse(text) reads the text notation.")
    for name in COMPANIONS:
        given = options.get(name)
        options[name] = (
            tuple(map(_opened, given)) if isinstance(given, list | tuple) else given and _opened(given)
        )
    if options.get("speaker") is not None:
        options["speaker"] = str(options["speaker"])
    picked = options.get("dialog") or ()
    options["dialog"] = (picked,) if isinstance(picked, str) else tuple(picked)
    if domain := options.get("score_domain"):
        options["score_domain"] = ScoreDomain.named(domain)
    hearing = {name: options.pop(name, None) for name in ("recogniser", "language", "model")}
    chosen = ReadOptions(**{"listener": Listener.named(**hearing), **options})
    return read_contents(Source.open(path), chosen).arranged(chosen)


def _opened(file: Source | str | PathLike[str]) -> Source:
    return file if isinstance(file, Source) else Source.open(file)


def read_bytes(data: bytes, name: str, options: ReadOptions | None = None) -> Reading:
    """Read an upload. `name` is only a label."""
    options = options or ReadOptions()
    return read_contents(Source(name, data), options).arranged(options)


def write(dialogs: Sequence[Dialog], to: str = "json") -> str:
    """The text of a file in one of the formats that `writers` lists. It reads back the same."""
    if isinstance(dialogs, Dialog | str):
        raise WrongArgument.of(dialogs, "a list of dialogs", 'Write tracker.write([dialog], "json").')
    for dialog in (dialogs := list(dialogs)):
        require_dialog(dialog)
    if to.lower() not in writers():
        raise InputError(f"cannot write the format {quoted(to)}; choose from {', '.join(sorted(writers()))}")
    return checked_text(dialogs, to.lower())
