"""Transcripts with ids: sclite's trn, `thai food (utt1)`, and Kaldi's text, `utt1 thai food`."""

import re
from collections.abc import Iterator

from tracker import limits
from tracker.dialog import EPSILON, Cnet
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Evidence, Format, Job, Utterance
from tracker.formats.core.notation import spread
from tracker.formats.core.references import is_trn, transcript_lines
from tracker.formats.core.symbols import word_lookup

_OPTIONAL = re.compile(r"^\((.+)\)$")
_PIECE = re.compile(r"\{([^{}]*+)\}|[^\s{}]++|(?P<brace>[{}])")


def read(job: Job) -> Iterator[Utterance]:
    """Kaldi's layout needs --format, since so many other files have an id and then some words."""
    look_up = word_lookup(job, (word for *_, text in transcript_lines(job) for word in text.split()))
    for line_number, id, text in transcript_lines(job):
        with at(f"line {line_number}"):
            limits.STEPS.check(text.count(" "))
            steps = [[(look_up(word), score) for word, score in step] for step in _steps(text, job)]
        yield Utterance(id, Cnet.from_scores(steps))


def _steps(text: str, job: Job) -> Iterator[list[tuple[str, float]]]:
    """`{ um / uh / @ }` are rivals, `@` is no word, and `(uh)` is a word that scoring lets go."""
    for piece in _PIECE.finditer(text):
        if piece["brace"]:
            raise InputError(f"the brace in {quoted(text[piece.start() :])} has no partner, or is nested")
        rivals = [[piece[0]]] if piece[1] is None else [each.split() for each in piece[1].split("/")]
        if len(rivals) > 1:
            job.assume("Alternatives with no confidences share a step equally.")
        said = [[EPSILON if word == "@" else _OPTIONAL.sub(r"\1", word) for word in it] for it in rivals]
        yield from spread([(words, 1 / len(said)) for words in said]) if any(said) else ()


FORMAT = Format("transcripts", "Transcripts", is_trn, read, Evidence.SHAPE)
