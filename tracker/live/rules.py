"""What is the same for every model: the rules for words, the limits and the themes."""

import re
from dataclasses import asdict
from typing import Any

from tracker import limits
from tracker.dialog import words
from tracker.dialog.cleaning import COMPLETE_MASS, THRESHOLDS
from tracker.dialog.scores import HIGHEST_SCORE
from tracker.figures.theme import FONT, THEMES
from tracker.model.tokens import ASKING_ACTS

# Where the two dialects of regular expression differ.
_IN_JAVASCRIPT = {r"\d": r"\p{Nd}", r"\#": "#", ".": r"[^\n]"}


def rules() -> dict[str, Any]:
    return {
        "interjections": sorted(words.INTERJECTIONS),
        "unknown": words.UNKNOWN_SPELLINGS,
        "nonWord": _pattern(words.NON_WORD),
        "variantSuffix": _pattern(words.VARIANT_SUFFIX),
        "joint": _pattern(words.JOINT),
        "mostParts": words.MOST_PARTS,
        "completeMass": COMPLETE_MASS,
        "thresholds": THRESHOLDS,
        "askingActs": ASKING_ACTS,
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
    colours = {
        name: {role: colour for role, colour in asdict(theme).items() if colour[0] == "#"}
        | {f"write-{shade}": colour for shade, colour in enumerate(theme.write_ramp)}
        | {f"gate-{shade}": colour for shade, colour in enumerate(theme.gate_ramp)}
        for name, theme in THEMES.items()
    }
    return {"font": FONT, "themes": colours}


def _pattern(pattern: re.Pattern[str]) -> str:
    text = "".join(pattern.pattern.split()) if pattern.flags & re.VERBOSE else pattern.pattern
    return re.sub(r"\\.|\.", lambda piece: _IN_JAVASCRIPT.get(piece[0], piece[0]), text)
