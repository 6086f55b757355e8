"""Other shapes of the services' replies than those in cases/."""

import json
import re

import pytest

from tests.formats.reading import FILES, reading_of, refusal
from tracker.formats import write


def heard(*messages):
    """Each utterance in the text notation, with scores to two places."""
    dialogs = reading_of("\n".join(map(json.dumps, messages))).dialogs
    lines = (line for line in write(dialogs, "text").splitlines() if line.startswith("user:"))
    return [re.sub(r"0\.\d+", lambda score: f"{float(score[0]):.2g}", line[6:]) for line in lines]


def google(*results):
    return {"results": [{"alternatives": alternatives} for alternatives in results]}


def said(text, confidence=None, **more):
    return {"transcript": text, "confidence": confidence, **more}


def timed(text, start=0, **more):
    return [
        {"word": word, "startTime": f"{at}s", "endTime": f"{at + 1}s", **more}
        for at, word in enumerate(text.split(), start)
    ]


def item(word, confidence, **more):
    return {"type": "pronunciation", "content": word, "confidence": str(confidence), **more}


def token(text, p=1.0):
    return {"text": text, "p": p, "offsets": {"from": 0, "to": 100}}


REPLIES = {
    "a low lone confidence": ([google([said("thai", 0.2), said("hi")])], ["(thai 0.5 | hi 0.5)"]),
    "rivals that add up": (
        [google([said("thai food", 0.9), said("hi food", 0.8), said("hi dude", 0.7)])],
        ["(thai 0.5 | hi 0.5) (food 0.77 | dude 0.23)"],
    ),
    "no confidence but zeros": (
        [{"NBest": [{"Lexical": "thai", "Confidence": 0}, {"Lexical": "hi", "Confidence": 0}]}],
        ["(thai 0.67 | hi 0.33)"],
    ),
    "words whose confidences are all 0": (
        [{"segments": [{"words": [{"word": "thai", "probability": 0}]}]}],
        ["thai"],
    ),
    "a speaker summary with its transcript": (
        [
            google(
                [said("thai", words=timed("thai"))],
                [said("food", words=timed("food", 1))],
                [said("thai food", words=timed("thai food", speakerTag=1))],
            )
        ],
        ["thai", "food"],
    ),
    "a speaker who repeats himself": (
        [
            google(
                [said("yes", words=timed("yes", speakerLabel="1"))],
                [said("yes", words=timed("yes", 5, speakerLabel="1"))],
            )
        ],
        ["yes", "yes"],
    ),
    "Google's batch of two files": (
        [
            {
                "results": {
                    f"gs://b/{word}.wav": {"transcript": google([said(word)])} for word in ("thai", "north")
                }
            }
        ],
        ["thai", "north"],
    ),
    "Azure's silence": ([{"RecognitionStatus": "InitialSilenceTimeout"}], [""]),
    "Whisper's silence": ([{"text": "", "segments": [], "language": "en"}], [""]),
    "Amazon's alternatives": (
        [
            {
                "results": {
                    "transcripts": [said("thai")],
                    "segments": [
                        {"alternatives": [{"items": [item("thai", 0.6)]}, {"items": [item("tie", 0.2)]}]}
                    ],
                }
            }
        ],
        ["(thai 0.75 | tie 0.25)"],
    ),
    "Amazon's audio segments": (
        [
            {
                "results": {
                    "items": [item("thai", 0.6, id=0), item("north", 1, id=1)],
                    "audio_segments": [{"items": [0]}, {"items": [1]}],
                }
            }
        ],
        ["(thai 0.6)", "north"],
    ),
    "Amazon's audio segments with no items": (
        [{"results": {"transcripts": [said("thai")], "audio_segments": [said("thai")]}}],
        ["thai"],
    ),
    "Amazon's stream": (
        [
            {"Transcript": {"Results": [{"IsPartial": word == "tie", "Alternatives": [said(word)]}]}}
            for word in ("tie", "thai")
        ],
        ["thai"],
    ),
    "Deepgram's utterances": (
        [
            {
                "results": {
                    "channels": [{"alternatives": [said("thai north")]}],
                    "utterances": [said("thai"), said("north")],
                }
            }
        ],
        ["thai", "north"],
    ),
    "Deepgram's stream": (
        [{"type": "SpeechStarted", "channel": [0, 1]}]
        + [
            {"is_final": word == "thai", "channel": {"alternatives": [said(word)]}}
            for word in ("tie", "thai")
        ],
        ["thai"],
    ),
    "AssemblyAI's speakers": (
        [
            {
                "status": "completed",
                "audio_url": "a",
                "text": "thai north",
                "utterances": [{"text": "thai"}, {"text": "north"}],
            }
        ],
        ["thai", "north"],
    ),
    "AssemblyAI's stream": (
        [
            {
                "turn_order": 0,
                "end_of_turn": True,
                "words": [{"text": word, "confidence": 0.6, "start": 80, "end": 400}],
            }
            for word in ("thai", "Thai.")
        ],
        ["(Thai. 0.6)"],
    ),
    "the pipeline's sentences": (
        [
            {
                "text": "",
                "chunks": [
                    {"text": " Thai food.", "timestamp": [0, 1]},
                    {"text": " North.", "timestamp": [1, None]},
                ],
            }
        ],
        ["Thai food.", "North."],
    ),
    "whisper.cpp's punctuation": (
        [
            {
                "transcription": [
                    {
                        "text": " Thai food.",
                        "tokens": [
                            token(" Th", 0.5),
                            token("ai", 0.8),
                            token(" food"),
                            token(".", 0.1),
                            token("<|endoftext|>"),
                        ],
                    }
                ]
            }
        ],
        ["(Thai 0.4) food."],
    ),
    "whisper.cpp with a piece in each segment": (
        [{"transcription": [token(""), token(" Leban"), token("ese"), token(" food")]}],
        ["Lebanese food"],
    ),
    "OpenAI's log probabilities": (
        [
            {
                "text": "Thai food",
                "logprobs": [
                    {"token": "Th", "logprob": -0.7},
                    {"token": "ai", "logprob": 0},
                    {"token": " food", "logprob": 0},
                ],
            }
        ],
        ["(Thai 0.5) food"],
    ),
    "a language with no spaces": (
        [{"segments": [{"words": [{"word": " OK"}, {"word": "寿司"}, {"word": "です"}]}]}],
        ["OK 寿司 です"],
    ),
    "faster-whisper's segments as lists": (
        [[[1, 0, 0.0, 0.9, " thai", [50364], -0.2, 0.8, 0.01, [[0.0, 0.9, " thai", 0.6]], 0.0]]],
        ["(thai 0.6)"],
    ),
}

