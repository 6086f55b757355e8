"""One conversation of two speakers, in each service's layout and with interim results, reads the same."""

import json
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.reading import reading_of

WORDS = st.lists(st.sampled_from(["cheap", "thai", "food", "north", "no", "please"]), min_size=2, max_size=5)
EXCHANGES = st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=3)


class Said(NamedTuple):
    """Each word has its start and end in seconds. The user is speaker 1."""

    speaker: int
    words: list

    @property
    def text(self):
        return " ".join(word for word, _, _ in self.words)

    def versions(self):
        """As a stream sends it: an interim result that is wrong, and then the final one."""
        _, start, end = self.words[0]
        return [(Said(self.speaker, [("korean", start, end)]), False), (self, True)]

    def listed(self, word, start, end, speaker=None, time=lambda seconds: seconds):
        who = {speaker: self.speaker} if speaker else {}
        return [{word: text, start: time(a), end: time(b), **who} for text, a, b in self.words]


def stream(call):
    return [version for said in call for version in said.versions()]


def aws(call):
    def result(said, is_final):
        items = said.listed("Content", "StartTime", "EndTime", "Speaker")
        return {"IsPartial": not is_final, "Alternatives": [{"Transcript": said.text, "Items": items}]}

    return [{"Transcript": {"Results": [result(*each)]}} for each in stream(call)]


def azure(call):
    def result(said, is_final):
        final = {"RecognitionStatus": "Success", "NBest": [{"Lexical": said.text}]}
        return {"SpeakerId": said.speaker, **(final if is_final else {"Text": said.text})}

    return [result(*each) for each in stream(call)]


def google(call):
    """The last result repeats every word, to say who spoke it."""

    def words(said, speaker=None):
        return said.listed("word", "startTime", "endTime", speaker, "{}s".format)

    results = [
        {"alternatives": [{"transcript": said.text, "words": words(said)}], "isFinal": is_final}
        for said, is_final in stream(call)
    ]
    summary = [word for said in call for word in words(said, "speakerTag")]
    return [
        {"results": [each]} for each in (*results, {"alternatives": [{"words": summary}], "isFinal": True})
    ]


def deepgram(call):
    def alternative(said):
        return {"transcript": said.text, "words": said.listed("word", "start", "end", "speaker")}

    return [
        {"is_final": final, "channel": {"alternatives": [alternative(said)]}} for said, final in stream(call)
    ]


def assemblyai(call):
    return [
        {
            "type": "Turn",
            "turn_order": index // 2,
            "end_of_turn": is_final,
            "speaker_label": said.speaker,
            "transcript": said.text,
            "words": said.listed("text", "start", "end", time=lambda seconds: round(1000 * seconds)),
        }
        for index, (said, is_final) in enumerate(stream(call))
    ]


def watson(call):
    results = [
        {"final": is_final, "alternatives": [{"transcript": said.text, "timestamps": said.words}]}
        for said, is_final in stream(call)
    ]
    labels = [{"from": a, "to": b, "speaker": said.speaker} for said in call for _, a, b in said.words]
    return [
        *({"result_index": n // 2, "results": [each]} for n, each in enumerate(results)),
        {"speaker_labels": labels},
    ]


def whisper(call):
    def segment(said, is_final):
        times = {"start": said.words[0][1], "end": said.words[-1][2]}
        return {**times, "text": said.text, "speaker": said.speaker, "completed": is_final}

    return [{"uid": "call", "segments": [segment(*each)]} for each in stream(call)]


def subtitles(call):
    cues = (
        f"00:{said.words[0][1]:06.3f} --> 00:{said.words[-1][2]:06.3f}\n<v {said.speaker}>{said.text}"
        for said in call
    )
    return "\n\n".join(["WEBVTT", *cues])


def vosk(call):
    return [{"text" if is_final else "partial": said.text} for said, is_final in stream(call)]


def webspeech(call):
    return [
        {"isFinal": is_final, "alternatives": [{"transcript": said.text}]} for said, is_final in stream(call)
    ]


def read(layout, exchanges, **options):
    clock = count(0.5, 0.5)
    call = [
        Said(speaker, [(word, start := next(clock), start + 0.25) for word in words])
        for pair in exchanges
        for speaker, words in zip((2, 1), pair, strict=True)
    ]
    content = layout(call)
    reading = reading_of(
        content if isinstance(content, str) else "\n".join(map(json.dumps, content)), **options
    )
    assert reading.format == layout.__name__
    return [turn for dialog in reading.dialogs for turn in dialog.turns]


NAMING_SPEAKERS = [aws, azure, google, deepgram, assemblyai, watson, whisper, subtitles]


@pytest.mark.parametrize("layout", NAMING_SPEAKERS)
@given(exchanges=EXCHANGES)
def test_naming_the_user_gives_the_same_turns(layout, exchanges):
    turns = read(layout, exchanges, speaker="1")
    assert [(turn.system_text.split(), turn.cnet.best_path()) for turn in turns] == exchanges


@pytest.mark.parametrize("layout", [*NAMING_SPEAKERS, vosk, webspeech])
@given(exchanges=EXCHANGES)
def test_unasked_each_final_result_is_an_utterance(layout, exchanges):
    said = [words for pair in exchanges for words in pair]
    assert [turn.cnet.best_path() for turn in read(layout, exchanges)] == said


@pytest.mark.parametrize(
    "content",
    [
        "speaker,start,end,word\nCaller,0,1,thai\nagent,2,3,where\nCALLER,3,4,north",
        "turn,step,word,score,speaker\n1,1,thai,.6,Caller\n1,1,tie,.4,caller\n2,1,where,1,agent\n3,1,north,1,caller",
        "WEBVTT\n\n00:00.000 --> 00:01.000\n<v Caller>thai\n\n00:02.000 --> 00:03.000\n<v Agent>where\n\n"
        "00:03.000 --> 00:04.000\n<v caller>north\n",
    ],
)
def test_a_name_in_another_letter_case_is_the_same_speaker(content):
    [dialog] = reading_of(content, speaker="caller").dialogs
    assert [(turn.system_text, turn.cnet.best_path()) for turn in dialog.turns] == [
        ("", ["thai"]),
        ("where", ["north"]),
    ]
