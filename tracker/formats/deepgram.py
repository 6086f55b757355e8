"""Deepgram's results, of a recording, a stream or Flux's turns."""

from collections.abc import Iterator

from tracker.formats.core.json_values import Number, fold
from tracker.formats.core.segments import Segment
from tracker.formats.core.sentences import Sentence
from tracker.formats.core.services import Label, Record, SpokenWord, service

_MARKS = {"results.channels.alternatives", "channel.alternatives", "endofturnconfidence", "audiowindowstart"}


class _Alternative(Record):
    """A rival sentence, or an utterance."""

    transcript: str = ""
    confidence: Number | None = None
    words: list[SpokenWord] = []
    start: Number | None = None
    speaker: Label = None
    channel: Label = None

    def sentence(self) -> Sentence:
        return Sentence.of(self.transcript, self.confidence, [word.detail() for word in self.words])


class _Channel(Record):
    alternatives: list[_Alternative]


class _Results(Record):
    channels: list[_Channel] = []
    utterances: list[_Alternative] = []


class _Message(Record):
    """In a stream's messages that hold no speech, `channel` is a list of numbers."""

    results: _Results | None = None
    channel: _Channel | list[int] = []
    channel_index: list[int] = []
    start: Number | None = None
    is_final: bool = True
    event: str = ""
    request_id: str = ""
    turn_index: int | None = None
    transcript: str = ""
    words: list[SpokenWord] = []


def _segments(messages: list[_Message]) -> Iterator[Segment]:
    for count, message in enumerate(messages):
        results = message.results or _Results()
        # The utterances repeat the channels' words, divided at pauses, but have no rivals.
        if results.utterances and all(len(channel.alternatives) < 2 for channel in results.channels):
            for each in results.utterances:
                yield Segment([each.sentence()], each.speaker, each.channel, count, each.start)
        elif isinstance(message.channel, _Channel):
            rivals, index = message.channel.alternatives, next(iter(message.channel_index), None)
            yield Segment(
                [each.sentence() for each in rivals], None, index, None, message.start, message.is_final
            )
        elif message.turn_index is not None:
            sentence = _Alternative(message.transcript, None, message.words).sentence()
            is_final = fold(message.event) == "endofturn"
            yield Segment([sentence], recording=message.request_id, is_final=is_final, key=message.turn_index)
        else:
            for index, channel in enumerate(results.channels):
                yield Segment([each.sentence() for each in channel.alternatives], None, index, count)


FORMAT = service(
    "deepgram", "Deepgram results", lambda source: bool(_MARKS & source.json_keys), _Message, _segments
)
