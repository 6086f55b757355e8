"""A talk as a file that shows what its slides do: with the edits to their dialogs, and not the old words."""

from itertools import count

from demo.workspace import resources
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Extra
from demo.workspace.talk import TALK_DIALOG, unscored
from demo.workspace.talks import files
from demo.workspace.talks.deck import Cue
from demo.workspace.talks.reading import UNNAMED, read_talk
from demo.workspace.talks.script import Script
from tracker.dialog import Dialog
from tracker.formats import text

_GONE = "\0"


def with_edits(script: Script, staged: Dialog | None = None) -> Extra:
    """`staged` is the dialog of the scenes that have none. The result has only the files that it names."""
    talk, deck, session = script.file, script.deck, script.session
    lines, more = talk.data.decode(errors="replace").split("\n"), dict(talk.more)

    def attached(dialog: Dialog, cue: Cue) -> str:
        name = next(name for number in count(1) if (name := f"dialog-{number}.json") not in more)
        more[name] = saved_dialogs([dialog], cue.setup).encode()
        return f"dialog: {name}"

    is_used = any(each.scene and each.cue.dialog is None for each in deck.slides)
    shown = [
        (deck.cue, (is_used and staged) or deck.cue.dialog),
        *((it.cue, it.cue.dialog) for it in deck.slides),
    ]
    for cue, dialog in shown:
        if dialog is None or (edited := session.edited(dialog)) == cue.dialog:
            continue
        if cue.dialog is None:
            if edited not in resources.examples() or edited.id != TALK_DIALOG:
                _add_setting(lines, deck.front_line, attached(edited, cue))
        elif cue.is_typed:
            typed = text.write([edited]).splitlines()[edited.id == UNNAMED :]
            _replace(lines, cue.lines, [*typed, *_place(cue, edited)])
        # A dialog file cannot hold a lattice, which matters more than a dragged score.
        elif not cue.lattices or unscored(edited) != unscored(cue.dialog):
            _replace(lines, cue.lines, [attached(edited, cue), *_place(cue, edited)])
    source = "\n".join(each for each in lines if each != _GONE)
    if source.encode() == talk.data:
        return talk._replace(more=tuple(deck.files.items()))
    talk = talk._replace(data=source.encode(), more=tuple(more.items()))
    return talk._replace(more=tuple(read_talk(source, files.fetch_from(talk)).files.items()))


def _add_setting(lines: list[str], front_line: int, setting: str) -> None:
    if front_line:
        lines[front_line - 1] += f"\n{setting}"
    else:
        lines[0] = f"---\n{setting}\n---\n{lines[0]}"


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
