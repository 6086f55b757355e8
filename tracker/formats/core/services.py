"""A speech service's JSON: typed messages in, with failures and unknown fields refused; utterances out."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

import msgspec

from tracker.dialog import Cnet
from tracker.errors import InputError, quoted
from tracker.formats.core import BRING_IN, Format, Job, Source, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.segments import Segment, stretches
from tracker.formats.core.sentences import Word
from tracker.formats.core.speakers import Stretch, in_turn

T = TypeVar("T")
Label = str | int | None

_CAUSES = frozenset({"error", "errmsg", "errormessage", "failurereason"})
_STATES = frozenset({"status", "transcriptionjobstatus", "type"})
_FAILED = frozenset({"error", "failed", "failure", "canceled", "cancelled"})
_WAITING = frozenset({"queued", "waiting", "processing", "inprogress", "running", "notstarted"})
# Azure's statuses of a request that worked, and their numbers in its JavaScript SDK.
_HEARD = {"success", "nomatch", "initialsilencetimeout", "babbletimeout", "endofdictation", *"01235"}
_TEXTS = frozenset({"text", "transcript", "content", "lexical", "word"})
# Beside words, fields with such names say whose they are, whether they are final, or what their rivals are.
_TELLING = re.compile(
    r"(?:speaker|spk|channel|participant)(?:id|label|tag|name|index)?|(?:is)?(?:final|partial|interim|completed?)"
    r"|role|endofturn|alternatives?|nbest|hypotheses|candidates"
)
_TELLING_OF_WORDS = re.compile(r"(?:start|begin|end)(?:time|ms|offset)|begin|time|offset|prob")


class Record(msgspec.Struct, rename=fold):
    """Its fields match keys in any case, with or without underscores."""


class SpokenWord(Record):
    """A word under the names that most services use. WhisperX's `score` is its aligner's, and unread."""

    word: str = ""
    text: str = ""
    probability: Number | None = None
    confidence: Number | None = None
    conf: Number | None = None
    logprob: Number | None = None
    start: Number | None = None
    end: Number | None = None
    speaker: Label = None
    speaker_id: Label = None

    def detail(self) -> Word:
        given = (each for each in (self.probability, self.confidence, self.conf) if each is not None)
        from_log = None if self.logprob is None else math.exp(min(self.logprob, 1.0))
        speaker = self.speaker_id if self.speaker is None else self.speaker
        return Word(self.word or self.text, next(given, from_log), self.start, self.end, speaker)


def service(
    name: str,
    title: str,
    recognises: Callable[[Source], bool],
    message: type[T],
    segments: Callable[[list[T]], Iterable[Segment]],
    harmless: Iterable[str] = (),
    prepared: Callable[[object], object] = lambda value: value,
) -> Format:
    """A format whose reader only maps messages to segments. `harmless` fields only seem to matter."""

    @cache
    def known_fields() -> set[str]:
        _, kinds = msgspec.json.schema_components([message], schema_hook=lambda _: {"type": "number"})
        return {*harmless, *(key for kind in kinds.values() for key in kind["properties"])}

    def read(job: Job) -> Iterator[Utterance]:
        _check_fields(job.source.json, known_fields(), title)
        mapped = list(segments(messages(list(map(prepared, job.source.json)), message)))
        is_silent = not any(each.steps or any(rival.words for rival in each.sentences) for each in mapped)
        if is_silent:
            refuse_failure(job.source)
        if is_silent and (text := _some_text(job.source.json)):
            raise InputError(f"it has words, such as {quoted(text)}, but not where {title} do. {BRING_IN}")
        if failure := next(_failures(job.source.json), None):
            job.assume(f"Some speech may be missing, because {failure}.")
        return utterances(mapped, job)

    return Format(name, title, recognises, read)


def utterances(segments: Iterable[Segment], job: Job) -> Iterator[Utterance]:
    """They are named after the file. Silent segments are left out, unless all are."""
    if not (spoken := list(in_turn(stretches(segments, job)))):
        job.assume("The recogniser heard no words, so the turn is empty.")
    for number, each in enumerate(spoken or [Stretch(Cnet())], 1):
        id = job.name(number, len(spoken))
        yield Utterance(id, each.cnet, speaker=each.speaker, recording=each.recording)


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


def _some_text(value: object) -> str | None:
    """Another service's reply can share a known one's outer keys, and must not pass for silence."""
    found = (members[key] for members in _objects(value) for key in sorted(_TEXTS & members.keys()))
    return next((text for text in found if isinstance(text, str) and re.match(r"\s*+\w", text)), None)


def _check_fields(value: object, known: set[str], title: str) -> None:
    for members in _objects(value):
        for key in sorted(members.keys() - known):
            is_telling = _TELLING.fullmatch(key) or ("word" in members and _TELLING_OF_WORDS.fullmatch(key))
            if is_telling and _some_text(members):
                cause = f"the field {quoted(key)} could change the reading, and {title} do not have it"
                raise InputError(f"{cause}. {BRING_IN}")


def _objects(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield {fold(key): member for key, member in value.items() if member is not None}
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if isinstance(member, dict | list):
            yield from _objects(member)
