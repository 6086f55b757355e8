"""`cnet-demo export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from tracker import limits
from tracker.cli.common import ModelOption, ThresholdOption, check_writable, note
from tracker.cli.reading import reads_file
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.figures.theme import LIGHT, THEMES
from tracker.formats import Reading
from tracker.model.catalog import DEFAULT_MODEL
from tracker.phrasing import printable
from tracker.storage import write_whole

_KINDS = ("html", "svg", "png", "pdf", "tex", "dot")
_OTHER_SUFFIXES = {"htm": "html", "gv": "dot", "tikz": "tex"}


class Background(StrEnum):
    LIGHT = "light"
    DARK = "dark"


@reads_file
def export(
    reading: Reading | None,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="A page (.html), a picture (.svg, .png, .pdf), or the cnet's source (.tex, .dot).",
        ),
    ],
    model: ModelOption = DEFAULT_MODEL,
    threshold: ThresholdOption = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Draw only this turn of a figure.")] = None,
    background: Annotated[
        Background | None,
        typer.Option(case_sensitive=False, help="By default light, and for a page each visitor's own."),
    ] = None,
) -> None:
    """Write a dialog of FILE as one self-contained file. With no FILE, a page of the examples."""
    from demo.workspace.resources import examples
    from tracker.figures.documents import dialog_file
    from tracker.live.page import live_page
    from tracker.model import load_model

    suffix = output.suffix.lower().removeprefix(".")
    kind = _OTHER_SUFFIXES.get(suffix, suffix)
    if kind not in _KINDS:
        raise InputError(f"{output}: its name must end in .{', .'.join(_KINDS[:-1])} or .{_KINDS[-1]}")
    if turn is not None and kind == "html":
        raise InputError("--turn is for figures; a page plays the whole dialog")
    if reading is None and kind != "html":
        raise InputError("name the FILE to draw; only a page, OUT.html, can be made without one")
    dialogs = examples() if reading is None else [_first_of(reading)]
    turns = _turns(dialogs[0], turn, drawn=kind not in ("html", "dot"))

    loaded, theme = load_model(model), THEMES[background] if background else None
    cleaning = loaded.cleaning_for(threshold)
    if kind == "html":
        page = live_page(dialogs, loaded, cleaning=cleaning, theme=theme, introduced=reading is None)
        content = page.encode()
    else:
        trace = loaded.trace(replace(dialogs[0], turns=dialogs[0].turns[: turns.stop]), cleaning=cleaning)
        content = dialog_file(trace, turns, theme or LIGHT, kind)
    try:
        check_writable(output, reading.name if reading else None, model)
        write_whole(output, content)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower().removeprefix("cannot be written: ")
        raise InputError(f"{output}: cannot be written: {cause}") from None


def _first_of(reading: Reading) -> Dialog:
    first, count = reading.dialogs[0], len(reading.dialogs)
    if count > 1:
        name = printable(quoted(first.id))
        note(f"note: This is the first of {count:,} dialogs, {name}. (--dialog ID, or --join)")
    return first


def _turns(dialog: Dialog, turn: int | None, drawn: bool) -> range:
    if turn is not None and not 1 <= turn <= len(dialog.turns):
        raise InputError(f"there is no turn {turn}: the dialog {quoted(dialog.id)} has {len(dialog.turns)}")
    turns = range(len(dialog.turns)) if turn is None else range(turn - 1, turn)
    if drawn:
        try:
            limits.PICTURE_TURNS.check(len(turns))
            limits.PICTURE_STEPS.check(sum(len(dialog.turns[each].cnet.steps) for each in turns))
            limits.PICTURE_HYPOTHESES.check(sum(dialog.turns[each].cnet.arc_count for each in turns))
        except InputError as error:
            raise InputError(
                f"{error}; {'choose a turn with --turn, or ' * (len(turns) > 1)}write .dot"
            ) from None
    return turns
