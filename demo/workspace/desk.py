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
from tracker.formats.core.companions import Companion, sorted_out, with_companions
from tracker.formats.core.reading import Contents, read_contents
from tracker.formats.core.utterances import turn_keys

# Files opened before keep their lattices, for as long as they are among the last few.
_REMEMBERED = 5


@dataclass(frozen=True)
class Files:
    """The files with cnets. Their companions are in `options`."""

    main: tuple[Source, ...] = ()
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def name(self) -> str:
        first, *others = self.main
        return f"{first.name} and {len(others)} more" if others else first.name

    def plus(self, companions: Sequence[Companion]) -> "Files":
        """A list can have several files of scores. Any other companion replaces its kind."""
        new = {(role, source.name if role == "scores" else "") for role, source in companions}
        kept = [
            (role, source)
            for role, source in self.options.companions()
            if (role, source.name if role == "scores" else "") not in new
        ]
        return replace(self, options=with_companions(self.options, [*kept, *companions]))

    def without(self, source: Source) -> "Files":
        kept = [each for each in self.options.companions() if each[1] is not source]
        return replace(self, options=with_companions(self.options, kept))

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
        return self.files.name

    @cached_property
    def masses(self) -> dict[str, float]:
        return word_masses(self.reading.dialogs)

    @cached_property
    def errors(self) -> WordErrors:
        return total_errors(self.reading.dialogs)


class Desk:
    """Files that come together belong together. Companions that come alone wait until they are wanted.

    `opened` changes only on success. `failed` is kept only so that an option or a companion can repair it.
    """

    def __init__(self) -> None:
        self.opened: Opened | None = None
        self.failed: Files | None = None
        self.waiting: list[Companion] = []
        self._earlier: list[Opened] = []
        self._refusal = ""

    @property
    def files(self) -> Files | None:
        """Those that the controls are about."""
        return self.failed or (self.opened.files if self.opened else None)

    def holding(self, dialog: Dialog) -> Opened | None:
        known = [self.opened, *self._earlier] if self.opened else []
        return next((each for each in known if dialog in each.reading.dialogs), None)

    def add(self, sources: Sequence[Source]) -> Opened | None:
        """None when they are companions that have to wait."""
        dialogs = self.opened.contents.dialogs if self.opened else ()
        is_own = self.opened and self.opened.reading.format == "transcripts"
        main, companions = sorted_out(
            sources, {key for each in dialogs if not is_own for key in turn_keys(each)}
        )
        if not main:
            if self.failed and any(f"--{role}" in self._refusal for role, _ in companions):
                return self.read(self.failed.plus(companions))
            self.waiting = Files().plus(self.waiting).plus(companions).options.companions()
            return None
        self.failed = None
        files, waiting, self.waiting = Files(tuple(main)).plus(companions), self.waiting, []
        if waiting and not companions:
            with suppress(InputError):
                return self.read(files.plus(waiting))
        return self.read(files)

    def attach(self) -> Opened:
        """Add the waiting companions to the files that the controls are about."""
        opened = self.read(self._current().plus(self.waiting))
        self.waiting = []
        return opened

    def change(self, **options: Any) -> Opened:
        return self.read(self._current().changed(**options))

    def remove(self, companion: Source) -> Opened:
        return self.read(self._current().without(companion))

    def read(self, files: Files) -> Opened:
        """Where open files cannot be read another way, they stay as they were read before."""
        before = self.opened
        is_open = before is not None and before.files.main == files.main
        try:
            same = before and before.files.as_parsed == files.as_parsed
            contents = before.contents if before and same else read_contents(files.main, files.options)
            self.opened = Opened(files, contents, contents.arranged(files.options))
        except InputError as error:
            self.failed, self._refusal = None if is_open else files, str(error)
            raise
        if before and not is_open:
            self._earlier = [before, *self._earlier][:_REMEMBERED]
        self.failed = None
        return self.opened

    def _current(self) -> Files:
        if self.files is None:
            raise InputError("no file is open")
        return self.files
