"""Each rule holds in every layout that can show its case. The files were written for these tests."""

import gzip
import json

import pytest

from demo.workspace.desk import Desk
from demo.workspace.opening import opening_of, upload
from demo.workspace.session import Session
from tests.formats.reading import cnets, cnets_of, reading_of, refusal
from tracker.cli.common import check_writable
from tracker.errors import InputError
from tracker.formats import Source, parse

LINES = [("A", "cheap food"), ("B", "north or south"), ("A", "south please")]


def srt(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{it}\n\n" for n, it in enumerate(texts, 1))


def log(*messages):
    return "\n".join(map(json.dumps, messages))


def timed(header, row):
    words = [(n, who, word) for n, (who, text) in enumerate(LINES) for word in text.split()]
    rows = (row.format(at=at, to=at + 1, n=n, who=who, word=word) for at, (n, who, word) in enumerate(words))
    return "\n".join([header, *rows])


def said(content, **options):
    dialogs = reading_of(content, **options).dialogs
    return [" ".join(turn.cnet.best_path()) for dialog in dialogs for turn in dialog.turns]


CHUNKS = [{"text": text, "timestamp": [n, n + 1]} for n, (_, text) in enumerate(LINES)]
MARKED = [{"text": text, "offsets": {"from": 0, "to": 9}, "speaker_turn_next": True} for _, text in LINES]
TWO_SPEAKERS = {
    "insanely-fast-whisper": (
        log(
            {
                "chunks": CHUNKS,
                "speakers": [it | {"speaker": who} for it, (who, _) in zip(CHUNKS, LINES, strict=True)],
            }
        ),
        "A",
    ),
    "roles": (log({"segments": [{"text": text, "role": who} for who, text in LINES]}), "A"),
    "tinydiarize": (log({"transcription": MARKED}), "1"),
    "its subtitles": (srt(*(f"{text} [SPEAKER_TURN]" for _, text in LINES)), "1"),
    "no-break spaces": (srt(*(f"Guest\xa0{who}:\xa0{text}" for who, text in LINES)), "Guest A"),
    "chevrons": (srt(*(f">> {text}" for _, text in LINES)), "1"),
    "dashes": (srt("- cheap food\n- north or south", "- south please"), "1"),
    "full names": (srt(*(f"Guest {who}: {text}" for who, text in LINES)), "Guest A"),
    "a meeting": (
        log(*({"RecognitionStatus": "Success", "DisplayText": text, "UserId": who} for who, text in LINES)),
        "A",
    ),
    "lists": (log(*({"speaker": who, "nbest": [{"text": text, "score": -1}]} for who, text in LINES)), "A"),
    "lines by channel": (
        "start,end,channel,text\n"
        + "".join(f"{n}.0,{n}.9,{who},{it}\n" for n, (who, it) in enumerate(LINES)),
        "A",
    ),
    "words by tag": (timed("word,start_time,end_time,speaker_tag", "{word},{at}s,{to}s,{who}"), "A"),
    "words by channel": (timed("word,start,end,speaker,channel", "{word},{at},{to},0,{who}"), "A"),
    "words by utterance": (timed("utterance,speaker,start,end,word", "{n},{who},{at},{to},{word}"), "A"),
}


@pytest.mark.parametrize(("content", "user"), TWO_SPEAKERS.values(), ids=TWO_SPEAKERS)
def test_two_speakers_are_kept_apart(content, user):
    assert "Say which speaker" in refusal(content, join=True)
    [dialog] = reading_of(content, speaker=user).dialogs
    assert [(turn.system_text, " ".join(turn.cnet.best_path())) for turn in dialog.turns] == [
        ("", "cheap food"),
        ("north or south", "south please"),
    ]


def test_a_subtitles_name_starts_its_line_and_holds_until_the_next():
    assert said(srt("about the system: is it cheap", "thai food"))[0] == "about the system: is it cheap"
    content = srt("Speaker 1: i want cheap", "thai food", "Speaker 2: which area")
    assert said(content, speaker="Speaker 1") == ["i want cheap", "thai food"]


@pytest.mark.parametrize(
    "sound",
    [
        "[Indian music]",
        "♪ Indian music ♪",
        "* Indian music *",
        "(2 people talk)",
        "（音楽）",
        "<Indian music>",
    ],
)
def test_a_description_of_a_sound_is_no_speech(sound):
    text = f"{sound} cheap food"
    table = "start,end,word\n" + "".join(f"{n},{n + 1},{word}\n" for n, word in enumerate(text.split()))
    for content in (log({"text": text}), srt(text), table, log([{"text": text, "score": -1}])):
        assert said(content) == ["cheap food"]


def test_sounds_in_plain_text_and_across_segments_are_left_out_too():
    assert said("cheap food\n(Indian music playing)\n[Italian music] north") == ["cheap food", "north"]
    assert said(log({"segments": [{"text": "[Indian music"}, {"text": "playing] thai food"}]})) == [
        "thai food"
    ]


@pytest.mark.parametrize("text", ["call (01223) 555", "*** thai ***", "thai <unk> food"])
def test_other_marks_stay(text):
    assert said(log({"text": text})) == [text]


def test_a_word_that_the_list_lacks_or_replaces_is_in_the_cnet():
    def whisper(text, listed):
        return log({"text": text, "words": [{"word": word, "probability": 0.6} for word in listed.split()]})

    assert said(whisper("for 25 thai food", "for twenty five food")) == ["for twenty five thai food"]
    assert cnets(whisper("thai food", "tie food")) == [[{"tie": 0.6, "thai": 0.4}, {"food": 0.6}]]


def test_a_long_text_keeps_its_confidences_around_a_word_that_the_list_lacks():
    words = [word for number in range(300) for word in ("the", f"w{number}")]
    listed = [{"word": word, "probability": 0.6} for word in words if word != "w150"]
    [steps] = cnets(log({"text": " ".join(words), "words": listed}))
    assert steps == [{word: 1 if word == "w150" else 0.6} for word in words]


def rival(text, **more):
    return {"transcript": text, "confidence": 0.9, **more}


FIRST, SECOND = ({"isFinal": True, "0": rival(text)} for text in ("cheap thai", "north"))
REPEATS = {
    "events with no index": log({"results": [FIRST]}, {"results": [FIRST, SECOND]}),
    "rivals as results": log(
        {"isFinal": False, "results": [rival("cheap")]},
        {"isFinal": True, "results": [rival("cheap thai"), rival("cheap tie", confidence=0.1)]},
        {"isFinal": True, "results": [rival("north")]},
    ),
    "lists": log(
        *(
            {"final": final, "alternatives": [rival(text)]}
            for final, text in ((False, "cheap"), (True, "cheap thai"), (True, "north"))
        )
    ),
    "rolling captions": srt("cheap<00:00:01.400><c> thai</c>", "cheap thai", "cheap thai\nnorth"),
}


@pytest.mark.parametrize("content", REPEATS.values(), ids=REPEATS)
def test_interim_results_and_repeats_are_no_utterances(content):
    assert said(content) == ["cheap thai", "north"]


def test_answers_of_one_word_stay_apart():
    texts = ("Thai.", "[BLANK_AUDIO]", "North.")
    for content in (srt(*texts), log({"chunks": [{"text": each, "timestamp": [0, 1]} for each in texts]})):
        assert said(content) == ["Thai.", "North."]


@pytest.mark.parametrize(
    ("rows", "steps"),
    [
        ("0.4,0.4,want,0.3\n0.4,0.8,thai,0.6", [{"want": 0.3}, {"thai": 0.6}]),
        ("0.4,0.8,tie,0.3\n0.4,0.8,thai,0.6", [{"tie": 0.3, "thai": 0.6}]),
        ("0,0.4,for,0.8\n,,4,\n0.4,0.8,thai,0", [{"for": 0.8}, {"4": 1}, {"thai": 1}]),
    ],
)
def test_timed_words_are_rivals_only_if_they_share_both_times(rows, steps):
    assert cnets(f"start,end,word,confidence\n{rows}") == [steps]


@pytest.mark.parametrize("times", ["250,650", "0.25s,0.65s", "00:00:00.250,0:00.65"])
def test_a_tables_times_in_any_usual_spelling(times):
    [dialog] = reading_of(f"word,start,end\nthai,{times}").dialogs
    assert dialog.turns[0].cnet.steps[0].times == (0.25, 0.65)


ALIKE = ["cheap thai food", "cheap tie food", "cheap indian food", "cheap indie food"]


def listed(scores, texts=ALIKE):
    return "".join(f"{text}\t{score}\n" for text, score in zip(texts, scores, strict=True))


def entries(key, values):
    return log([{key: it, "text": ALIKE[n], "score": -n - 1} for n, it in enumerate(values)])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (listed([0.6, 0.4, 0.7, 0.3]), "line 3: another"),
        (listed([-1, -2, -3, -1.2, -2.2, -3.1], [*ALIKE, *ALIKE[:2]]), "line 4: another"),
        (listed([-1, -2], ALIKE[:2]) + "\n" + listed([-3, -4], ALIKE[2:]), "line 4: another"),
        ("".join(f"{n % 2 + 1}. {text} (-{n}.5)\n" for n, text in enumerate(ALIKE)), "line 3: another"),
        ("".join(f"{n % 2} ||| {text} ||| a=1 ||| -1\n" for n, text in enumerate(ALIKE)), "comes back"),
        (entries("rank", [1, 2, 1, 2]), "'rank'"),
        (entries("id", "aabb"), "'id'"),
        (entries("turn", [1, 1, 2, 2]), "'turn'"),
    ],
)
def test_lists_in_a_row_are_not_blended_even_where_their_words_are_alike(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("first", "second", "scores"),
    [
        (["an indian food", "an india food"], ["indian food", "india food"], [-0.5, -1.3, -0.1, -3.4]),
        (
            ["what is the area", "what is a area", "what the area"],
            ["what is their phone number", "what is there phone number", "what phone number"],
            range(-1, -7, -1),
        ),
        (["north", "north part", "the north"], ["cheap please", "chip please", "please"], range(-1, -7, -1)),
    ],
)
def test_a_second_list_that_is_short_or_scores_lower_is_found(first, second, scores):
    assert f"line {len(first) + 1}: another" in refusal(listed(scores, first + second))


