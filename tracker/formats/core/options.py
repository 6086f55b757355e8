"""Everything that a user can say about how to read a file."""

import codecs
import math
from dataclasses import dataclass

from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, quoted
from tracker.formats.core.source import Source
from tracker.speech import Listener

COMPANIONS = ("words", "scores", "reference", "vocabulary")
_LARGEST_FACTOR = 1e6


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """None leaves the choice to the reader, which then reports what it assumed."""

    format: str | None = None
    words: Source | None = None
    scores: Source | tuple[Source, ...] | None = None
    reference: Source | None = None
    vocabulary: Source | None = None
    listener: Listener | None = None
    acoustic_scale: float | None = None
    word_penalty: float | None = None
    frame_length: float | None = None
    score_domain: ScoreDomain | None = None
    score_scale: float | None = None
    normalise: bool | None = None
    keep_ids: bool = False
    encoding: str | None = None
    system: str | None = None
    dialog: tuple[str, ...] = ()
    speaker: str | None = None
    join: bool = False

    @property
    def score_files(self) -> tuple[Source, ...]:
        return (self.scores,) if isinstance(self.scores, Source) else self.scores or ()

    def companions(self) -> list[tuple[str, Source]]:
        """The files that go with the one being read, each with the name of its option."""
        given = ((name, getattr(self, name)) for name in COMPANIONS if name != "scores")
        scores = [("scores", source) for source in self.score_files]
        return [(name, source) for name, source in given if source] + scores

    def __post_init__(self) -> None:
        lowest = {"acoustic_scale": 0, "score_scale": 0, "frame_length": 0, "word_penalty": -_LARGEST_FACTOR}
        for name, least in lowest.items():
            value = getattr(self, name)
            if value is not None and not (math.isfinite(value) and least <= value <= _LARGEST_FACTOR):
                label = name.replace("_", " ")
                raise InputError(
                    f"the {label} must be from {least:,.0f} to {_LARGEST_FACTOR:,.0f}, not {value}"
                )
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            raise InputError(f"{quoted(self.encoding)} is not the name of a text encoding") from None
