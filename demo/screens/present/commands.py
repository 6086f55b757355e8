"""What the browser can ask of a talk."""

from msgspec.structs import replace

from demo.screens.present.focus import focus_of, next_word
from demo.screens.present.frame import drawn
from demo.workspace.commands import browser_command
from demo.workspace.session import Session
from demo.workspace.talk import Overlay, talk_of
from tracker.dialog.cleaning import THRESHOLDS


@browser_command
def move_slide(session: Session, value: int) -> None:
    slides, index = talk_of(session).script.deck.slides, talk_of(session).index
    if 0 <= index + value < len(slides):
        go_to_slide(session, slides[index + value].place)


@browser_command
def go_to_slide(session: Session, value: str) -> None:
    talk = talk_of(session)
    talk.overlay = talk.overlay if talk.overlay is Overlay.EDITOR else None
    talk.go_to(value)


@browser_command
def edit_talk(session: Session, text: str, line: int) -> None:
    """The preview has the slide that the cursor is in."""
    talk = talk_of(session)
    cue = talk.script.deck.cue
    talk.script.rewrite(text)
    if talk.script.deck.cue != cue:
        talk.begin()
    talk.go_to(talk.script.deck.at_line(line).place)
    session.message = ""


@browser_command
def presenting(session: Session, value: bool) -> None:
    talk_of(session).is_presenting = value


@browser_command
def overlay(session: Session, value: Overlay | None = None) -> None:
    talk = talk_of(session)
    talk.overlay = None if value == talk.overlay else value


@browser_command
def inspect_slide(session: Session) -> None:
    talk = talk_of(session)
    slide, _ = drawn(talk)
    talk.leave_for(slide.subject if slide else None)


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
