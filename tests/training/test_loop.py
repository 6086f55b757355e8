import pytest
from msgspec.structs import replace

from tests.made_up import coffee_dialogs, tiny_model, tiny_recipe
from tracker import Cnet, Dialog, InputError, Turn, parse
from tracker.analysis.evaluation import evaluate
from tracker.corpora.datasets import OwnDialogs
from tracker.dialog import WELCOME
from tracker.training.examples import labels
from tracker.training.loop import train

DATA = OwnDialogs(coffee_dialogs(20))


def weights(model):
    return [each.tolist() for each in model.members[0].parameters()]


def test_a_tiny_model_learns_a_made_up_domain():
    model = tiny_model()
    assert (list(model.ontology.goals), model.ontology.requests) == (["drink", "size"], ("price",))
    scores = evaluate(model, OwnDialogs(coffee_dialogs(seed=1)), "all").scores()
    assert (scores.joint.n, scores.requests.accuracy) == (180, 1)
    assert scores.joint.accuracy > 0.95


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    def stop_after_two(report):
        if report.epoch == 2:
            raise KeyboardInterrupt

    recipe, path, resumed = replace(tiny_recipe(epochs=3), averaging=1), tmp_path / "checkpoint", []
    with pytest.raises(KeyboardInterrupt):
        train(DATA, recipe, checkpoint_path=path, on_epoch=stop_after_two)
    model = train(DATA, recipe, checkpoint_path=path, on_epoch=resumed.append)
    assert [report.epoch for report in resumed] == [3]
    assert weights(model) == weights(train(DATA, recipe))


def test_another_seed_ignores_the_checkpoint_and_gives_other_weights(tmp_path):
    first, second = (
        train(DATA, replace(tiny_recipe(epochs=1), seed=seed), checkpoint_path=tmp_path / "checkpoint")
        for seed in (1, 2)
    )
    assert weights(first) != weights(second)


def test_the_best_epoch_on_dev_is_kept():
    data, reports = OwnDialogs(coffee_dialogs()), []
    model = train(data, tiny_recipe(epochs=4), on_epoch=reports.append)
    best = max(report.dev_accuracy for report in reports[2:])
    assert evaluate(model, data, "dev").scores().joint.accuracy == pytest.approx(best)


def test_a_device_that_cannot_be_used_is_refused():
    with pytest.raises(InputError, match="the device 'cuda:99' cannot be used"):
        train(DATA, tiny_recipe(), device="cuda:99")


def test_extra_dialogs_teach_words_that_the_data_lacks():
    extra = [Dialog("extra", (Turn(Cnet.from_text("a cuppa"), WELCOME, goals=(("drink", "tea"),)),))] * 4
    model = train(DATA, tiny_recipe(epochs=8), extra=extra)
    assert model.knows("cuppa")
    assert model.track(extra[0])[0].top("drink") == "tea"


def test_a_request_is_one_output_in_any_letter_case():
    dialogs = [parse(f"user: the menu\ngoals: drink=tea\nrequests: {name}") for name in ("menu", "Menu")]
    ontology = OwnDialogs(dialogs).ontology
    assert ontology.requests == ("menu",)
    assert labels(dialogs[1], ontology)[1].tolist() == [[1]]
