"""The error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Self


class InputError(ValueError):
    """A file, option or edit that cannot be used. Its text has all of its fields, worded for a terminal.

    `see` names options that could help, as Python spells them, with any value: "words", "format nbest".
    `command` is a line for the user to copy and run.
    """

    def __init__(self, cause: str, *see: str, file: str = "", place: str = "", command: str = "") -> None:
        super().__init__(cause)
        self.cause, self.see, self.file, self.place, self.command = cause, see, file, place, command

    def __str__(self) -> str:
        flags = ", ".join(map(flag, self.see))
        return self.message + (flags and f" (see {flags})") + (self.command and f"\n    {self.command}")

    @property
    def message(self) -> str:
        """Where and why, for a screen that has controls in place of flags."""
        return ": ".join(filter(None, (self.file, self.place, self.cause)))

    @property
    def options(self) -> set[str]:
        return {each.split()[0] for each in self.see}

    def at(self, place: str) -> Self:
        """The same error, seen from a wider place such as a line. A file inside it becomes a place."""
        wider = copy(self)
        wider.file, wider.place = "", ": ".join(filter(None, (place, self.file, self.place)))
        return wider

    def in_file(self, name: object) -> Self:
        """The innermost file is the one at fault, such as the words.txt of a sausage."""
        wider = copy(self)
        wider.file = self.file or str(name)
        return wider


class WrongArgument(InputError, TypeError):
    """A Python caller passed the wrong kind of thing. The message says how to get the right one."""

    @classmethod
    def of(cls, value: object, wanted: str, advice: str) -> "WrongArgument":
        found = f"the text {quoted(value)}" if isinstance(value, str) else type(value).__name__
        return cls(f"expected {wanted}, got {found}. {advice}")


def quoted(value: object, width: int = 40) -> str:
    """An offending value, short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= width else text[: width - 1] + "…")


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


class at:
    """Put a place, such as `line 3`, on an InputError that is raised inside. A class is quick in loops."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, InputError):
            raise error.at(self.place) from None


@contextmanager
def in_file(name: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.in_file(name) from None
