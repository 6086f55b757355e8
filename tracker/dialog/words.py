"""How a recogniser's spelling of a word becomes the model's."""

import re
import unicodedata
from functools import lru_cache

EPSILON = "<eps>"
UNKNOWN = "<unk>"
UNKNOWN_SPELLINGS = (UNKNOWN, "[unk]", "<oov>")

INTERJECTIONS = frozenset(
    {"ah", "aha", "ahh", "eh", "er", "erm", "hm", "hmm", "huh", "mm", "mmm"}
    | {"oh", "ohh", "ooh", "uh", "uhh", "uhm", "um", "umm"}
)

NON_WORD = re.compile(
    r"""<(eps|epsilon|/?s|sil|silence|hes|noise|spoken_noise|laugh|laughter|blk|blank)>
    | !(null|sil|enter|exit|sent_start|sent_end) | \*(delete|eps|noevent)\*
    | \[[^\]]*\] | \+\+.*\+\+ | %hesitation | -pau- | \#\d+ | sil | ε""",
    re.VERBOSE,
)
# Soft hyphens, zero-width spaces and marks of direction. A joiner counts only within other scripts' words.
INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0]"
    r"|(?<![\u0590-\U0010ffff])[\u200c\u200d]|(?<=[A-Za-z])[\ufe00-\ufe0f]"
)
# Hyphens, dashes and slashes.
JOINT = re.compile(r"[-/\u2010-\u2015]")
# A longer chain is an address or a code, not words.
MOST_PARTS = 8
VARIANT_SUFFIX = re.compile(r"(?<=.)\(\d+\)$")


@lru_cache(maxsize=1 << 16)
def normalise(word: str, remove_interjections: bool = True) -> str:
    """Lower-case with no punctuation or `(2)` suffix. Silence, noise and interjections become ε."""
    word = VARIANT_SUFFIX.sub("", unicodedata.normalize("NFKC", INVISIBLE.sub("", word)).strip().lower())
    if word in UNKNOWN_SPELLINGS:
        return UNKNOWN
    if NON_WORD.fullmatch(word):
        return EPSILON
    word = "".join(letter for letter in word if not unicodedata.category(letter).startswith("P"))
    if not word or (remove_interjections and word in INTERJECTIONS):
        return EPSILON
    return word


@lru_cache(maxsize=1 << 16)
def parts(word: str, remove_interjections: bool = True) -> tuple[str, ...]:
    """The normalised words that hyphens or slashes join. Empty for a word that is not such a compound."""
    pieces = JOINT.split(unicodedata.normalize("NFKC", word))
    if len(pieces) == 1 or normalise(word, remove_interjections) == EPSILON:
        return ()
    words = tuple(each for piece in pieces if (each := normalise(piece, remove_interjections)) != EPSILON)
    return words if len(words) <= MOST_PARTS else ()


def spoken_words(text: str) -> list[str]:
    """The normalised words of a sentence, without those that become ε."""
    return [word for word in map(normalise, text.split()) if word != EPSILON]
