import pytest

from demo.workspace.resources import examples, shared_model
from demo.workspace.takes import Hearing, example_hearings, hearing_of
from tests.lattice.helpers import rounded
from tracker.dialog import Cnet, edits

HEARINGS = example_hearings()
TAKES = [hearing.take for hearing in HEARINGS.values()]
SPOKEN = {dialog.id: dialog for dialog in examples() if dialog.id.startswith("Spoken")}


def test_every_spoken_example_is_the_conversion_of_its_stored_lattice():
    turns = [turn for dialog in SPOKEN.values() for turn in dialog.turns]
    found = [hearing_of(turn.cnet, TAKES) for turn in turns]
    assert set(found) == set(HEARINGS.values())
    assert [rounded(turn.cnet) for turn in turns] == [rounded(each.recognition.cnet) for each in found]
    assert all("Synthetic speech" in dialog.source for dialog in SPOKEN.values())


def test_the_cnet_model_is_right_where_the_1best_model_is_wrong():
    """If retraining breaks this, run `python -m demo.speech.make_examples`."""
    dialog = SPOKEN["Spoken, and the cnet’s best path is wrong"]
    said = dict(dialog.turns[0].goals)["food"]
    assert said not in dialog.turns[0].cnet.best_path()
    lattice_has_it = said in HEARINGS["rescue"].recognition.lattice.best_path()
    assert ("The lattice’s own best path does have" in dialog.source) == lattice_has_it
    assert shared_model("cnet-gru").track(dialog)[0].top("food") == said
    assert shared_model("1best-gru").track(dialog)[0].top("food") != said


def test_the_spoken_conversation_is_tracked_rightly():
    dialog = SPOKEN["Spoken lunch order"]
    beliefs = shared_model("cnet-gru").track(dialog)[-1]
    assert {slot: beliefs.top(slot) for slot in beliefs.goals} == dict(dialog.turns[-1].goals)
    assert beliefs.requests["phone"] > 0.5


def test_an_edited_turn_is_still_traced_to_its_recording():
    hearing = HEARINGS["rescue"]
    edited = Cnet(edits.set_score(hearing.recognition.cnet, 0, 0.5).steps[:-1])
    assert hearing_of(edited, TAKES) == hearing


@pytest.mark.parametrize("cnet", [Cnet(), Cnet.from_text("thai"), Cnet.from_scores([{"thai": 1}], [(7, 8)])])
def test_other_turns_have_no_recording(cnet):
    assert hearing_of(cnet, TAKES) is None


def test_each_noise_level_is_told_apart():
    stored = HEARINGS["rescue"]
    clean = Hearing(stored.take, None)
    assert hearing_of(clean.recognition.cnet, TAKES, preferred=stored) == clean
