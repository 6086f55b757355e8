"""Fine-tuning adds what the labels teach, and keeps what the model knew."""

import pytest

import tracker
from tests.cli.test_notes import run
from tests.made_up import coffee_dialogs, random_model
from tests.model.models import CONFIGS, flat
from tests.model.sentences import accuracies
from tests.training.dishes import DISHES, TAUGHT, UNSEEN, dish_dialogs
from tracker.beliefs import Ontology
from tracker.model.vocabulary import Vocabulary
from tracker.training.everyday.lexicon import Lexicon
from tracker.training.growing import grown
from tracker.training.tuning import tune


def test_five_new_dishes_are_learnt_in_new_wording_and_the_old_skill_stays(tmp_path):
    (data := tmp_path / "orders.json").write_text(tracker.write(dish_dialogs(TAUGHT, 40), "json"))
    said = run(
        "train", "--from", "cnet-gru-everyday", "--data", data, "-o", tmp_path / "tuned.safetensors"
    ).stdout
    assert "5 values" in said and "8 dialogs held out" in said
    old, tuned = tracker.load_model(), tracker.load_model(tmp_path / "tuned.safetensors")
    assert set(DISHES) <= set(tuned.ontology.goals["food"])
    assert tracker.compare(tuned, old, dish_dialogs(UNSEEN, 60, seed=2)).accuracies[0] >= 0.9
    before, after = (accuracies(each, "sentences", "first") for each in (old, tuned))
    assert sum(after.values()) / len(after) >= sum(before.values()) / len(before) - 0.03


def test_a_model_that_has_gained_a_slot_is_tuned_again():
    dialogs = [
        tracker.parse(f"user: thai food, {kind} parking\ngoals: food=thai, parking={kind}")
        for kind in ("free", "paid")
    ]
    once = tune(tracker.load_model(), dialogs, epochs=1).model
    again = tune(once, dialogs, epochs=1)
    assert again.model.ontology == once.ontology and again.kept > 0.9
    with pytest.raises(tracker.InputError, match="DSTC2's slots, and parking is not one"):
        Lexicon(once.ontology)


def test_a_grown_model_believes_what_it_did():
    model, dialog = random_model(CONFIGS["bigru-match"]), tracker.parse("user: thai zorblax\nuser: north")
    ontology = Ontology.of(model.ontology.goals, (*model.ontology.requests, "parking"))
    wider = grown(model, Vocabulary((*model.vocabulary.words, "zorblax")), ontology)
    assert flat(wider.track(dialog))[:, :-1] == pytest.approx(flat(model.track(dialog)), abs=1e-5)


def test_labels_of_another_domain_and_options_for_a_new_network_are_refused(tmp_path):
    with pytest.raises(tracker.InputError, match="train a new model"):
        tune(tracker.load_model(), coffee_dialogs(5))
    with pytest.raises(tracker.InputError, match="--state is for a new model"):
        run("train", "--from", "cnet-gru", "--state", 64, "-o", tmp_path / "a")
