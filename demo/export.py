"""`cnet-demo export`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from tracker import limits
from tracker.cli.common import SavedModelOption, ThresholdOption, check_writable, note
from tracker.cli.reading import as_saved, reads_file
from tracker.dialog import Dialog
from tracker.errors import InputError, in_file, quoted
from tracker.figures.theme import LIGHT, THEMES, Theme
from tracker.formats import Reading
from tracker.phrasing import printable
from tracker.storage import write_whole

if TYPE_CHECKING:
    from demo.workspace.session import Extra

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
    model: SavedModelOption = None,
    threshold: ThresholdOption = None,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Draw only this turn of a figure.")] = None,
    talk: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write this talk, as .html or .pdf.")
    ] = None,
    notes: Annotated[
        bool, typer.Option("--notes", help="Keep the speaker's notes in a talk's page.")
    ] = False,
    background: Annotated[
        Background | None,
        typer.Option(case_sensitive=False, help="By default light, and for a page each visitor's own."),
    ] = None,
) -> None:
    """Write a dialog of FILE as one self-contained file. With no FILE, a page of the examples, or a talk."""
    from demo.workspace.calls import one_best_twin
    from demo.workspace.resources import examples
    from tracker.figures.documents import dialog_file
    from tracker.live.page import live_page

    suffix = output.suffix.lower().removeprefix(".")
    kind = _OTHER_SUFFIXES.get(suffix, suffix)
    if talk is not None:
        if reading or turn or kind not in ("html", "pdf"):
            raise InputError("a talk is written whole, as .html or .pdf, and takes no FILE or --turn")
        check_writable(output, talk, model)
        return write_whole(
            output, _talk_file(talk, kind, model, threshold, THEMES[background or "light"], notes)
        )
    if kind not in _KINDS:
        raise InputError(f"{output}: its name must end in .{', .'.join(_KINDS[:-1])} or .{_KINDS[-1]}")
    if turn is not None and kind == "html":
        raise InputError("--turn is for figures; a page plays the whole dialog")
    if reading is None and kind != "html":
        raise InputError("name the FILE to draw; only a page, OUT.html, can be made without one")
    dialogs = examples() if reading is None else [_first_of(reading)]
    turns = _turns(dialogs[0], turn, drawn=kind not in ("html", "dot"))

    (loaded, cleaning), theme = (
        as_saved(reading, model, threshold),
        THEMES[background] if background else None,
    )
    if kind == "html":
        twin = None if reading or model not in (None, loaded.name) else one_best_twin(loaded.name)
        page = live_page(
            dialogs, loaded, cleaning=cleaning, theme=theme, introduced=reading is None, one_best=twin
        )
        content = page.encode()
    else:
        trace = loaded.trace(replace(dialogs[0], turns=dialogs[0].turns[: turns.stop]), cleaning=cleaning)
        content = dialog_file(trace, turns, theme or LIGHT, kind)
    try:
        check_writable(output, reading, model)
        write_whole(output, content)
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower().removeprefix("cannot be written: ")
        raise InputError(f"{output}: cannot be written: {cause}") from None


def checked_talk(path: Path) -> "Extra":
    """Its mistakes are printed. Each costs only its own slide."""
    from demo.workspace.talks.files import fetch_from, from_folder
    from demo.workspace.talks.reading import read_talk, talk_at

    talk = talk_at(path)
    fetch = fetch_from(talk) if path.suffix.lower() == ".zip" else from_folder(path.parent)
    with in_file(path):
        for mistake in read_talk(talk.data.decode(), fetch).mistakes:
            note(f"warning: {path}: {mistake}")
    return talk


def _talk_file(
    path: Path, kind: str, model: str | None, threshold: float | None, theme: Theme, notes: bool
) -> bytes:
    from demo.screens.present.document import printed, talk_page
    from demo.workspace import resources
    from demo.workspace.session import Session
    from demo.workspace.talk import talk_of

    if model is not None:
        os.environ[resources.MODEL_VARIABLE] = model
    session = Session(resources.examples()[0], resources.start_model())
    session.theme, session.cleaning, talk = theme, session.model.cleaning_for(threshold), talk_of(session)
    talk.script.given = checked_talk(path)
    talk.begin()
    page = talk_page(talk, with_notes=notes, is_live=kind == "html")
    return page.encode() if kind == "html" else printed(page)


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
