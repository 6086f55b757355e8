"""A talk as a file that shows what its slides do: with the edits to their dialogs, and not the old words."""

from itertools import count

from demo.workspace.session import Extra
from demo.workspace.talks import files
from demo.workspace.talks.deck import Cue
from demo.workspace.talks.reading import UNNAMED, read_talk
from demo.workspace.talks.script import Script
from tracker.dialog import Dialog
from tracker.formats import dialog_file, text

_GONE = "\0"


def with_edits(script: Script) -> Extra:
    """It has only the files that it names."""
    talk, deck = script.file, script.deck
    lines, more = talk.data.decode(errors="replace").split("\n"), dict(talk.more)
    for cue in (deck.cue, *(slide.cue for slide in deck.slides)):
        if cue.dialog and (edited := script.session.edited(cue.dialog)) != cue.dialog:
            if cue.is_typed:
                new = text.write([edited]).splitlines()[edited.id == UNNAMED :]
            else:
                name = next(name for number in count(1) if (name := f"dialog-{number}.json") not in more)
                more[name], new = dialog_file.write([edited], cue.setup).encode(), [f"dialog: {name}"]
            _replace(lines, cue.lines, [*new, *_place(cue, edited)])
    source = "\n".join(each for each in lines if each != _GONE)
    if source.encode() == talk.data:
        return talk._replace(more=tuple(deck.files.items()))
    talk = talk._replace(data=source.encode(), more=tuple(more.items()))
    return talk._replace(more=tuple(read_talk(source, files.fetch_from(talk)).files.items()))


def _replace(lines: list[str], numbers: tuple[int, ...], new: list[str]) -> None:
    """The list keeps its length, so that other cues' numbers hold. A note on one of these lines stays."""
    for number in numbers:
        _, opening, note = lines[number - 1].partition("<!--")
        kept = [*(new if number == numbers[0] else ()), *[opening + note] * bool(opening)]
        lines[number - 1] = "\n".join(kept) or _GONE


def _place(cue: Cue, edited: Dialog) -> list[str]:
    """The turn and word that the slide is about, where the edits have left them."""
    assert cue.dialog is not None
    turn = min(cue.turn, len(edited.turns) - 1)
    before = cue.dialog.turns[cue.turn].cnet.steps[cue.selection.index].hypotheses if cue.selection else ()
    words = [each.word for each in before if cue.selection and each.id == cue.selection.arc]
    heard = {word for step in edited.turns[turn].cnet.scores() for word in step}
    named = [f"word: {word}" for word in words if word in heard]
    return [f"turn: {turn + 1}"] * (turn < len(edited.turns) - 1) + named
