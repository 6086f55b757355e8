"""The files that one visitor has brought, and how they are read. Nothing here calls Streamlit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from demo.workspace.summary import total_errors, word_masses
from tracker.dialog import Dialog
from tracker.dialog.references import WordErrors
from tracker.errors import InputError
from tracker.formats import Reading, ReadOptions, Source
from tracker.formats.core.companions import Role, likely_ids, roles
from tracker.formats.core.reading import Contents, read_contents
from tracker.formats.core.utterances import turn_keys
from tracker.lattice import Lattice

COMPANIONS = (Role.WORDS, Role.SCORES, Role.REFERENCE)


@dataclass(frozen=True)
class Files:
    """The files with cnets. Their companions are in `options`."""

    main: tuple[Source, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def companions(self) -> dict[str, Source]:
        return {role: source for role in COMPANIONS if (source := getattr(self.options, role))}

    def changed(self, **options: Any) -> "Files":
        return replace(self, options=replace(self.options, **options))

    @property
    def as_parsed(self) -> "Files":
        """Without the options that only arrange what has been read."""
        return self.changed(dialog=(), join=False, system=None)


@dataclass(frozen=True)
class Opened:
    files: Files
    contents: Contents
    reading: Reading

    @property
    def name(self) -> str:
        first, *others = self.files.main
        return f"{first.name} and {len(others)} more" if others else first.name

    @cached_property
    def masses(self) -> dict[str, float]:
        return word_masses(self.reading.dialogs)

    @cached_property
    def errors(self) -> WordErrors:
        return total_errors(self.reading.dialogs)

    def lattice(self, dialog: Dialog, turn: int | None) -> Lattice | None:
        lattice = None if turn is None else self.reading.lattices.get((dialog.id, turn))
        return lattice if lattice is not None and dialog in self.reading.dialogs else None


class Desk:
    """`opened` changes only on success. Files that failed wait for a companion or another option."""

    def __init__(self) -> None:
        self.opened: Opened | None = None
        self.failed: Files | None = None
        self.spare: dict[str, Source] = {}

    @property
    def files(self) -> Files | None:
        """Those that the controls are about."""
        return self.failed or (self.opened.files if self.opened else None)

    def add(self, sources: Sequence[Source]) -> Opened | None:
        """Files in any order, together or one by one. None when they are companions that have to wait."""
        found = roles(sources, self._utterance_ids())
        main = tuple(source for source, role in zip(sources, found, strict=True) if role is Role.MAIN)
        companions: dict[str, Source] = {}
        for source, role in zip(sources, found, strict=True):
            if role is not Role.MAIN and companions.setdefault(role, source) is not source:
                raise InputError(
                    f"{companions[role].name} and {source.name} both look like {role} files; add only one"
                )
        return self._add_main(main, companions) if main else self._add_companions(companions)

    def change(self, **options: Any) -> Opened:
        """A change that fails on open files leaves them as they were read before."""
        if self.files is None:
            raise InputError("no file is open")
        files = self.files.changed(**options)
        self.spare = {role: source for role, source in self.spare.items() if role not in options}
        return self._attempt(files) if self.failed else self._open(files)

    def _utterance_ids(self) -> list[str]:
        if self.failed:
            return [id for source in self.failed.main for id in likely_ids(source)]
        dialogs = self.opened.contents.dialogs if self.opened else ()
        return [key for dialog in dialogs for key in turn_keys(dialog)]

    def _add_main(self, main: tuple[Source, ...], companions: dict[str, Source]) -> Opened:
        if self.failed:
            # Transcripts that came alone were refused. Beside their cnets they can be recognised.
            pairs = zip(roles([*self.failed.main, *main]), self.failed.main, strict=False)
            self.spare |= self.failed.companions | {
                role: each for role, each in pairs if role is not Role.MAIN
            }
        return self._attempt(Files(main).changed(**companions))

    def _add_companions(self, companions: dict[str, Source]) -> Opened | None:
        self.spare |= companions
        before, files = self.opened, self.files
        if files is None:
            return None
        if self.failed:
            return self._attempt(files.changed(**companions))
        spare, opened = self.spare, self._open(files.changed(**companions))
        if before and before.contents.dialogs == opened.contents.dialogs:
            self.opened, self.spare = before, spare
            return None
        return opened

    def _attempt(self, files: Files) -> Opened:
        """Spare companions are tried first, but they may have been meant for another file."""
        self.failed = files
        if spare := {role: source for role, source in self.spare.items() if role not in files.companions}:
            with suppress(InputError):
                return self._open(files.changed(**spare))
        return self._open(files)

    def _open(self, files: Files) -> Opened:
        if self.opened and self.opened.files.as_parsed == files.as_parsed:
            contents = self.opened.contents
        else:
            contents = read_contents(files.main, files.options)
        self.opened = Opened(files, contents, contents.arranged(files.options))
        self.failed, self.spare = None, {}
        return self.opened
