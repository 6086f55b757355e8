"""Deepgram's results, of a recording or a stream."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.formats.core.contract import Format, Notes, Utterance
from tracker.formats.core.json_values import Number, fold, messages
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.replies import Segment, utterances
from tracker.formats.core.sentences import Sentence, SpokenWord
from tracker.formats.core.source import Source


class _Alternative(Struct):
    transcript: str = ""
    confidence: Number | None = None
    words: list[SpokenWord] = []

    def sentence(self) -> Sentence:
        return Sentence.of(self.transcript, self.confidence, [word.detail() for word in self.words])


class _Channel(Struct):
    alternatives: list[_Alternative]


class _Results(Struct):
    channels: list[_Channel] = []
    utterances: list[_Alternative] = []


class _Message(Struct, rename=fold):
    """In a stream's messages that hold no speech, `channel` is a list of numbers."""

    results: _Results | None = None
    channel: _Channel | list[int] = []
    is_final: bool = True


def recognises(source: Source) -> bool:
    return not source.json_keys.isdisjoint({"results.channels.alternatives", "channel.alternatives"})


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    segments = (segment for message in messages(source.json, _Message) for segment in _segments(message))
    return utterances(source, segments, options, notes)


def _segments(message: _Message) -> Iterator[Segment]:
    results = message.results or _Results([] if isinstance(message.channel, list) else [message.channel])
    # The utterances repeat the channels' words, divided at pauses, but have no rivals.
    if results.utterances and all(len(channel.alternatives) < 2 for channel in results.channels):
        yield from ([each.sentence()] for each in results.utterances)
    else:
        for channel in results.channels:
            yield [each.sentence() for each in channel.alternatives] if message.is_final else None


FORMAT = Format("deepgram", "Deepgram results", recognises, read)
