"""What each token of a CTC vocabulary spells, and where it puts the edge of a word."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.dialog.words import UNKNOWN
from tracker.errors import InputError, quoted

Vocabulary = Sequence[str] | Mapping[str, int]

_BLANK = re.compile(r"[<\[](pad|b|blk|blank|ctc_blank|eps|epsilon)[>\]]|blank|ε|ϵ|", re.IGNORECASE)
# These are blanks only where a vocabulary has no other, as its first or last token.
_PLAIN_BLANKS = ("-", "_", "^")
_SPACE = re.compile(r"[|\s▁Ġ]|<space>", re.IGNORECASE)
_UNKNOWN = re.compile(r"[<\[]unk[>\]]|<0x[0-9a-f]{2}>", re.IGNORECASE)
_MARK = re.compile(r"<[^<>]+>|\[[^\[\]]+\]|#\d+")
_WORD_STARTS = ("▁", "Ġ", " ")


class Token(NamedTuple):
    text: str = ""
    starts_word: bool = False
    ends_word: bool = False


SILENT = Token()


def tokens_of(vocabulary: Vocabulary, columns: int, blank: int | str | None) -> list[Token]:
    """One for each column. The blank, and marks such as `<s>`, are SILENT."""
    names = _listed(vocabulary)
    if blank is None and len(names) + 1 == columns and not any(map(_BLANK.fullmatch, names)):
        blank = len(names)  # NeMo leaves the blank out of its vocabularies, and gives it the last column.
    if blank in (len(names), -1) and len(names) + 1 == columns:
        names, blank = [*names, ""], len(names)
    if len(names) != columns:
        raise InputError(
            f"the vocabulary has {len(names):,} tokens, but each frame has {columns:,} scores; "
            "it needs a token for every score, added ones such as <s> included"
        )
    silent = _blank_column(names, blank)
    spoken = [name for column, name in enumerate(names) if column != silent and not _MARK.fullmatch(name)]
    return [SILENT if column == silent else token for column, token in enumerate(_spelt(names, spoken))]


def _listed(vocabulary: Vocabulary) -> list[str]:
    names = list(vocabulary)
    for name in names:
        if not isinstance(name, str):
            raise InputError(f"a vocabulary is a list of tokens, or maps them to ids; {name!r} is no token")
    if not isinstance(vocabulary, Mapping):
        return names
    by_id = {id: name for name, id in vocabulary.items()}
    for id in range(len(names)):
        if id not in by_id:
            raise InputError(f"the vocabulary's ids must run from 0 with no gap, but no token has id {id}")
    return [by_id[id] for id in range(len(names))]


def _blank_column(names: Sequence[str], blank: int | str | None) -> int:
    if isinstance(blank, str):
        if blank not in names:
            raise InputError(f"the blank, {quoted(blank)}, is not in the vocabulary")
        return names.index(blank)
    if blank is not None:
        if not -len(names) <= blank < len(names):
            raise InputError(f"the blank's id must be below {len(names):,}, not {blank}")
        return blank % len(names)
    named = [column for column, name in enumerate(names) if _BLANK.fullmatch(name)]
    named += [column for column in (0, len(names) - 1) if names[column] in _PLAIN_BLANKS]
    if not named:
        raise InputError("no token of the vocabulary is known as CTC's blank; name it <blank>")
    return named[0]


def _spelt(names: Sequence[str], spoken: Sequence[str]) -> list[Token]:
    """How a vocabulary marks words shows in its ordinary tokens, `spoken`."""
    pieces = [name for name in spoken if len(name) > 1]
    marks_starts = any(name.startswith(_WORD_STARTS) for name in pieces)
    marks_ends = any(name.endswith("</w>") for name in pieces)
    marks_rest = any(name.startswith("##") for name in pieces)
    marks_unfinished = any(name.endswith("@@") for name in pieces)
    whole_words = bool(pieces) and not any(map(_SPACE.fullmatch, names))

    def token(name: str) -> Token:
        if _SPACE.fullmatch(name) and not (name == "|" and marks_starts):
            return Token(starts_word=True)
        if _UNKNOWN.fullmatch(name):
            name = UNKNOWN
        elif not name or _MARK.fullmatch(name):
            return SILENT
        if marks_starts:
            return Token(name.lstrip("".join(_WORD_STARTS)), starts_word=name.startswith(_WORD_STARTS))
        if marks_ends:
            return Token(name.removesuffix("</w>"), ends_word=name.endswith("</w>"))
        if marks_rest:
            return Token(name.removeprefix("##"), starts_word=not name.startswith("##"))
        if marks_unfinished:
            return Token(name.removesuffix("@@"), ends_word=not name.endswith("@@"))
        return Token(name, whole_words, whole_words)

    return [token(name) for name in names]
