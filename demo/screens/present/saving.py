"""A talk as a file that shows what its slides do: with their tracker and edits, and not the old words."""

from decimal import Decimal
from itertools import count

from demo.workspace import resources
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Extra
from demo.workspace.talk import TALK_DIALOG, Talk, unscored
from demo.workspace.talks import files
from demo.workspace.talks.deck import Cue
from demo.workspace.talks.reading import UNNAMED, read_talk
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.formats import text
from tracker.formats.core.contract import Setup

_GONE = "\0"


def with_edits(talk: Talk) -> Extra:
    """The result has only the files that it names."""
    file, deck, session = talk.script.file, talk.script.deck, talk.session
    lines, more = file.data.decode(errors="replace").split("\n"), dict(file.more)

    def attached(dialog: Dialog, setup: Setup | None) -> str:
        name = next(name for number in count(1) if (name := f"dialog-{number}.json") not in more)
        more[name] = saved_dialogs([dialog], setup).encode()
        return f"dialog: {name}"

    is_used = any(each.scene and each.cue.dialog is None for each in deck.slides)
    shared, setup = (is_used and talk.staged) or deck.cue.dialog, talk.changed_setup
    settings: list[str] = []
    if setup:
        _replace(lines, deck.cue.model_lines, [])
        if not (shared and _needs_a_file(setup)):
            settings += [
                f"model: {setup.model.removesuffix(' (uploaded)')}",
                f"threshold: {Decimal(str(setup.threshold)):f}",
            ]
            setup = None
    for cue, dialog, changed in [
        (deck.cue, shared, setup),
        *((it.cue, it.cue.dialog, None) for it in deck.slides),
    ]:
        if dialog is None or ((edited := session.edited(dialog)) == cue.dialog and not changed):
            continue
        if cue.dialog is None:
            if changed or edited not in resources.examples() or edited.id != TALK_DIALOG:
                settings.append(attached(edited, changed))
        elif cue.is_typed and not changed:
            typed = text.write([edited]).splitlines()[edited.id == UNNAMED :]
            _replace(lines, cue.lines, [*typed, *_place(cue, edited)])
        # A dialog file cannot hold a lattice, which matters more than a dragged score.
        elif changed or not cue.lattices or unscored(edited) != unscored(cue.dialog):
            _replace(lines, cue.lines, [attached(edited, changed or cue.setup), *_place(cue, edited)])
    if settings:
        _add_setting(lines, deck.front_line, "\n".join(settings))
    source = "\n".join(each for each in lines if each != _GONE)
    if source.encode() == file.data:
        return file._replace(more=tuple(deck.files.items()))
    file = file._replace(data=source.encode(), more=tuple(more.items()))
    return file._replace(more=tuple(read_talk(source, files.fetch_from(file)).files.items()))


def _needs_a_file(setup: Setup) -> bool:
    """The front matter names only a model and a threshold."""
    return setup != Setup.of(setup.model, Cleaning(setup.threshold), ())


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
