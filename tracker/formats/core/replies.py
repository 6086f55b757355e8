"""The path that every service's JSON takes: segments of sentences in, utterances out."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from tracker import limits
from tracker.dialog import Cnet
from tracker.errors import InputError, quoted
from tracker.formats.core.contract import Notes, Utterance, at
from tracker.formats.core.json_values import fold
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.sentences import PLACEHOLDERS, Sentence, choice_to_cnet
from tracker.formats.core.source import Source

# A stretch of speech: sentences with the recogniser's choice first, or a cnet. None is an interim result.
Segment = Sequence[Sentence] | Cnet | None

_CAUSES = frozenset({"error", "errmsg", "errormessage", "failurereason"})
_STATES = frozenset({"status", "transcriptionjobstatus", "type"})
_FAILED = frozenset({"error", "failed", "failure", "canceled", "cancelled"})
_WAITING = frozenset({"queued", "waiting", "processing", "inprogress", "running", "notstarted"})
# Azure's statuses of a request that worked, and their numbers in its JavaScript SDK.
_HEARD = frozenset(
    {"success", "nomatch", "initialsilencetimeout", "babbletimeout", "endofdictation", *"01235"}
)
_TEXTS = frozenset({"text", "transcript", "content", "lexical", "word"})


def utterances(
    source: Source,
    segments: Iterable[Segment],
    options: ReadOptions,
    notes: Notes,
    to_cnet: Callable[[Sequence[Sentence], ReadOptions, Notes], Cnet] = choice_to_cnet,
) -> Iterator[Utterance]:
    """Name a recording's consecutive segments after its file. Silent ones are left out, unless all are."""
    segments = list(segments)
    final = _without_placeholders([each for each in segments if each is not None], notes)
    limits.DIALOGS.check(len(final))
    spoken, size = [], 0
    for number, segment in enumerate(final, 1):
        with at(f"segment {number}"):
            cnet = segment if isinstance(segment, Cnet) else to_cnet(segment, options, notes)
        limits.FILE_HYPOTHESES.check(size := size + cnet.arc_count)
        spoken += [cnet] if cnet.steps else []
    if not spoken:
        refuse_failure(source)
        if segments and not final:
            raise InputError("it holds only interim results; save the reply once it is final")
        if len(final) == len(segments) and (text := next(_texts(source.json), None)):
            raise InputError(f"it has words, such as {quoted(text)}, but not in a layout that can be read")
        notes.assume("The recogniser heard no words, so the turn is empty.")
    elif cause := next(_failures(source.json), None):
        notes.assume(f"Some speech may be missing, because {cause}.")
    for number, cnet in enumerate(spoken or [Cnet()], 1):
        yield Utterance(source.stem if len(spoken) < 2 else f"{source.stem}-{number}", cnet)


def refuse_failure(source: Source) -> None:
    if cause := next(_failures(source.json), None):
        raise InputError(f"this is no transcription: {cause}")


def _failures(value: object) -> Iterator[str]:
    """The services report failure in few ways, at any level of a reply."""
    for members in _objects(value):
        for cause in filter(None, map(members.get, sorted(_CAUSES & members.keys()))):
            # Google's clients write the absence of an error as its code, 0.
            if not isinstance(cause, dict) or any(cause.values()):
                said = cause.get("message", cause) if isinstance(cause, dict) else cause
                yield f"the service failed, and said {quoted(said, 200)}"
        if fold(status := str(members.get("recognitionstatus", "success"))) not in _HEARD:
            yield f"the service failed, and its status is {quoted(status)}"
        for state in (str(members[key]) for key in sorted(_STATES & members.keys())):
            if fold(state) in _FAILED | _WAITING:
                outcome = "failed" if fold(state) in _FAILED else "has not finished"
                yield f"the service {outcome}, and its status is {quoted(state)}"
        if members.get("done") is False:
            yield "the service has not finished"


def _texts(value: object) -> Iterator[str]:
    """Another service's reply can share a known one's outer keys, and must not pass for silence."""
    found = (members[key] for members in _objects(value) for key in sorted(_TEXTS & members.keys()))
    return (text for text in found if isinstance(text, str) and re.match(r"\s*+\w", text))


def _objects(value: object) -> Iterator[dict[str, object]]:
    if isinstance(value, dict):
        yield {fold(key): member for key, member in value.items() if member is not None}
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(member, dict | list):
            yield from _objects(member)


def _without_placeholders(
    segments: list[Sequence[Sentence] | Cnet], notes: Notes
) -> list[Sequence[Sentence] | Cnet]:
    lists = [segment for segment in segments if not isinstance(segment, Cnet)]
    given = {word.confidence for sentences in lists for sentence in sentences for word in sentence.words}
    if given - {None} != {0} or len(lists) < len(segments):
        return segments
    notes.assume(PLACEHOLDERS)
    return [
        [Sentence([word._replace(confidence=None) for word in words], score) for words, score in sentences]
        for sentences in lists
    ]
