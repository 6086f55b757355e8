"""Small helpers for the sentences that users read."""

from tracker.errors import InputError


def sentence(message: object) -> str:
    """An error's message for a screen: a capital, a full stop and no flags. A file's name keeps its case."""
    text = message.message if isinstance(message, InputError) else str(message)
    first = text[:1] if isinstance(message, InputError) and message.file else text[:1].upper()
    return first + text[1:] + ("" if text.endswith((".", "?", "!", ":")) else ".")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """A file's words, with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "�" for letter in text)
