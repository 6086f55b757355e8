import gzip
import io
import json
import sys

import pytest

import tracker
from tracker.beliefs import Ontology
from tracker.cli import main
from tracker.conversation import Policy, Reply
from tracker.conversation.callers import Caller, draw_goals, real_voices, simulated_voices
from tracker.corpora.dstc2.corpus import Corpus

NEWCOMER = (
    "cheap thai food",
    "in the north",
    "no, make it the east",
    "what's the phone number?",
    "thanks, bye",
)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run_command(line, typed=""):
        monkeypatch.setattr(sys, "argv", ["cnet-tracker", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or capsys.readouterr()

    return run_command


def test_a_newcomer_changes_their_mind_and_gets_a_phone_number():
    call = tracker.Conversation(tracker.load_model())
    assert call.reply.acts == "welcomemsg()" and call.reply.venue is None
    _, first, second, answer, bye = map(call.hear, NEWCOMER)
    assert (first.venue["area"], second.venue["area"], second.venue["food"]) == ("north", "east", "thai")
    assert second.venue["phone"] in answer.text and bye.acts == "bye()"
    assert call.model.track(call.dialog) == call.beliefs


def test_starting_again_begins_a_new_dialog_and_a_refused_turn_changes_nothing():
    call = tracker.Conversation()
    call.hear(tracker.Cnet.from_text("thai food"))
    assert call.hear("let's start again").acts == "welcomemsg()"
    with pytest.raises(tracker.InputError, match="bracket"):
        call.hear("(cheap")
    assert call.hear("cheap please").acts == "request(food)"
    assert [len(each.turns) for each in (*call.earlier, call.dialog)] == [2, 1]


def test_chat_saves_a_dialog_that_track_reads(run):
    out, errors = run("chat -o call.json", "\n".join(["", "(oops", *NEWCOMER]))
    assert "didn’t hear" in out and "01632" in out and "That turn was not read" in errors
    [dialog] = json.loads(run("track call.json --json").out)["dialogs"]
    assert len(dialog["turns"]) == 6 and dialog["turns"][-1]["goals"]["area"]["east"] > 0.9
    assert "an input" in run("chat --venues call.json -o call.json")


def test_chat_writes_what_the_files_name_says(run, tmp_path):
    run("chat -o call.txt.gz", "thai food")
    assert b"user: thai food" in gzip.decompress((tmp_path / "call.txt.gz").read_bytes())
    assert ".xlsx files are not written" in run("chat -o call.xlsx", "thai food")


def test_callers_ask_nothing_of_a_slot_with_no_named_value():
    policy = Policy.of(Ontology.of({"drink": ["tea"], "size": []}, ()))
    assert draw_goals(policy, 2, 0) == [{"drink": "tea"}] * 2
    with pytest.raises(tracker.InputError, match="no venue has a value"):
        draw_goals(Policy.of(Ontology.of({"size": []}, ())), 2, 0)


def test_simulated_errors_cost_offers_and_a_tracker_ties_with_itself(run):
    clean = json.loads(run("simulate --calls 40 --word-error-rate 0 --json").out)
    noisy = json.loads(run("simulate --calls 40 --word-error-rate .6 --against cnet-gru-everyday --json").out)
    assert clean["calls"] == 40 and clean["success"] == 1 and clean["turns"] < noisy["turns"]
    assert clean["first_offer_right"] > noisy["first_offer_right"] == noisy["against"]["first_offer_right"]
    assert [noisy["against"][each] for each in ("difference", "low", "high")] == [0, 0, 0]
    assert "more than one" in run("simulate --calls 1 --word-error-rate .6 --against keywords").out
    assert "not both" in run("simulate --split dev --word-error-rate .1")


def test_a_caller_answers_truly():
    policy = Policy.of(tracker.load_model().ontology)
    [goal] = draw_goals(policy, 1, 0)
    caller = Caller(goal, simulated_voices([goal], 0, 0), "seed")
    wrong = "north" if goal["area"] != "north" else "south"

    def answer(acts):
        reply = Reply(tracker.Turn(tracker.Cnet(), acts).acts, "", "")
        return " ".join(caller.answer(reply).best_path())

    assert goal["food"] in answer("request(food)")
    assert answer(f"expl-conf(area={wrong})").startswith("no")
    assert not answer(f"expl-conf(area={goal['area']})").startswith("no")
    assert goal["area"] in answer(f"canthelp(food={goal['food']}, area={wrong})")


def test_real_voices_have_the_meaning_that_they_are_filed_under(dstc2_dir):
    calls = list(Corpus(dstc2_dir).calls("dev"))
    said = {id(turn.cnet): turn.transcript for call in calls for turn in call.dialog.turns}
    thai = real_voices(calls)[frozenset(tracker.Turn(tracker.Cnet(), "inform(food=thai)").acts)]
    assert len(thai) > 5 and all("thai" in said[id(cnet)] for cnet in thai)
