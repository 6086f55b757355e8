"""`cnet-tracker chat`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from tracker.beliefs import Ontology
from tracker.cli.common import ModelOption, check_writable, note, say
from tracker.cli.convert import format_for, write_as_named
from tracker.conversation import CONFIRM_BELOW, Conversation, Reply, Venues
from tracker.errors import InputError
from tracker.formats import write
from tracker.model import DEFAULT_MODEL
from tracker.phrasing import printable

VenuesOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE.csv", help="A name and the goal slots for each. By default, a made-up town."),
]
ConfirmOption = Annotated[
    float, typer.Option(metavar="P", help="Confirm a value unless its belief is above this, from 0 to 1.")
]


def chat(
    model: ModelOption = DEFAULT_MODEL,
    venues: VenuesOption = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIALOG", help="Save the call after each turn.")
    ] = None,
    confirm_below: ConfirmOption = CONFIRM_BELOW,
) -> None:
    """Talk to a system built on the tracker: a turn a line, in words or like (thai .6 | tie .4) food."""
    from tracker.model import load_model

    to = format_for(output) if output else ""
    if output:
        check_writable(output, model, venues)
    loaded = load_model(model)
    call = Conversation(loaded, noted_venues(venues, loaded.ontology), confirm_below)
    _print(call.reply)
    for line in sys.stdin.buffer:
        try:
            reply = call.hear(re.sub(r"(?i)^\s*user\s*:", "", line.decode("utf-8-sig", "replace")))
        except InputError as error:
            note(f"That turn was not read: {error}")
            continue
        _print(reply)
        if output:
            dialogs = [each for each in (*call.earlier, call.dialog) if each.turns]
            write_as_named(output, write(dialogs, to).encode())
        if reply.does("bye") and sys.stdin.isatty():
            return


def noted_venues(path: Path | None, ontology: Ontology) -> Venues:
    venues = Venues.of(path, ontology)
    for text in (venues.about, *venues.notes):
        note(f"note: {text}")
    return venues


def _print(reply: Reply) -> None:
    say(f"system: {reply.text}")
    typer.secho(printable(f"        {reply.acts}: {reply.reason}"), dim=True)