FAILURES = [
    ({"error": {"code": 400, "message": "Bad encoding"}}, "the service failed, and said 'Bad encoding'"),
    (
        {"done": True, "response": {"results": {"gs://b/a.wav": {"error": {"message": "No file"}}}}},
        "'No file'",
    ),
    ({"name": "7", "done": False}, "the service has not finished"),
    ({"RecognitionStatus": "BadRequest"}, "its status is 'BadRequest'"),
    ({"err_code": "X", "err_msg": "Corrupt audio"}, "'Corrupt audio'"),
    ({"status": "error", "audio_url": "a", "text": None, "error": "Too short"}, "'Too short'"),
    ({"status": "queued", "audio_url": "a"}, "has not finished, and its status is 'queued'"),
    ({"jobName": "j", "status": "FAILED", "results": {"transcripts": []}}, "its status is 'FAILED'"),
    (
        {"results": {"gs://b/a.wav": {"cloudStorageResult": {"uri": "gs://b/a.json"}}}},
        "where in Cloud Storage",
    ),
    ({"partial": "tha"}, "only interim results"),
]


@pytest.mark.parametrize("name", REPLIES)
def test_replies(name):
    messages, expected = REPLIES[name]
    assert heard(*messages) == expected


@pytest.mark.parametrize("name", ["a low lone confidence", "rivals that add up"])
def test_the_recognisers_choice_leads(name):
    [dialog] = reading_of(json.dumps(REPLIES[name][0])).dialogs
    step = dialog.turns[0].cnet.scores()[0]
    assert step["thai"] > step["hi"]


@pytest.mark.parametrize(("reply", "message"), FAILURES, ids=[message for _, message in FAILURES])
def test_a_failed_request_is_not_silence(reply, message):
    assert message in refusal(json.dumps(reply))


def test_a_failure_after_some_speech_is_noted():
    stream = [{"result_index": 0, **google([said("thai")])}, {"error": "Session timed out"}]
    reading = reading_of(json.dumps(stream))
    assert reading.dialogs[0].turns[0].cnet.best_path() == ["thai"]
    assert any("Session timed out" in each.text for each in reading.assumptions)