def test_one_list_in_which_two_words_vary_apart_is_not_taken_for_two():
    texts = ["oh north", "north", "oh goodbye", "goodbye", "the north"]
    assert len(cnets(listed([-1.4, -1.7, -2.2, -2.5, -2.6], texts))) == 1


def test_a_long_lists_strays_do_not_start_another():
    texts = [*(f"the address {word}" for word in "abcdefgh"), "of which", "which"]
    assert len(cnets(listed([-n - 0.5 for n in range(10)], texts))) == 1


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("requests: price range", ("price range",)),
        ("requests: phone and addr", ("phone", "addr")),
        ("goals: food=“modern european”", (("food", "modern european"),)),
        ("goals: food='thai', name=o'neill's # checked", (("food", "thai"), ("name", "o'neill's"))),
    ],
)
def test_labels_as_people_type_them(line, labels):
    [turn] = parse(f"user: thai\n{line}").turns
    assert (turn.goals or turn.requests) == labels


def test_an_unknown_prefix_among_known_ones_is_not_the_users_speech():
    assert "'waiter:' is no prefix" in refusal("user: thai\nWaiter: we have indian")
    assert said("Actually: thai") == ["Actually: thai"]


@pytest.mark.parametrize(
    "text", ["is it under 20.50", "cheap  thai\nnorth  please", "in the USA\nbook it ASAP", "at 7\nnumber 12"]
)
def test_ordinary_sentences_open(text):
    assert said(text) == [" ".join(line.split()) for line in text.splitlines()]


