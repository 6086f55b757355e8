"""The files that one visitor brought last, and how each is read. Nothing here calls Streamlit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

import msgspec
from msgspec.structs import asdict

from demo.workspace.stored import pack, unpack
from tracker.errors import InputError, in_file
from tracker.formats import Reading, ReadOptions, Source
from tracker.formats.core.companions import Companion, shared_out, sorted_out, with_companions
from tracker.formats.core.options import COMPANIONS
from tracker.formats.core.reading import Contents, joined, read_contents
from tracker.formats.core.symbols import keyed_turns

# Of the files that came together. Above it, a workspace keeps only their dialogs.
KEPT_BYTES = 10_000_000
# A kept file does not get to name a listener, which can be a folder on this machine.
_Options: Any = msgspec.defstruct(
    "_Options",
    [
        (it.name, it.type, it.default)
        for it in fields(ReadOptions)
        if it.name not in (*COMPANIONS, "listener")
    ],
)
_Kept = tuple[str, bytes, _Options, list[tuple[str, str, bytes]]]


@dataclass(eq=False)
class Brought:
    """One file of cnets, with its own options and companions. `refusal` is about the last attempt."""

    source: Source
    options: ReadOptions = field(default_factory=ReadOptions)
    contents: Contents | None = None
    reading: Reading | None = None
    refusal: InputError | None = None

    def read(self, companions: Sequence[Companion] | None = None, **changes: Any) -> None:
        """An open file that cannot be read the new way stays as it was. A refused one keeps its options."""
        try:
            with in_file(self.source.name):
                options = replace(self.options, **changes)
                options = options if companions is None else with_companions(options, companions)
                is_parsed = _as_parsed(options) == _as_parsed(self.options)
                if not self.reading:
                    self.options = options
                contents = (is_parsed and self.contents) or read_contents(self.source, options)
                self.reading = contents.arranged(options)
            self.options, self.contents, self.refusal = options, contents, None
        except InputError as error:
            self.refusal = error

    def add(self, companions: Sequence[Companion]) -> None:
        """A list can have several files of scores. Any other companion replaces its kind."""
        new = set(map(_kind, companions))
        self.read([*(each for each in self.options.companions() if _kind(each) not in new), *companions])


class Desk:
    """Files that come together share out their companions. Companions that come alone wait until wanted."""

    def __init__(self) -> None:
        self.files: list[Brought] = []
        self.waiting: list[Companion] = []
        self.join = False

    @property
    def name(self) -> str:
        first, *others = (each.source.name for each in self.files if each.reading)
        return f"{first} and {len(others)} more" if others else first

    @property
    def readings(self) -> list[Reading]:
        found = [each.reading for each in self.files if each.reading]
        return [joined(found, Source(found[0].name, b"").stem)] if self.join and found else found

    def packed(self) -> str:
        """The files that were read, with their options and companions."""
        kept, size = list[_Kept](), 0
        for file in (each for each in self.files if each.reading):
            more = [(role, source.name, source.data) for role, source in file.options.companions()]
            options = msgspec.convert(file.options, _Options, from_attributes=True)
            kept.append((file.source.name, file.source.data, options, more))
            size += len(file.source.data) + sum(len(data) for _, _, data in more)
        return pack(kept) if size <= KEPT_BYTES else ""

    def read_again(self, packed: str) -> None:
        """Reading can be stopped, and then the desk stays as it was."""
        files = []
        for name, data, options, more in unpack(packed, list[_Kept]):
            files.append(file := Brought(Source(name, data)))
            companions = [(role, Source(named, held)) for role, named, held in more if role in COMPANIONS]
            file.read(companions, **asdict(options))
        self.files, self.join = files, all(each.options.join for each in files)

    def add(self, sources: Sequence[Source]) -> None:
        keyed = (each.contents for each in self.files if each.contents)
        dialogs = (dialog for each in keyed if each.format != "transcripts" for dialog in each.dialogs)
        main, companions = sorted_out(sources, {key for key, _ in keyed_turns(dialogs)})
        if not main:
            roles = dict(companions).keys()
            if wanting := [each for each in self.files if each.refusal and each.refusal.options & roles]:
                self._hand(companions, wanting)
            else:
                new = set(map(_kind, companions))
                self.waiting = [*(each for each in self.waiting if _kind(each) not in new), *companions]
            return
        earlier, self.files, self.join = self.waiting * (not companions), list(map(Brought, main)), False
        self.waiting = []
        self._hand(companions or earlier, self.files)
        for each in self.files:
            if earlier and each.refusal:
                each.read(companions=())

    def attach(self) -> None:
        waiting, self.waiting = self.waiting, []
        self._hand(waiting, self.files)

    def set_join(self, is_joined: bool) -> None:
        """A file whose speakers would be mixed refuses, and then nothing is joined."""
        readable = [each for each in self.files if each.reading]
        for each in readable:
            each.read(join=is_joined)
        self.join = all(each.options.join for each in readable)

    def _hand(self, companions: Sequence[Companion], files: Sequence[Brought]) -> None:
        """What none of the files can use waits."""
        shares = shared_out([each.source for each in files], companions)
        for each, own in zip(files, shares, strict=True):
            each.add(own)
        self.waiting += [each for each in companions if not any(each in own for own in shares)]


def _kind(companion: Companion) -> tuple[str, str]:
    role, source = companion
    return role, source.name * (role == "scores")


def _as_parsed(options: ReadOptions) -> ReadOptions:
    """Without the options that only arrange what has been read."""
    return replace(options, dialog=(), speaker=None, join=False, system=None)
