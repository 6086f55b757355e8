"""Descriptions of sounds, such as [Indian music], which recognisers write among the words."""

import re
from collections.abc import Iterable

from tracker.dialog.words import EPSILON, UNKNOWN_SPELLINGS
from tracker.formats.core import Job

# Round brackets with only digits in them are part of a phone number. Square ones can span two segments.
_SOUND = re.compile(
    r"""( \[[^\[\]]{0,200}+(?:\]|$) | ^[^\[\]]{1,200}+\] | [(（【](?![\d\s+]*+\))[^()（）【】]{0,200}+[)）】]
    | (?<!\S)(?:\*\*?|\*\ )[^\W\d][^*]{0,200}+\*\*?(?!\*) | <[^\W\d][^<>]{0,200}+>
    | [♪♫]++(?:[^♪♫]{1,200}+[♪♫]++)? )""",
    re.VERBOSE,
)


def marked_words(text: str, job: Job | None = None) -> list[tuple[str, bool]]:
    """Each word, and whether it is part of a description."""
    words = [
        (word, index % 2 == 1 and word.lower() not in (EPSILON, *UNKNOWN_SPELLINGS))
        for index, piece in enumerate(_SOUND.split(text))
        for word in piece.split()
    ]
    if job and any(is_sound for _, is_sound in words):
        job.assume("Descriptions of sounds, such as [music], are left out.")
    return words


def without_sounds(text: str, job: Job | None = None) -> str:
    return " ".join(word for word, is_sound in marked_words(text, job) if not is_sound)


def are_lone_words(texts: Iterable[str]) -> bool:
    """Whether these timed lines are the words of a sentence, and not answers of one word each."""
    said = [text for each in texts if (text := without_sounds(each))]
    return all(" " not in text for text in said) and not all(text.endswith((".", "?", "!")) for text in said)
