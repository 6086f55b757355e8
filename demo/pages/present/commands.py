"""What the browser can ask of a talk."""

import logging

from msgspec.structs import replace

from demo.pages.present.deck import PLACES, SCENES, place_named
from demo.pages.present.focus import focus_of, next_word
from demo.pages.present.frame import regions
from demo.pages.present.scene import Slide
from demo.workspace.commands import browser_command
from demo.workspace.commands.viewing import THRESHOLDS
from demo.workspace.session import Session
from demo.workspace.talk import Overlay, Talk, talk_of
from tracker.dialog import WELCOME, Dialog, Turn
from tracker.formats.core.notation import parse_cnet

FAILED = Slide(
    "This scene could not be drawn",
    "The rest of the talk still works.",
    "Move on, or press R to go back to the talk’s own dialog.",
    None,
)
_log = logging.getLogger(__name__)


def drawn_slide(talk: Talk) -> tuple[Slide, dict[str, str]]:
    place = talk.stage.place
    try:
        slide = SCENES[place.scene].slides[place.slide](talk)
        return slide, regions(talk, slide)
    except Exception:  # An error in its place would also take the keys away.
        _log.exception("Scene %s failed", place.name)
        return FAILED, regions(talk, FAILED)


@browser_command
def move_slide(session: Session, value: int) -> None:
    wanted = PLACES.index(talk_of(session).stage.place) + value
    go_to_slide(session, PLACES[min(max(wanted, 0), len(PLACES) - 1)].name)


@browser_command
def go_to_slide(session: Session, value: str) -> None:
    talk = talk_of(session)
    talk.stage.place, talk.overlay = place_named(value), None


@browser_command
def overlay(session: Session, value: Overlay | None = None) -> None:
    talk = talk_of(session)
    talk.overlay = None if value == talk.overlay else value


@browser_command
def inspect_slide(session: Session) -> None:
    talk = talk_of(session)
    talk.leave_for(drawn_slide(talk)[0].subject)


@browser_command
def reset_talk(session: Session) -> None:
    talk_of(session).reset()
    session.message = "The talk is back at its start. Press Z to undo that."


@browser_command
def undo_stage_edits(session: Session) -> None:
    if (talk := talk_of(session)).is_edited:
        talk.undo_edits()
        session.message = "The dialog is as it came on stage. Press Z to have your edits back."


@browser_command
def undo_talk_reset(session: Session) -> None:
    talk_of(session).undo_reset()


@browser_command
def focus_next_word(session: Session) -> None:
    session.go_to(session.turn, next_word(focus_of(talk_of(session))))


@browser_command
def stage_threshold(session: Session, value: int) -> None:
    stage = talk_of(session).stage
    stage.cleaning = replace(stage.cleaning, threshold=THRESHOLDS[value])


@browser_command
def stage_interjections(session: Session) -> None:
    stage = talk_of(session).stage
    stage.cleaning = replace(stage.cleaning, remove_interjections=not stage.cleaning.remove_interjections)


@browser_command
def stage_unit(session: Session, value: int) -> None:
    talk_of(session).stage.unit = value - 1


@browser_command
def ask(session: Session, value: str) -> None:
    if value:
        question = Dialog("Question", (Turn(parse_cnet(value), WELCOME),), "Typed in a talk.")
        talk_of(session).stage.question = question
