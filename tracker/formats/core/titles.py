"""People put a title above the data, and programs put their logs there."""

from collections.abc import Callable, Iterator

from tracker.formats.core import Notes, Source

TITLE_LINES = 5


def starts_with(source: Source, is_data: Callable[[str], object]) -> bool:
    """Whether data starts on the first line or under a short title."""
    return any(map(is_data, source.head[: TITLE_LINES + 1]))


def data_lines(source: Source, is_data: Callable[[str], object], notes: Notes) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, from the first that `is_data`. A skipped title is reported."""
    title = next((index for index, line in enumerate(source.head[: TITLE_LINES + 1]) if is_data(line)), 0)
    if title:
        lines = "line is" if title == 1 else f"{title} lines are"
        notes.assume(f"The first {lines} taken for a title and skipped.")
    filled = ((number, line) for number, line in source.lines() if line)
    return (numbered for index, numbered in enumerate(filled) if index >= title)
