"""Google Cloud Speech-to-Text: consecutive results, each an n-best list."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog.words import normalise
from tracker.errors import InputError
from tracker.formats import watson
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.numbers import number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, refuse_failure, utterances
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.source import Source

_MARKS = {"results.alternatives", "response.results", "totalbilledtime", "totalbilledduration"}
_MARKS |= {"metadata.totalbilledduration", "response.totalbilledtime"}
_PRINTED = re.compile(r"\[?(?:results|alternatives|total_billed_time|metadata):? ?\{")
_OPERATION = re.compile(r'"type\.googleapis\.com/google\.cloud\.speech\.')


class _Duration(Struct):
    seconds: Number = Number(0)
    nanos: Number = Number(0)


_Time = _Duration | str | float | None


class _Word(Struct, rename=fold):
    word: str
    confidence: Number | None = None
    start_time: _Time = None
    end_time: _Time = None
    start_offset: _Time = None
    end_offset: _Time = None
    speaker_tag: int = 0
    speaker_label: str | int = ""

    def detail(self) -> Word:
        """Google leaves out every zero, and a confidence of 0 means that there is none."""
        start = _seconds(self.start_time) or _seconds(self.start_offset) or 0.0
        end = _seconds(self.end_time) or _seconds(self.end_offset)
        return Word(self.word, self.confidence or None, start, end)


class _Alternative(Struct):
    transcript: str = ""
    confidence: Number | None = None
    words: list[_Word] = []


class _Result(Struct, rename=fold):
    alternatives: list[_Alternative] = []
    is_final: bool | None = None
    stability: Number | None = None
    channel_tag: int = 0


class _Response(Struct, rename=fold):
    """An operation wraps its response, and version 2's batch has a response for each file."""

    results: "list[_Result] | dict[str, _Response]" = []
    response: "_Response | None" = None
    inline_result: "_Response | None" = None
    transcript: "_Response | None" = None
    uri: str = ""
    cloud_storage_result: dict[str, str] = {}


def recognises(source: Source) -> bool:
    keys = source.json_keys
    is_batch = any(key.startswith("results.gs://") for key in keys)
    is_printed = not source.is_json and any(map(_PRINTED.match, source.head[:3]))
    if "results.audioprocessed" in keys:
        return False  # NVIDIA's Riva has the same layout, but counts in milliseconds.
    is_silent = keys == {"results"} and source.json == [{"results": []}]
    return (
        is_printed
        or is_silent
        or _is_operation(source)
        or ((is_batch or not _MARKS.isdisjoint(keys)) and not watson.recognises(source))
    )


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    if not source.is_json:
        raise InputError(
            "this is a reply as Google's client prints it. Save it as JSON instead:"
            "\n    type(response).to_json(response)"
        )
    if _is_operation(source) and "response" not in source.json_keys:
        refuse_failure(source)
        raise InputError("this is no transcription: the service has not finished")
    streamed: dict[int, list[Word]] = {}
    responses = messages(source.json, _Response)
    segments = (segment for each in responses for segment in _segments(each, streamed))
    return utterances(source, segments, options, notes)


def _is_operation(source: Source) -> bool:
    return "name" in source.json_keys and bool(_OPERATION.search(source.text))


def _segments(response: _Response, streamed: dict[int, list[Word]]) -> Iterator[Segment]:
    """`streamed` holds each channel's words so far, since a stream's responses are of one recording."""
    if inner := response.response or response.inline_result or response.transcript:
        yield from _segments(inner, streamed)
    elif response.uri or response.cloud_storage_result:
        raise InputError("this only says where in Cloud Storage the results are; open the file that it names")
    elif isinstance(response.results, dict):
        yield from (segment for each in response.results.values() for segment in _segments(each, {}))
    else:
        heard: dict[int, list[Word]] = {}
        for result in response.results:
            if result.is_final or (result.is_final is None and not result.stability):
                earlier = (streamed if result.is_final else heard).setdefault(result.channel_tag or 1, [])
                yield (sentences := list(_sentences(result.alternatives, earlier)))
                earlier += sentences[0].words if sentences else ()
            else:
                yield None


def _sentences(alternatives: list[_Alternative], earlier: list[Word]) -> Iterator[Sentence]:
    """With speaker labels, a result's words start again from the start of the recording."""
    for rank, each in enumerate(alternatives):
        words = [word.detail() for word in each.words]
        has_speakers = any(word.speaker_tag or word.speaker_label for word in each.words)
        if has_speakers and earlier and (count := _repeated(words, earlier, each.transcript)):
            if words := words[count:]:
                yield Sentence.of("", each.confidence or None, words)
        elif rank == 0 or each.transcript.strip() or each.confidence:
            yield Sentence.of(each.transcript, each.confidence or None, words)


def _repeated(words: list[Word], earlier: list[Word], transcript: str) -> int:
    """How many of the words were heard before. Times tell best, as the summary may spell them anew."""
    if not transcript.strip():
        return len(words)
    if words[0].times and earlier[0].times and earlier[-1].times:
        end, restarts = earlier[-1].times[1], words[0].times[0] < earlier[0].times[1]
        return sum(sum(word.times or (0, 0)) / 2 <= end for word in words) if restarts else 0
    old, new = ([normalise(word.text) for word in each[: len(earlier)]] for each in (earlier, words))
    return len(earlier) if old == new and len(words) > len(transcript.split()) else 0


def _seconds(time: _Time) -> float | None:
    if isinstance(time, _Duration):
        return round(time.seconds + time.nanos / 1e9, 9)
    return number(time.strip().removesuffix("s")) if isinstance(time, str) else time


FORMAT = Format("google", "Google results", recognises, read)
