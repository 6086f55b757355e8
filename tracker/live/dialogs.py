"""Dialogs on their way to the browser, and back."""

from typing import Any

from tracker.dialog import Dialog
from tracker.formats import read_bytes


def dialog_data(dialog: Dialog) -> dict[str, Any]:
    """In the shape that js/dialog/edits.mjs describes."""
    turns = [
        {
            "acts": [{"name": act.name, "slots": act.slots} for act in turn.acts],
            "prompt": turn.system_text,
            "steps": [
                {
                    "arcs": [{"word": arc.word, "score": arc.score} for arc in step.hypotheses],
                    "times": step.times,
                }
                for step in turn.cnet.steps
            ],
            "transcript": turn.transcript,
            "goals": turn.goals,
            "requests": turn.requests,
        }
        for turn in dialog.turns
    ]
    return {"id": dialog.id, "source": dialog.source, "turns": turns}


def edited_dialog(text: str) -> Dialog:
    """The browser hands back a dialog file, so it is checked as any other file is."""
    return read_bytes(text.encode(), "the edited dialog.json").dialogs[0]
