"""What is the same for every model: the rules for words, the limits and the themes."""

import re
from dataclasses import asdict
from typing import Any

from tracker import limits
from tracker.dialog import words
from tracker.dialog.cleaning import COMPLETE_MASS
from tracker.figures.theme import FONT, THEMES
from tracker.formats.core.numbers import HIGHEST_SCORE
from tracker.model.tokens import _ASKING_ACTS

# Where the two dialects of regular expression differ.
_IN_JAVASCRIPT = {r"\d": r"\p{Nd}", r"\#": "#", ".": r"[^\n]"}


def rules() -> dict[str, Any]:
    return {
        "interjections": sorted(words.INTERJECTIONS),
        "unknown": (words.UNKNOWN, "[unk]", "<oov>"),
        "nonWord": _pattern(words._NON_WORD),
        "variantSuffix": _pattern(words._VARIANT_SUFFIX),
        "joint": _pattern(words._JOINT),
        "mostParts": words.MOST_PARTS,
        "completeMass": COMPLETE_MASS,
        "askingActs": _ASKING_ACTS,
        "highestScore": HIGHEST_SCORE,
        "limits": {
            "turns": limits.TURNS,
            "steps": limits.STEPS,
            "hypotheses": limits.HYPOTHESES,
            "wordLength": limits.WORD_LENGTH,
            "actsLength": limits.ACTS_LENGTH,
        },
    }


def looks() -> dict[str, Any]:
    return {"font": FONT, "themes": {name: asdict(theme) for name, theme in THEMES.items()}}


def _pattern(pattern: re.Pattern[str]) -> str:
    text = "".join(pattern.pattern.split()) if pattern.flags & re.VERBOSE else pattern.pattern
    return re.sub(r"\\.|\.", lambda piece: _IN_JAVASCRIPT.get(piece[0], piece[0]), text)
