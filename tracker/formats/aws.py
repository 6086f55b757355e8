"""Amazon Transcribe's results, batch or streamed."""

from collections.abc import Iterator

from tracker.errors import InputError
from tracker.formats.core.json_values import Number, fold
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence, Word
from tracker.formats.core.services import Label, Record, service

_MARKS = {"results.transcripts", "results.items", "transcript.results.ispartial", "transcriptevent"}


class _Item(Record):
    """A word or a punctuation mark. At the top of a batch result, its text is in `alternatives`."""

    content: str = ""
    type: str = ""
    id: int | None = None
    confidence: Number | None = None
    start_time: Number | None = None
    end_time: Number | None = None
    speaker: Label = None
    speaker_label: Label = None
    channel_label: Label = None
    alternatives: "list[_Item]" = []

    def detail(self) -> Word:
        best, *rivals = (Word(each.content, each.confidence) for each in self.alternatives or [self])
        speaker = self.speaker if self.speaker_label is None else self.speaker_label
        return Word(best.text, best.confidence, self.start_time, self.end_time, speaker, rivals)


class _Stretch(Record):
    """A transcript, a channel, a segment with its rivals, or an audio segment with the ids of its items."""

    transcript: str = ""
    items: list[_Item | int] = []
    alternatives: "list[_Stretch]" = []
    start_time: Number | None = None
    end_time: Number | None = None
    speaker_label: Label = None
    channel_label: Label = None
    channel_id: Label = None
    is_partial: bool = False


class _Results(Record):
    transcripts: list[_Stretch] = []
    items: list[_Item] = []
    segments: list[_Stretch] = []
    audio_segments: list[_Stretch] = []
    channels: list[_Stretch] = []
    channel_labels: "_Results | None" = None
    speaker_labels: "_Results | list[_Results]" = []


class _Reply(Record):
    results: _Results | list[_Stretch] = []
    transcript: "_Reply | None" = None
    transcript_event: "_Reply | None" = None


def _segments(replies: list[_Reply]) -> Iterator[Segment]:
    for count, reply in enumerate(replies):
        while inner := reply.transcript_event or reply.transcript:
            reply = inner
        if isinstance(reply.results, list):
            yield from (_segment(each, {}) for each in reply.results)
        else:
            yield from (each._replace(recording=count) for each in _batch(reply.results))


def _batch(results: _Results) -> Iterator[Segment]:
    """A batch result repeats its words in each way of dividing them, so only the richest is read."""
    by_id = {item.id: item for item in results.items}
    channels = results.channel_labels.channels if results.channel_labels else []
    text = " ".join(each.transcript for each in results.transcripts)
    if any(each.alternatives for each in results.segments):
        parts = results.segments
    elif results.audio_segments and all(each.transcript or each.items for each in results.audio_segments):
        parts = results.audio_segments if None not in by_id else []
    else:
        parts = []
    parts = parts or channels or [_Stretch(text, list(results.items))]
    segments = [_segment(part, by_id) for part in parts]
    yield from segments
    labelled = (
        results.speaker_labels if isinstance(results.speaker_labels, list) else [results.speaker_labels]
    )
    spans = [span for each in labelled for span in each.segments]
    labels = [Word("", None, each.start_time, each.end_time, each.speaker_label) for each in spans]
    if len(channels) > 1 and all(each.channel is None for each in segments):
        # Segments do not say which channel they are from, so the channels' own words tell.
        words = ((each.channel_label, word) for each in channels for word in _segment(each, by_id).words)
        labels = [word._replace(speaker=channel) for channel, word in words]
    yield Segment([Sentence(labels)], is_summary=True)


def _segment(part: _Stretch, by_id: dict[int | None, _Item]) -> Segment:
    sentences = []
    for each in part.alternatives or [part]:
        if missing := {item for item in each.items if isinstance(item, int)} - by_id.keys():
            raise InputError(f"an audio segment names the item {min(missing)}, which is not there")
        items = (by_id[item] if isinstance(item, int) else item for item in each.items)
        words = [item.detail() for item in items if fold(item.type) != "punctuation"]
        sentences.append(Sentence.of(each.transcript, None, words))
    channel = part.channel_label or part.channel_id
    return Segment(sentences, part.speaker_label, channel, None, part.start_time, not part.is_partial)


FORMAT = service(
    "aws", "Amazon Transcribe results", lambda source: bool(_MARKS & source.json_keys), _Reply, _segments
)
