"""The error that users are meant to see."""


class InputError(ValueError):
    """A file, option or edit that cannot be used. The message says where and why."""

    def at(self, place: str) -> "InputError":
        """The same error, seen from a wider place such as a file or a line."""
        return InputError(f"{place}: {self}")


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
