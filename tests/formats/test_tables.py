import pytest

from tests.formats.reading import assumed, cnets, reading_of, workbook
from tracker.dialog.acts import parse_acts
from tracker.formats import ScoreDomain

LUNCH = [[{"thai": 0.6, "<eps>": 0.4}, {"food": 1.0}]]
ROWS = [["Step", "Word", "Score"], [1, "thai", 0.6], [1, None, 0.4], [2, "food", 1]]

TABLES = {
    "semicolons": "STEP;WORD;SCORE\n1;thai;0,6\n1;<eps>;0,4\n2;food;1",
    "tabs": "step\tword\tscore\n1\tthai\t0.6\n1\t\t0.4\n2\tfood\t1",
    "quoted decimal commas": '"step","word","score"\n1,thai,"0,6"\n1,<eps>,"0,4"\n2,food,1',
    "spaces": "step  word  score\n   1  thai   0.6\n   1  <eps>  0.4\n   2  food   1",
    "Markdown": "| step | word | score |\n|--:|---|---|\n| 1 | thai | 0.6 |\n| 1 | | 0.4 |\n| 2 | food | 1 |",
    "title and empty rows": "sep=;\nMy cnet;;\n;;\nstep;word;score\n1;thai;.6\n;;\n1;;.4\n2;food;1\n;;",
    "percent signs": "step;word;score\n1;thai;60%\n1;<eps>;40,0 %\n2;food;100%",
    "bare percentages": "step,word,score\n1,thai,60\n1,<eps>,40\n2,food,100",
    "logs": "step,word,score\n1,thai,-0.510826\n1,<eps>,-0.916291\n2,food,0",
    "other names and order": ",Probability,Token,Slot\n0,1,food,10\n1,0.6,thai,9\n2,0.4,<eps>,9",
    "merged cells": "turn,step,word,score\n1,1,thai,0.6\n,,<eps>,0.4\n,2,food,1",
    "totals": "step,word,score\n1,thai,0.6\n1,,0.4\n2,food,1\nTotal,,2",
    "repeated header": "step,word,score\n1,thai,0.6\n1,,0.4\nstep,word,score\n2,food,1",
    "workbook": workbook(cnet=ROWS),
    "workbook with notes": workbook(
        notes=[["Read me"]], cnet=[["Lunch"], [], *([None, *row] for row in ROWS)]
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_ways_to_save_a_table(name):
    assert cnets(TABLES[name]) == LUNCH


def test_a_guessed_domain_is_reported_and_can_be_changed():
    assert assumed(reading_of(TABLES["bare percentages"]))["score_domain"] is ScoreDomain.PERCENT
    assert cnets("step,word,score\n1,a,1", score_domain=ScoreDomain.PERCENT) == [[{"a": 0.01}]]
    assert cnets("step,word,score\n1,a,1", score_domain=ScoreDomain.COST) == [[{"a": 0.36788}]]


def test_dialogs_turns_and_acts():
    table = "dialog,turn,system,step,word,score\na,10,request(food),1,y,1\nb,1,,1,z,1\na,2,,1,x,1"
    first, second = reading_of(table).dialogs
    assert (first.id, second.id) == ("a", "b")
    assert [turn.cnet.best_path() for turn in first.turns] == [["x"], ["y"]]
    assert first.turns[1].acts == parse_acts("request(food)")


def test_each_sheet_with_a_table_is_a_dialog():
    assert [dialog.id for dialog in reading_of(workbook(one=ROWS, two=ROWS)).dialogs] == ["one", "two"]


def test_a_workbooks_numbers_and_formulas_are_words():
    rows = [ROWS[0], [1, "=1+1", 1], [2, 7, 1], [3, "NA", 1]]
    assert cnets(workbook(cnet=rows)) == [[{"=1+1": 1.0}, {"7": 1.0}, {"NA": 1.0}]]


@pytest.mark.parametrize(("heading", "score"), [("score (log10)", -0.30103), ("score (cost)", 0.693147)])
def test_a_heading_names_the_kind_of_score(heading, score):
    assert cnets(f"step,word,{heading}\n1,thai,{score}") == [[{"thai": 0.5}]]


@pytest.mark.parametrize("headings", ["start (ms),end (ms)", "start_ms,end_ms", "startMs,endMs"])
def test_a_heading_names_milliseconds(headings):
    reading = reading_of(f"step,word,score,{headings}\n1,thai,1,250,600")
    assert reading.dialogs[0].turns[0].cnet.steps[0].times == (0.25, 0.6)
