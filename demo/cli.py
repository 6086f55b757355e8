"""The `cnet-demo` command."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.common import ModelOption, ThresholdOption, check_writable, note, print_any_word, printable
from tracker.cli.reading import reads_file
from tracker.errors import InputError, quoted
from tracker.formats import Reading
from tracker.model.catalog import DEFAULT_MODEL
from tracker.storage import write_whole

APP_SCRIPT = Path(__file__).with_name("app.py")
_KINDS = {".html": "html", ".htm": "html", ".svg": "svg", ".dot": "dot", ".gv": "dot"}

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _commands() -> None:
    """Inspect a cnet tracker in the browser. With no command, `serve` runs."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def serve(
    context: typer.Context,
    model: Annotated[str | None, typer.Option(help="A shipped model's name, or a model file.")] = None,
) -> None:
    """Start the app. Other options, such as --server.port 8600, go to Streamlit."""
    from streamlit.web.cli import main as streamlit

    from demo.workspace.resources import MODEL_VARIABLE, shared_model, start_model

    if model is not None:
        os.environ[MODEL_VARIABLE] = model
    # A bad model is refused here and not in the browser, and the first visitor does not wait for torch.
    shared_model(start_model())
    streamlit(["run", str(APP_SCRIPT), *context.args], prog_name="streamlit")


class Background(StrEnum):
    LIGHT = "light"
    DARK = "dark"


@app.command()
@reads_file
def export(
    reading: Reading,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="OUT.html plays, OUT.svg is a picture, OUT.dot is for Graphviz.",
        ),
    ],
    model: ModelOption = DEFAULT_MODEL,
    threshold: ThresholdOption = None,
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="Draw only this turn, in an SVG or DOT file.")
    ] = None,
    background: Annotated[Background, typer.Option(case_sensitive=False)] = Background.LIGHT,
) -> None:
    """Write a dialog of FILE as one self-contained file."""
    from demo.player.page import player_page
    from tracker.figures.documents import dialog_picture, drawing_file
    from tracker.figures.dot import cnet_dot
    from tracker.figures.theme import THEMES
    from tracker.model import load_model

    dialog, kind = reading.dialogs[0], _KINDS.get(output.suffix.lower())
    if kind is None:
        raise InputError(f"{output}: its name must end in .html, .svg or .dot")
    if not dialog.turns:
        raise InputError(f"the dialog {quoted(dialog.id)} has no turns")
    if turn is not None and kind == "html":
        raise InputError("--turn is for .svg and .dot; an HTML file plays the whole dialog")
    if turn is not None and not 1 <= turn <= len(dialog.turns):
        raise InputError(f"there is no turn {turn}: the dialog {quoted(dialog.id)} has {len(dialog.turns)}")
    if len(reading.dialogs) > 1:
        note(
            f"note: This is the first of {len(reading.dialogs):,} dialogs, {printable(quoted(dialog.id))}. "
            "(--dialog ID, or --join)"
        )

    loaded, theme = load_model(model), THEMES[background]
    trace = loaded.trace(dialog, threshold)
    turns = range(len(dialog.turns)) if turn is None else [turn - 1]
    if kind == "html":
        content = player_page(trace, loaded.name, theme)
    elif kind == "svg":
        content = drawing_file(dialog_picture(trace, turns, theme), theme, dialog.id)
    else:
        content = cnet_dot(trace, turns, theme)
    try:
        check_writable(output)
        write_whole(output, content.encode())
    except OSError as error:
        raise InputError(
            f"{output}: cannot be written: {(error.strerror or 'unknown cause').lower()}"
        ) from None


def main() -> None:
    print_any_word()
    arguments = sys.argv[1:]
    names = {command.name or getattr(command.callback, "__name__", "") for command in app.registered_commands}
    if not arguments or arguments[0] not in {*names, "--help"}:
        arguments = ["serve", *arguments]
    try:
        app(arguments, prog_name="cnet-demo")
    except InputError as error:
        sys.exit(f"cnet-demo: {error}")


if __name__ == "__main__":
    main()
