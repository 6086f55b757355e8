"""Which talk a visitor gives: the one that the app was started with, or one of their own."""

import os
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from demo.workspace import resources
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Extra, Session
from demo.workspace.talks import files
from demo.workspace.talks.deck import NO_MARKUP, Cue, Deck, Mistake, Written
from demo.workspace.talks.reading import read_talk, talk_at
from tracker.errors import InputError
from tracker.phrasing import counted, sentence


def given_talk() -> Extra:
    """It is read for each new visit, so a reload shows what an editor has saved."""
    path = Path(os.environ.get(resources.TALK_VARIABLE) or files.STOCK)
    try:
        talk = talk_at(path)
    except InputError as error:
        talk = Extra(files.TALK, path.name, f"# The talk cannot be opened\n\n    {error.cause}".encode())
    return talk._replace(name="talk.md") if path == files.STOCK else talk


@dataclass
class Script:
    """`own` names the talk among the session's extras. Without it, the `given` one is in use."""

    session: Session
    given: Extra = field(default_factory=given_talk)
    own: str = ""
    _read: tuple[object, Deck] | None = None

    @property
    def talks(self) -> dict[str, Extra]:
        return {"": self.given} | {each.name: each for each in self.session.extras if each.kind == files.TALK}

    @property
    def file(self) -> Extra:
        return self.talks.get(self.own, self.given)

    @property
    def fingerprint(self) -> str:
        return sha256(self.given.data).hexdigest()[:16] if resources.TALK_VARIABLE in os.environ else ""

    @property
    def deck(self) -> Deck:
        file, models = self.file, tuple(self.session.own_models)
        if self._read is None or self._read[0] != (file, models):
            try:
                deck = read_talk(file.data.decode(errors="replace"), files.fetch_from(file), models)
            except InputError as error:
                deck = Deck(
                    {},
                    Cue(),
                    (Written("1", 1, NO_MARKUP, failure=error.cause),),
                    (Mistake(1, error.cause),),
                    {},
                )
            self._read = (file, models), deck
        return self._read[1]

    @property
    def notice(self) -> str:
        if not (mistakes := self.deck.mistakes):
            return ""
        more = f" Press E for the {counted(len(mistakes) - 1, 'other mistake')}." * (len(mistakes) > 1)
        return f"{self.file.name}: {sentence(mistakes[0])}{more}"

    def open(self, talk: Extra) -> None:
        read_talk(talk.data.decode(), files.fetch_from(talk))
        self.own = self.session.add_extra(talk).name

    def rewrite(self, text: str | None = None, more: tuple[tuple[str, bytes], ...] = ()) -> None:
        """The given talk stays as it is, and the first change makes a copy of it."""
        old, extras = self.file, self.session.extras
        data = old.data if text is None else text.encode(errors="replace")
        new = old._replace(data=data, more=tuple((dict(old.more) | dict(more)).items()))
        files.BYTES.check(sum(len(each) for _, each in new.more))
        if new == old:
            return
        if old is self.given:
            self.own = self.session.add_extra(new).name
        else:
            extras[extras.index(old)] = new

    def add_view(self) -> str:
        """What the inspector shows becomes the last slide. Returns its number."""
        session, taken = self.session, dict(self.file.more)
        name = next(name for number in count(1) if (name := f"dialog-{number}.json") not in taken)
        lines = [f"dialog: {name}", f"turn: {session.turn + 1}"]
        steps, at = session.dialog.turns[session.turn].cnet.steps, session.selection
        arcs = steps[at.index].hypotheses if at and at.arc is not None else ()
        lines += [f"word: {each.word}" for each in arcs if at and each.id == at.arc and each.word.isalnum()]
        slide = "\n".join(["", "", "---", "", "```scene inspector", *lines, "```", ""])
        data = saved_dialogs([session.dialog], session.setup).encode()
        self.rewrite(self.file.data.decode(errors="replace").rstrip() + slide, ((name, data),))
        return self.deck.slides[-1].place