FIRST = [said("thai food", 0.9, words=timed("thai food"))]


@pytest.mark.parametrize("summary", ["Thai food. thank you", "tie food thank you"])
def test_googles_summary_may_spell_the_words_anew(summary):
    last = [said("thank you", 0.9, words=timed(summary, speakerTag=1))]
    assert heard(google(FIRST, last)) == ["thai food", "thank you"]


def test_each_response_of_googles_stream_repeats_the_earlier_ones():
    last = [said("thank you", 0.9, words=timed("thai food thank you", speakerTag=1))]
    stream = ({"results": [{"alternatives": each, "isFinal": True}]} for each in (FIRST, last))
    assert heard(*stream) == ["thai food", "thank you"]


def test_a_speaker_can_repeat_a_word():
    texts = ["yes", "yes please"]
    results = (
        [said(text, words=[{"word": word, "speakerTag": 1} for word in text.split()])] for text in texts
    )
    assert heard(google(*results)) == texts


def test_googles_choice_of_silence_stays_on_top():
    assert heard(google([{}, said("hi", 0.4)])) == ["(<eps> 0.5 | hi 0.5)"]


def test_googles_reply_as_its_client_for_node_returns_it():
    assert heard([google(FIRST), None, None]) == ["thai food"]


def test_googles_operation_is_silent_or_unfinished():
    kind = {"@type": "type.googleapis.com/google.cloud.speech.v1.LongRunningRecognizeResponse"}
    assert heard({"name": "1", "done": True, "response": kind}) == [""]
    assert "has not finished" in refusal(json.dumps({"name": "1", "metadata": kind}))


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"RecognitionStatus": "Unauthorized"}, "the service failed"),
        ({"RecognitionStatus": 4}, "the service failed"),
        (google([{"content": "thai", "confidence": 0.6}]), "it has words, such as 'thai'"),
        ({"result": [{"alternative": [said("thai")]}], "result_index": 0}, "not a dialog file"),
        ({"results": [{"alternatives": FIRST, "audioProcessed": 1.0}]}, "NVIDIA Riva"),
    ],
)
def test_a_failure_or_another_services_reply_is_not_misread(reply, message):
    assert message in refusal(json.dumps(reply))


@pytest.mark.parametrize(
    ("text", "pieces", "expected"),
    [
        (" for 2", [" for", " ", "2"], '(for 0.5) ("2" 0.5)'),
        ("Lebanese", ["Leb", "anese"], "(Lebanese 0.25)"),
        ("a gastro-pub", ["a", "gastro", "-pub"], "(a 0.5) (gastro-pub 0.25)"),
        (" café", [" caf\ufffd", "\ufffd"], "café"),
    ],
)
def test_where_whispers_words_start(text, pieces, expected):
    tokens = [{"text": piece, "p": 0.5} for piece in pieces]
    assert heard({"transcription": [{"text": f"{text}.", "tokens": tokens}]})[0].rstrip(".") == expected


def test_faster_whispers_tuples_under_a_key():
    segment = [1, 0, 0.0, 1.0, " thai", [1], 0.0, -0.3, 1.0, 0.1, [[0, 0.4, " thai", 0.6]]]
    assert heard({"language": "en", "segments": [segment]}) == ["(thai 0.6)"]


def test_a_lone_confidence_counts_in_vosks_layout():
    rivals = [{"text": "thai", "confidence": 0.9}, {"text": "tie"}, {"text": "tie"}]
    assert heard({"alternatives": rivals}) == ["(thai 0.9 | tie 0.1)"]


def test_vosks_first_sentence_stays_on_top():
    rivals = [{"text": "thai", "confidence": 199}, {"text": "tie", "confidence": 200}]
    assert heard({"alternatives": rivals}) == ["(thai 0.5 | tie 0.5)"]


def test_whole_seconds_are_not_taken_for_milliseconds():
    words = [{"text": "thai", "start": 1, "end": 2, "confidence": 0.5}]
    assert reading_of(json.dumps({"words": words})).dialogs[0].turns[0].cnet.steps[0].times == (1, 2)


def test_spaces_around_an_act_in_a_dstc2_log_make_no_difference():
    log = (FILES / "log.json").read_text(encoding="utf-8")
    assert reading_of(log.replace('"request"', '" request "')) == reading_of(log)
