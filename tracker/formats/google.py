"""Google Cloud Speech-to-Text: consecutive results, each an n-best list."""

from collections.abc import Iterator

from tracker.errors import InputError
from tracker.formats import watson
from tracker.formats.core import Source
from tracker.formats.core.json_values import Number
from tracker.formats.core.numbers import seconds
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import Label, Record, service

_MARKS = {"results.alternatives", "response.results", "totalbilledtime", "totalbilledduration"}
_MARKS |= {"metadata.totalbilledduration", "response.totalbilledtime"}


class _Duration(Record):
    seconds: float = 0
    nanos: float = 0


_Time = _Duration | str | float | None


class _Word(Record):
    word: str
    confidence: Number | None = None
    start_time: _Time = None
    end_time: _Time = None
    start_offset: _Time = None
    end_offset: _Time = None
    speaker_tag: int = 0
    speaker_label: Label = None

    def detail(self) -> Word:
        """Google leaves out every zero."""
        start = _seconds(self.start_time) or _seconds(self.start_offset) or 0.0
        end = _seconds(self.end_time) or _seconds(self.end_offset)
        return Word(self.word, self.confidence, start, end, self.speaker_label or self.speaker_tag or None)


class _Alternative(Record):
    transcript: str = ""
    confidence: Number | None = None
    words: list[_Word] = []

    def sentence(self) -> Sentence:
        return Sentence.of(self.transcript, self.confidence, [word.detail() for word in self.words])


class _Result(Record):
    alternatives: list[_Alternative] = []
    is_final: bool | None = None
    stability: Number | None = None
    channel_tag: int = 0
    result_end_time: _Time = None
    result_end_offset: _Time = None


class _Response(Record):
    """An operation wraps its response, and version 2's batch has a response for each file."""

    results: "list[_Result] | dict[str, _Response]" = []
    response: "_Response | None" = None
    inline_result: "_Response | None" = None
    transcript: "_Response | None" = None
    name: str = ""
    done: bool = False
    uri: str = ""
    cloud_storage_result: dict[str, str] = {}


def _recognises(source: Source) -> bool:
    keys = source.json_keys
    is_batch = any(key.startswith("results.gs://") for key in keys)
    is_operation = "name" in keys and '"type.googleapis.com/google.cloud.speech.' in source.text
    is_silent = keys == {"results"} and source.json == [{"results": []}]
    return (is_batch or is_operation or is_silent or bool(_MARKS & keys)) and not watson.MARKS & keys


def _lists(response: _Response) -> Iterator[list[_Result]]:
    if inner := response.response or response.inline_result or response.transcript:
        yield from _lists(inner)
    elif response.uri or response.cloud_storage_result:
        raise InputError("this only says where in Cloud Storage the results are; open the file that it names")
    elif response.name and not (response.done or response.results):
        raise InputError("this is no transcription: the service has not finished")
    elif isinstance(response.results, dict):
        yield from (results for each in response.results.values() for results in _lists(each))
    else:
        yield response.results


def _segments(responses: list[_Response]) -> Iterator[Segment]:
    """A stream's responses are of one recording, and it leaves out `is_final` where that is false."""
    lists = [results for each in responses for results in _lists(each)]
    is_stream = any(each.is_final is not None or each.stability for results in lists for each in results)
    for count, results in enumerate(lists):
        # A response's interim results are the steadier and the less steady parts of one sentence.
        interim = ""
        for result in (each for each in results if each.alternatives):
            first, *others = result.alternatives
            others = [each for each in others if each.transcript or each.confidence or each.words]
            sentences = [each.sentence() for each in (first, *others)]
            if not (is_final := bool(result.is_final) or not is_stream):
                sentences = [Sentence.of(interim := f"{interim} {first.transcript}")]
            yield Segment(
                sentences,
                channel=result.channel_tag or 1,
                recording=None if is_stream else count,
                start=_seconds(result.result_end_time or result.result_end_offset),
                is_final=is_final,
                is_summary=is_final and any(word.speaker for word in sentences[0].words),
            )


def _seconds(time: _Time) -> float | None:
    if isinstance(time, _Duration):
        return round(time.seconds + time.nanos / 1e9, 9)
    return seconds(time) if isinstance(time, str) else time


FORMAT = service("google", "Google results", _recognises, _Response, _segments)
