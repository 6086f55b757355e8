"""A talk as a file that shows what its slides do: with their tracker and edits, and not the old words."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count

from demo.workspace import resources
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Extra, Session
from demo.workspace.talk import TALK_DIALOG, Talk, unscored
from demo.workspace.talks import files
from demo.workspace.talks.deck import Cue, Deck
from demo.workspace.talks.reading import UNNAMED, read_talk
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.formats import text
from tracker.formats.core.contract import Setup
from tracker.model.files import model_to_bytes

_GONE = "\0"
_FLOAT_NOISE = re.compile(r"(?<= )0\.\d{15,}(?=[ )])")


def with_edits(talk: Talk) -> Extra:
    """The result has only the files that it names, and the visitor's own models that it uses."""
    file, deck, session = talk.script.file, talk.script.deck, talk.session
    lines, more = file.data.decode(errors="replace").split("\n"), dict(file.more)
    others = [session.edited(each.cue.dialog) for each in deck.slides if each.cue.dialog]

    def attached(dialog: Dialog, setup: Setup | None) -> str:
        name = next(name for number in count(1) if (name := f"dialog-{number}.json") not in more)
        more[name] = saved_dialogs([dialog], setup, others).encode()
        return f"dialog: {name}"

    is_used = any(each.scene and each.cue.dialog is None for each in deck.slides)
    shared, (setup, slides_setup) = (is_used and talk.staged) or deck.cue.dialog, talk.changed_setups()
    settings: list[str] = []
    if setup and _needs_a_file(setup):
        shared = shared or resources.examples()[0]
    elif setup:
        _replace(lines, deck.cue.model_lines, [])
        model, threshold = setup.model.removesuffix(" (uploaded)"), Decimal(str(setup.threshold))
        settings, setup = [f"model: {model}", f"threshold: {threshold:f}"], None
    shown = [(it.cue, it.cue.dialog, slides_setup if it is talk.written else None) for it in deck.slides]
    for cue, dialog, changed in [(deck.cue, shared, setup), *shown]:
        if dialog is None or ((edited := session.edited(dialog)) == cue.dialog and not changed):
            continue
        _replace(lines, cue.model_lines if changed else (), [])
        if cue.dialog is None:
            if changed or edited not in resources.examples() or edited.id != TALK_DIALOG:
                settings.append(attached(edited, changed))
        elif cue.is_typed and not changed:
            typed = _FLOAT_NOISE.sub(lambda score: f"{float(score[0]):.12g}", text.write([edited]))
            _replace(lines, cue.lines, [*typed.splitlines()[edited.id == UNNAMED :], *_place(cue, edited)])
        # A dialog file cannot hold a lattice, which matters more than a dragged score.
        elif changed or not cue.lattices or unscored(edited) != unscored(cue.dialog):
            _replace(lines, cue.lines, [attached(edited, changed or cue.setup), *_place(cue, edited)])
    if settings:
        _add_setting(lines, deck.front_line, "\n".join(settings))
    source = "\n".join(each for each in lines if each != _GONE)
    if source.encode() != file.data:
        file = file._replace(data=source.encode(), more=tuple(more.items()))
        deck = read_talk(source, files.fetch_from(file), tuple(session.own_models))
    return file._replace(more=(*deck.files.items(), *_own_models(deck, session)))


def _own_models(deck: Deck, session: Session) -> Iterator[tuple[str, bytes]]:
    cues = (deck.cue, *(each.cue for each in deck.slides))
    used = {cue.model or (cue.setup and cue.setup.model) for cue in cues}
    for name, model in session.own_models.items():
        if name in used or model.name in used:
            yield f"{model.name}.safetensors", model_to_bytes(model)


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
