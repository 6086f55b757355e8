"""Text of other kinds is refused, and plain sentences are not."""

import pytest

from tests.formats.reading import reading_of, refusal

UNSUPPORTED = {
    "SubRip": "1\n00:00:01,000 --> 00:00:02,000\nthai food\n\n2\n00:00:03,000 --> 00:00:04,000\nnorth",
    "WebVTT": "WEBVTT\n\n00:01.000 --> 00:02.000\nthai food",
    "SubViewer": "0:00:01.000,0:00:02.000\nthai food\n\n0:00:03.000,0:00:04.000\nin the north",
    "SubStation": "[Script Info]\nTitle: call\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,,thai food",
    "lyrics": "[00:01.20]thai food\n[00:03.40]in the north",
    "Whisper's console": "[00:00.000 --> 00:02.000]  Thai food.\n[00:02.000 --> 00:04.000]  In the north.",
    "faster-whisper's console": "[0.00s -> 2.00s]  Thai food.",
    "Whisper's TSV": "start\tend\ttext\n0\t2000\tThai food.\n2000\t4000\tIn the north.",
    "whisper.cpp's CSV": 'start,end,text\n0,2000," Thai food."\n2000,4000," In the north."',
    "a video's transcript": "0:01\nthai food\n0:03\nin the north\n0:07\nthank you",
    "clock times": "10:01 thai food\n10:03 in the north",
    "start times": "0.5 thai food\n3.2 in the north\n7.9 thank you",
    "start times of words": "0.1 cheap\n0.4 thai\n0.7 food",
    "Audacity labels": "0.100000\t0.400000\tthai\n0.400000\t0.900000\tfood",
    "HTK labels": "1000000 4000000 thai\n4000000 9000000 food",
    "HTK labels with scores": "0 4000000 thai -310.2\n4000000 9000000 food -290.1",
    "HTK's master labels": '#!MLF!#\n"*/a.lab"\nTHAI\nFOOD\n.',
    "TIMIT": "0 46797 She wanted thai food.",
    "xwaves": "signal a\nnfields 1\n#\n0.40 121 thai\n0.90 121 food",
    "TextGrid": 'File type = "ooTextFile"\nObject class = "TextGrid"\nxmin = 0\nxmax = 2.3',
    "STM": "call A caller 0.00 1.20 <o,f0,male> thai food\ncall A caller 1.50 2.00 <o,f0,male> north",
    "STM with numbered speakers": "call 1 2 0.00 1.20 thai food\ncall 1 2 1.50 2.00 north please",
    "RTTM": "SPEAKER c 1 0.50 1.20 <NA> <NA> s1 <NA> <NA>\nSPEAKER c 1 2.00 1.00 <NA> <NA> s2 <NA> <NA>",
    "Kaldi's segments": "a-1 call 0.00 1.20\na-2 call 1.50 2.00",
    "Kaldi's utt2spk": "utt1 alice\nutt2 bob",
    "Kaldi's wav.scp": "first /data/first.wav\nsecond /data/second.wav",
    "Kaldi's alignments": "utt1 4 1 1 1 16 15\nutt2 4 1 9 9",
    "Kaldi's matrix": "utt1  [\n 0.1 0.2\n 0.3 0.4 ]",
    "LibriSpeech": "19-198-0000 NORTHANGER ABBEY\n19-198-0001 THIS LITTLE WORK WAS FINISHED",
    "LJSpeech": "LJ001-0001|Thai food|Thai food\nLJ001-0002|North|North",
    "a NeMo manifest": '{"audio_filepath": "a.wav", "duration": 1.2, "text": "thai food"}',
    "a lexicon": "THAI  T AY1\nFOOD  F UW1 D",
    "a lexicon with no stress": "thai T AY\nfood F UW D\nnorth N AO R TH",
    "a language model": "\\data\\\nngram 1=2\n\\1-grams:\n-0.3 thai -0.1\n-0.3 food -0.2\n\\end\\",
    "a grammar": "#JSGF V1.0;\ngrammar food;\npublic <food> = thai | italian;",
    "OpenFst": "0 1 thai thai 0.5\n0 1 tie tie 1.2\n1",
    "word counts": "thai 51\nfood 51",
    "words with confidences": "cheap 0.9\nthai 0.6\nfood 0.95",
    "a price list": "green curry 8.50\nsticky rice 2.20",
    "a table with no header": "1,thai,0.6\n1,italian,0.4\n2,food,1",
    "a spaced table with no header": "1 thai 0.6\n1 italian 0.4\n2 food 1.0",
    "a table of words": "name,food,area\nbangkok city,thai,centre",
    "a table with tabs": "thai food\ttie food\nnorth\tfourth",
    "a printed data frame": "   text  score\n0  thai    0.6\n1  tie     0.3\n\n[2 rows x 2 columns]",
    "CoNLL": "cheap B-price\nthai B-food\nfood O",
    "speakers' names": "Agent: what kind of food?\nCaller: thai please",
    "a second speaker": "User: hello\nAssistant: what kind of food?",
    "numbered speakers": "Speaker 1: thai food\nSpeaker 2: in the north",
    "sclite's alignment": "id: (a_1)\nREF:  cheap THAI food\nHYP:  cheap TIE  food",
    "a Python dict": "{'text': ' thai food', 'language': 'en'}",
    "a Python list": "[('thai food', 0.7), ('tie food', 0.3)]",
    "Python tuples": "('thai food', 0.7)\n('tie food', 0.3)",
    "a printed object": "Word(start=0.1, end=0.4, word=' thai', probability=0.6)",
    "a tensor": "tensor([[0.1, 0.9],\n        [0.8, 0.2]])",
    "word pieces": "▁th ai ▁food",
    "a log": "2024-05-01 12:00:01 INFO decoded thai food",
    "a traceback": 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 3',
    "YAML": "text: thai food\nscore: 0.6",
    "INI": "[decode]\nbeam = 10",
    "XML": '<?xml version="1.0"?>\n<result>thai food</result>',
    "Markdown": "# Notes\n\n- thai food\n- see [the list](list.md)",
    "LaTeX": "\\section{Food}\nThai food",
    "a shell script": "#!/bin/sh\necho thai food",
    "Python": "import os\nprint(os.name)",
    "a list of files": "first.wav\nsecond.wav",
    "a sausage with no spaces": "utt [thai 0.6 italian 0.4] [food 1]",
    "half a mesh": "align 0 thai 1\nalign 1 food 1",
    "one scored sentence": "thai food -12.5",
    "JSON of other segments": '{"segments": [{"from": "Ely", "to": "Cambridge"}]}',
    "JSON of other scores": '[{"text": "lovely food", "label": "positive", "score": 0.9}]',
    "JSON of times with no unit": '[{"text": "thai food", "offset": 1200, "duration": 800}]',
}

PLAIN = [
    "I'd like Thai/Indian food, please — nothing too pricey!",
    "a table for 2\nat 7.30\nor for 3 at 8:15pm",
    "book it for 7.30\nor else at 8.30\nthank you",
    "2 people\nwhat is the phone number?\nis it 01223 456789",
    "my postcode is CB2 1AB\na 4.5 star place under £20",
    "um... [door slams] <unk> fish & chips (laughs) e.g. cod",
    '"Thai", she said.\nOK\nYES PLEASE',
    "¿Dónde está?\n我想吃泰国菜，谢谢。\nпривет 😀",
    "modern_european food\nmoderately-priced",
    "system: request(food)\nthai\n(north 0.6 | fourth 0.4) please",
]


@pytest.mark.parametrize("kind", UNSUPPORTED)
def test_other_kinds_of_text_are_refused_with_no_guess_at_damage(kind):
    assert "damaged" not in refusal(UNSUPPORTED[kind] + "\n")


@pytest.mark.parametrize("text", PLAIN)
def test_plain_sentences_open(text):
    assert reading_of(text) == reading_of(text, format="text")
