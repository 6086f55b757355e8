"""From dialogs to a file's text, which is read again before anyone gets it."""

from collections.abc import Sequence

from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Source
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.reading import read_contents
from tracker.formats.core.registry import formats, writers
from tracker.formats.core.symbols import token


def checked_text(dialogs: Sequence[Dialog], to: str) -> str:
    """Each format has things that it cannot spell. Reading the text back finds them all."""
    writer, options = writers()[to], ReadOptions(keep_ids=True)
    for dialog in dialogs:
        with at(f"dialog {quoted(dialog.id)}"):
            check_dialog(dialog)
    text = writer.write(dialogs)
    if not dialogs:
        return text
    try:
        contents = read_contents(Source("written", text.encode(errors="replace")), options)
        if contents.format != to:
            raise InputError(f"it would be taken for {formats()[contents.format].title}")
        _compare(dialogs, contents.arranged(options).dialogs, writer.whole)
    except InputError as error:
        error.file = ""
        cause = f"this cannot be written as {to} and read back the same: {error.message}"
        raise (
            InputError(cause) if to == "json" else InputError(f"{cause}. A dialog file can hold more", "to")
        ) from None
    return text


def _compare(dialogs: Sequence[Dialog], read: Sequence[Dialog], whole: bool) -> None:
    turns = [(dialog, number, turn) for dialog in dialogs for number, turn in enumerate(dialog.turns, 1)]
    turns_read = [(dialog, turn) for dialog in read for turn in dialog.turns]
    if len(turns) != len(turns_read):
        raise InputError("turns would be lost or merged; do two dialogs have the same id?")
    for (dialog, number, turn), (dialog_read, turn_read) in zip(turns, turns_read, strict=True):
        # A repeated id gets a number, and a note.
        if whole and not f"{dialog_read.id}#".startswith(f"{dialog.id}#"):
            raise InputError(f"the id {quoted(dialog.id)} would change")
        found = _parts(turn_read, whole)
        for name, part in _parts(turn, whole).items():
            if part != found[name]:
                raise InputError(f"dialog {quoted(dialog.id)}, turn {number}: its {name} would change")


def _parts(turn: Turn, whole: bool) -> dict[str, object]:
    if not whole:
        steps = ([(token(word), score) for word, score in step.items()] for step in turn.cnet.scores())
        return {"words": Cnet.from_scores(steps).scores()}
    return {
        "words": turn.cnet.scores(),
        "times": [step.times and tuple(step.times) for step in turn.cnet.steps],
        "system acts": turn.acts,
        "prompt": turn.system_text,
        "transcript": turn.transcript,
        "goals": None if turn.goals is None else list(map(tuple, turn.goals)),
        "requests": None if turn.requests is None else list(turn.requests),
    }
