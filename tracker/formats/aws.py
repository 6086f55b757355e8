"""Amazon Transcribe's results, batch or streamed."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.dialog import Cnet
from tracker.errors import InputError
from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, utterances
from tracker.formats.core.sentences import Sentence, Word, scored_by_words
from tracker.formats.core.source import Source

_MARKS = {"results.transcripts", "results.items", "transcript.results.ispartial", "transcriptevent"}


class _Item(Struct, rename=fold):
    """A word or a punctuation mark. At the top of a batch result, its text is in `alternatives`."""

    content: str = ""
    type: str = ""
    id: int | None = None
    confidence: Number | None = None
    start_time: Number | None = None
    end_time: Number | None = None
    alternatives: "list[_Item]" = []


class _Alternative(Struct):
    transcript: str = ""
    items: list[_Item] = []


class _Stretch(Struct, rename=fold):
    """A segment with its rivals, or an audio segment with the ids of its items."""

    alternatives: list[_Alternative] = []
    items: list[int] = []
    is_partial: bool = False


class _Results(Struct, rename=fold):
    transcripts: list[_Alternative] = []
    items: list[_Item] = []
    segments: list[_Stretch] = []
    audio_segments: list[_Stretch] = []
    channels: list[_Alternative] = []
    channel_labels: "_Results | None" = None


class _Reply(Struct, rename=fold):
    results: _Results | list[_Stretch] = []
    transcript: "_Reply | None" = None
    transcript_event: "_Reply | None" = None


def recognises(source: Source) -> bool:
    return not _MARKS.isdisjoint(source.json_keys)


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    segments = (segment for reply in messages(source.json, _Reply) for segment in _segments(reply, notes))
    return utterances(source, segments, options, notes)


def _segments(reply: _Reply, notes: Notes) -> Iterator[Segment]:
    """A batch result repeats its words in each way of dividing them, so only the richest is read."""
    results = _Results(segments=reply.results) if isinstance(reply.results, list) else reply.results
    by_id = {item.id: item for item in results.items}
    if inner := reply.transcript_event or reply.transcript:
        yield from _segments(inner, notes)
    elif any(each.alternatives for each in results.segments):
        for each in results.segments:
            rivals = [Sentence.of(one.transcript, None, _words(one.items)).words for one in each.alternatives]
            yield None if each.is_partial else scored_by_words(rivals, notes)
    elif any(each.items for each in results.audio_segments) and None not in by_id:
        if missing := {id for each in results.audio_segments for id in each.items} - by_id.keys():
            raise InputError(f"an audio segment names the item {min(missing)}, which is not there")
        yield from (_segment([by_id[id] for id in each.items]) for each in results.audio_segments)
    elif results.channel_labels:
        yield from (_segment(channel.items) for channel in results.channel_labels.channels)
    elif results.items:
        yield _segment(results.items)
    else:
        yield from ([Sentence.of(each.transcript)] for each in results.transcripts)


def _words(items: list[_Item]) -> list[Word]:
    spoken = ((item, (item.alternatives or [item])[0]) for item in items if fold(item.type) != "punctuation")
    return [Word(best.content, best.confidence, item.start_time, item.end_time) for item, best in spoken]


def _segment(items: list[_Item]) -> Segment:
    spoken = [item for item in items if fold(item.type) != "punctuation"]
    if all(len(item.alternatives) < 2 for item in spoken):
        return [Sentence(_words(spoken))]
    return Cnet.from_scores(map(_step, spoken), [word.times for word in _words(spoken)])


def _step(item: _Item) -> list[tuple[str, float]]:
    rivals = item.alternatives
    share = 0.0 if any(each.confidence for each in rivals) else 1 / max(len(rivals), 1)
    return [(each.content, each.confidence or share) for each in rivals]


FORMAT = Format("aws", "Amazon Transcribe results", recognises, read)
