"""The Web Speech API's results, as pages save them: lists of rivals, results, or whole events."""

from collections.abc import Iterator

from tracker.formats.core import Source
from tracker.formats.core.json_values import Number, fold
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence
from tracker.formats.core.services import Record, service


class _Result(Record):
    """An event with all results so far, a result with its rivals, or one of those."""

    transcript: str = ""
    confidence: Number | None = None
    is_final: bool | None = None
    alternatives: "list[_Result]" = []
    result_index: int | None = None
    results: "list[_Result]" = []

    @property
    def words(self) -> list[str]:
        return (self.alternatives or [self])[0].transcript.split()


def _recognises(source: Source) -> bool:
    keys = source.json_keys
    inner = {key.removeprefix("results.").removeprefix("alternatives.").removeprefix("0.") for key in keys}
    is_nested = keys <= {"transcript", "confidence"} and source.text[:1000].partition("{")[0].count("[") > 1
    is_marked = {"isfinal", "resultindex"} & inner or {"0.transcript", "results.0.transcript"} & keys
    return "transcript" in inner and bool(is_nested or is_marked)


def _plain(value: object, holds_results: bool = True) -> object:
    """A result is like a list, so a page saves it as one, or as an object with the keys 0, 1 and so on."""
    if isinstance(value, dict):
        members = {key: _plain(each) if fold(key) == "results" else each for key, each in value.items()}
        rivals = [each for key, each in value.items() if key.isdigit()]
        return members | {"alternatives": rivals} if rivals else members
    if isinstance(value, list):
        return [_plain(each, False) for each in value] if holds_results else {"alternatives": value}
    return value


def _segments(messages: list[_Result]) -> Iterator[Segment]:
    """Each event repeats the session's earlier results, and a new session starts again from the first."""
    session, settled = 0, list[list[str]]()
    for message in messages:
        results, interim = message.results, ""
        if message.is_final is not None and results:
            # Some wrappers list one result's rivals as the results.
            results, message = [], _Result(is_final=message.is_final, alternatives=results)
        goes_on = len(results) > len(settled) and [it.words for it in results[: len(settled)]] == settled
        session += not goes_on if message.result_index is None else message.result_index < len(settled)
        settled = [each.words for each in results if each.is_final is not False]
        for index, result in enumerate(results or [message]):
            sentences = [Sentence.of(it.transcript, it.confidence) for it in result.alternatives or [result]]
            if result.is_final is False:
                yield Segment([Sentence.of(interim := f"{interim} {sentences[0].text}")], is_final=False)
            else:
                yield Segment(sentences, key=(session, index) if results else None)


FORMAT = service("webspeech", "Web Speech results", _recognises, _Result, _segments, prepared=_plain)