def test_invisible_fillers_change_no_word():
    assert said("user: thai\ufe0f food\u3164") == ["thai food"]


@pytest.mark.parametrize(
    "pairs",
    [
        [
            {"a.nbest": "u-1 thai\nu-2 tie", "a_scores.txt": "u-1 -1\nu-2 -2"},
            {"b.nbest": "u-1 north\nu-2 fourth", "b_scores.txt": "u-1 -1\nu-2 -5"},
        ],
        [{"a.txt": "thai\ntie", "a.score": "-1\n-2"}, {"b.txt": "north\nfourth", "b.score": "-1\n-3"}],
        [{"thai.json": log({"text": "Cheap thai."})}, {"typed.txt": "thai food please\nnorth part"}],
    ],
)
def test_files_opened_together_read_as_each_does_alone(pairs):
    def read(files):
        (desk := Desk()).add([Source(name, text.encode()) for name, text in files.items()])
        return [cnets_of(each) for each in desk.readings]

    alone = [each for files in pairs for each in read(files)]
    assert len(alone) == 2 and read(pairs[0] | pairs[1]) == alone


def test_a_damaged_archive_does_not_stop_the_others():
    session = Session(parse("hello"), "cnet-gru")
    upload(session, [("cut.gz", gzip.compress(b"user: north")[:-9]), ("good.txt", b"user: thai")])
    assert ([each.file for each in opening_of(session).refusals], session.dialog.id) == (["cut.gz"], "good")


def test_a_column_of_marks_is_not_overwritten(tmp_path):
    (path := tmp_path / "marked.csv").write_text("step,word,score,\n1,thai,1,*\n")
    with pytest.raises(InputError, match="this is an input"):
        check_writable(path, path, result=b"step,word,score\n1,thai,1\n")


def test_a_speaker_that_a_script_added_to_vosks_results_counts():
    lines = [{"speaker": who, "text": text, "result": [{"word": text.split()[0]}]} for who, text in LINES]
    assert said(log(*lines), speaker="A") == ["cheap food", "south please"]
