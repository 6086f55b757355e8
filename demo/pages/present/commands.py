"""What the browser can ask of a talk. Edits and selections go on to the inspector's own commands."""

from msgspec.structs import replace

from demo.host.surface import Command
from demo.pages.inspect import commands as inspector
from demo.pages.inspect.stage import THRESHOLDS
from demo.pages.present.deck import PLACES, place_named
from demo.pages.present.focus import focus_of, next_word
from demo.pages.present.talk import Overlay, Talk
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.errors import InputError
from tracker.formats.core.notation import parse_cnet
from tracker.phrasing import sentence


def handle(talk: Talk, command: Command) -> None:
    """A refused command changes nothing, and leaves its reason in `talk.message`."""
    talk.message = ""
    try:
        _apply(talk, command)
    except InputError as error:
        talk.message = sentence(error)


def _apply(talk: Talk, command: Command) -> None:
    session, stage = talk.session, talk.stage
    value = inspector.Request(command["do"], value=command.get("value")).text
    match command["do"]:
        case "move":
            wanted = PLACES.index(stage.place) + int(value)
            stage.place, talk.overlay = PLACES[min(max(wanted, 0), len(PLACES) - 1)], None
        case "go":
            stage.place, talk.overlay = place_named(value), None
        case "overlay":
            talk.overlay = Overlay(value) if value and value != talk.overlay else None
        case "inspect":
            talk.leaving, talk.overlay = True, None
        case "reset_all":
            talk.reset()
            talk.message = "The talk is back at its start. Press Z to undo that."
        case "undo_reset":
            talk.undo_reset()
        case "next_word":
            session.go_to(session.turn, next_word(focus_of(talk)))
        case "prune":
            stage.cleaning = replace(stage.cleaning, threshold=THRESHOLDS[int(value)])
        case "interjections":
            removed = stage.cleaning.remove_interjections
            stage.cleaning = replace(stage.cleaning, remove_interjections=not removed)
        case "unit":
            stage.unit = int(value) - 1
        case "ask":
            if value:
                stage.question = Dialog("Question", (Turn(parse_cnet(value), WELCOME),), "Typed in a talk.")
        case _:
            inspector.handle(session, command)
            talk.message, session.message = session.message, ""
