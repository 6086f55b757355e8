"""Bad files: each message names the place and the cause."""

import gzip
import io
import zipfile

import pytest

from tests.formats.reading import FILES, binary_sausage, refusal, workbook
from tracker import limits

TABLE = "step,word,score\n1,thai,0.6\n"
MESH = "numaligns 2\nalign 0 thai 1\n"
SCF = "N=1\nk=2\nW=a s=0 e=1 p=-0.1\n"


def dialog_file(turn):
    return f'{{"format": "cnet-dialogs", "version": 1, "dialogs": [{{"id": "d", "turns": [{turn}]}}]}}'


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


CASES = [
    (b"", "the file is empty"),
    (" \n\n", "the file is empty"),
    (gzip.compress(b"user: thai")[:-9], "the gzip data is cut off"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this seems to be a file of the type"),
    ("<!DOCTYPE html><p>Not found", "this seems to be XML or HTML"),
    ('{"name": "x"}', "this JSON is not a dialog file"),
    ('{"dialogs": [{"turns": [', "line 1, column 25: the JSON is cut off"),
    ('{"dialogs": [1 2]}', "line 1, column 16: the JSON is damaged"),
    ('{"dialogs": [], "version": 3}', "version '3', but this release reads 1 and 2"),
    ('{"dialogs": []}', "it holds no utterance"),
    (dialog_file(""), "dialog 'd': it has no turns"),
    (dialog_file("{}"), "turn 1: object missing required field cnet"),
    (dialog_file('{"cnet": [{"a": NaN}]}'), "turn 1: step 1: 'a': the probability nan is not a finite"),
    (dialog_file('{"cnet": [{"a": 1}, {"b": -0.1}]}'), "step 2: 'b': the probability -0.1 is negative"),
    (dialog_file('{"cnet": [{"a": 60}]}'), "the probability 60 is above 1"),
    (dialog_file('{"cnet": [{"a": true}]}'), "step 1: 'True' is not a number"),
    (dialog_file('{"cnet": [["a", 1]]}'), "step 1: expected words and scores"),
    (dialog_file('{"cnet": [{"a": 0.5, "a": 0.2}]}'), "the key 'a' stands twice"),
    (dialog_file('{"cnet": [{"\\ud800": 1}]}'), "half of a character"),
    (dialog_file('{"cnet": [{"a": 1}], "times": []}'), "it has 1 steps, but times for 0"),
    (dialog_file('{"cnet": [], "system": "hello"}'), "turn 1: 'hello' is not a system act"),
    ((FILES / "label.json").read_text(), "a label.json has no cnets"),
    ("user: a\nuser: (thai 0.6 | food", "line 2: the bracket in '(thai 0.6 | food' is not closed"),
    ("user: thai 0.6 | food 0.4", "line 1: rival words go in brackets"),
    ("(thai nan | food 0.4)", "line 1: '(thai nan | food 0.4)': 'nan' is not a finite number"),
    ("(thai -0.6 | food 0.4)", "the probability -0.6 is negative"),
    ("(0.6 thai | 0.4 food)", "the score '0.6' has no word before it"),
    ("system: what food?\nuser: thai", "line 1: 'what food?' is not a system act"),
    ("goals: food=thai", "line 1: a goals: line belongs after its user: line"),
    (TABLE + "2,food,inf", "row 3: column score: 'inf' is not a finite number"),
    (TABLE + "2,food,-0.2", "row 3: the probability -0.2 is negative"),
    (TABLE + "2,food,60", "row 3: the probability 60 is above 1"),
    (TABLE + "2,food", "row 3: column score: a number is missing"),
    (TABLE + "2,food,0,6", "row 3: it has more cells than the header"),
    (TABLE + "1,a,0.9\n1,b,0.9", "row 4: this step's scores sum to 2.4"),
    (TABLE + '2,"food,1\n3,please,1\n', "row 3: "),
    ("step,word\n1,thai", "row 1: the header has no score column"),
    ("step,word,score,score\n1,thai,1,1", "row 1: two columns are named 'score'"),
    ("step,word,score\n", "the table has no rows"),
    ("system,step,word,score\na(),1,x,1\nb(),2,y,1", "row 3: its system differs from that of row 2"),
    (workbook(notes=[["hello"]]), "no sheet has a header"),
    (workbook(data=[["step", "word", "score"]])[:-50], "the workbook is cut off or damaged"),
    (zipped("a.txt", "a"), "not an Excel workbook"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls workbook"),
    ("u [ a 1 ]\nv [ a 0.5 b", "line 2: step 1: the line is cut off"),
    ("u [ a 1 ] [ b ]", "line 1: step 2: 'b' has no probability"),
    ("u [ a 1 ] [ b -0.5 ]", "line 1: step 2: the probability -0.5 is negative"),
    ("u [ a nan ]", "line 1: step 1: 'nan' is not a finite number"),
    ("u [ 3 1 ]", "it needs its words.txt"),
    (binary_sausage("u", [[(3, 1.0)]])[:-2], "utterance 'u': the file is cut off at byte"),
    (b"u \0BFM \x04\x02\0\0\0", "not of sausages"),
    (MESH + "align 1 food", "line 3: a word has no probability"),
    (MESH + "align 1 food -1", "line 3: the probability -1 is negative"),
    (MESH + "align 2 food 1", "line 3: there is no position 2"),
    (MESH + "align 0 food 1", "line 3: there are two align lines"),
    ("numaligns 9\nalign 0 thai 1\n", "cut off after 1 of its 9 align lines"),
    ("version 2\nname x\ninitial 0\nnode 0 NULL -1 1 2 1", "a SRILM lattice, not a mesh"),
    (SCF, "cut off after 0 of the 1 steps"),
    (SCF + "W=b s=0 e=1", "line 4: expected W= and p="),
    (SCF + "W=b s=0 e=1 p=0.5", "line 4: 0.5 gives a probability above 1"),
    ("r 1 0.1 0.2 a\nr 1 * * <ALT_BEGIN>\nr 1 0.3 0.1 b", "line 2: this <ALT_BEGIN> has no <ALT_END>"),
    ("r 1 0.1 0.2 a\nr 1 * * <ALT>", "line 2: '<ALT>' is outside a block"),
    ("r 1 0.1 0.2 a\nr 1 0.3 0.2 b nan", "line 2: 'nan' is not a finite number"),
    ("r 1 0.1 0.2 a\nr 1 0.3", "line 2: it is cut off"),
    ("0.6 thai\nnan tie", "line 2: 'nan' is not a finite number"),
    ("0.6 thai\n-0.3 tie", "the probability -0.3 is negative"),
    ("0.7 thai food\n0.3 tie food\n\n0.8 thai foods\n0.2 tie foods", "line 4: another utterance's list"),
    ("H-0\t-0.5\tthai food\nH-0\t-0.9\ttie food\nH-1\t-0.2\tnorth", "line 2: line 1 has the key 'H-0'"),
    ("lunch\tthai food\t-1.0\nlunch\ttie food\t-2.0", "line 1: it has another column"),
    ("lunch,thai food,-1.0\nlunch,tie food,-2.0", "line 1: it has another column"),
    ("text,duration\nthai food,1.5\nthai foods,2.5", "the header names a column 'duration'"),
    ("spk-0001 i want thai food\nspk-0002 i want indian food", "They could be separate utterances"),
    ('[{"utt": 1, "text": "a", "score": -1}, {"utt": 2, "text": "a", "score": -2}]', "differ in 'utt'"),
    ('[{"text": "thai", "score": -1}, {"text": "tie"}]', "sentence 2: it has no score"),
    ("thai:1:0.5 food:2:0.5 north:1:0.5", "'north:1:0.5' goes back to an earlier step"),
    ("r 1 0.1 0.3 thai 0.7\nr 1 0.1 0.3 tie 0.3", "line 2: it starts when line 1 does"),
    ("r 1 0.1 0.3 thai\nr 1 0.4 0.3 food\nr 1 0.1 0.32 tie", "line 3: it starts when line 1 does"),
    ("call,utterance,step,word,score\nA,1,1,thai,0.5\nB,1,1,north,0.5", "row 3: its column call differs"),
    ("u-1 -0.5\nu-2 -1.5", "this has scores but no words"),
    ("i want thai food\ni want tie food\nwant thai food", "(see --format nbest, --format text)"),
    ("call_007 i want thai food", "(see --format transcripts, --reference)"),
    ("<eps> 0\nthai 1\nfood 2", "this is a words.txt"),
    ("cheap thai food\n0.3 cheap tie food\n0.1 cheap hi food", "line 1: it has no key or score"),
    ("utt1\tthai food\t-1.2\nutt1\ttie food\t-2.0", "line 1: 'utt1' is not a spoken word"),
    ("thai food -10.2\ntie food -11.0\nhi food -1", "line 3: its score, -1, seems to be cut off"),
    ("time,candidate,likelihood\n0.1,thai,0.6", "the header has no step, word or score column"),
    ("310 thai food\n308 tie food\n315 hi food", "say which they are (see --score-domain)"),
    ("-12.5 thai food\n-11.5 tie food", "say which they are (see --score-domain)"),
    ("0.4 thai food\n0.9 tie food", "say which they are (see --score-domain)"),
    ("thai food -310.2 -4.1\ntie food -311.0 -4.5", "line 1: it has several columns of numbers"),
    ("-9 -1 2 thai food\n-9 -2 2 tie food\n-9 -3 2 hi", "line 3: expected an acoustic score"),
    ("NBestList1.0\n(-30) thai\n-31 tie", "line 3: expected a score in brackets"),
    ("NBestList2.0\n(-30) thai ( st: 0 et: 1 g: -1", "line 2: expected a word and ( st:"),
    ("thai (a_1)\ntie (a_2)\nhi", "line 3: it does not end in an id"),
    ("r 1 0.1 0.2 a 0.9\nr 1 0.3 0.2 0.8", "line 2: '0.8' stands where the word should"),
    ("r 1 0.1 0.2 a\nr 1 0.3 0.2 b\nr 1 0.1 0.2 a", "line 3: it starts when line 1 does"),
    ("clip,turn,step,word,score\nA,1,1,a,0.6\nB,1,1,b,0.6", "its rows differ in the column 'clip'"),
    ('{"text": "a", "result": [{"word": "a", "conf": 1,000000}]}', "a number has a decimal comma"),
    ('{"text": "a", "result": [{"word": "a", "conf": -1}]}', "step 1: 'a': the probability -1 is negative"),
    ('{"NBest": [{"Lexical": "a", "Confidence": NaN}]}', "nbest[0].confidence: 'nan' is not a finite"),
]

PAST_LIMITS = [
    (lambda: gzip.compress(bytes(10**6)) * 101, limits.FILE_BYTES),
    (lambda: zipped("xl/workbook.xml", bytes(limits.WORKBOOK_BYTES.most + 1)), limits.WORKBOOK_BYTES),
    (lambda: "[" * 100_000, limits.JSON_DEPTH),
    (lambda: '{"dialogs":' * 101 + "1" + "}" * 101, limits.JSON_DEPTH),
    (lambda: "[" + "{}," * limits.JSON_CONTAINERS.most, limits.JSON_CONTAINERS),
    (lambda: "user: a" + "\n" * (limits.LINES.most + 1), limits.LINES),
    (lambda: "user: " + "a " * (limits.STEPS.most + 1), limits.STEPS),
    (lambda: "user: a\n" * (limits.TURNS.most + 1), limits.TURNS),
    (lambda: "user: " + "a" * (limits.WORD_LENGTH.most + 1), limits.WORD_LENGTH),
    (lambda: "u [ " + "a 0 " * (limits.HYPOTHESES.most + 1) + "]", limits.HYPOTHESES),
    (lambda: "numaligns 999999999", limits.STEPS),
    (lambda: b"u \0B\x04\xff\xff\xff\x7f", limits.STEPS),
    (lambda: "0.5 a\n" * (limits.NBEST_SENTENCES.most + 1), limits.NBEST_SENTENCES),
    (lambda: f"0.5 {'a ' * (limits.ALIGNED_WORDS.most + 1)}\n0.5 b", limits.ALIGNED_WORDS),
]


@pytest.mark.parametrize(("content", "message"), CASES, ids=[message for _, message in CASES])
def test_message(content, message):
    said = refusal(content)
    assert said.startswith("file.ext: ")
    assert message in said


@pytest.mark.parametrize(("make", "limit"), PAST_LIMITS, ids=[limit.what for _, limit in PAST_LIMITS])
def test_limits(make, limit):
    assert str(limit.exceeded()) in refusal(make())
