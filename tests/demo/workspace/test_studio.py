import pytest

from demo.workspace.sample import sample_dialog, suits
from demo.workspace.studio import SUGGESTED, Studio, choose_recogniser, listener_of, recognisers
from demo.workspace.takes import Hearing, Take, hearing_of
from tests.made_up import coffee_dialogs, tiny_model
from tracker import Cnet, InputError, load_model
from tracker.dialog import edits
from tracker.lattice import Lattice
from tracker.speech import Recognition, hub


def test_a_shared_servers_visitors_get_only_what_is_downloaded(session, monkeypatch, tmp_path):
    monkeypatch.setattr(hub, "local_folder", lambda name: tmp_path if name == SUGGESTED[0] else None)
    assert recognisers(shared=True) == ["pocketsphinx", SUGGESTED[0]]
    assert recognisers(shared=False) == ["pocketsphinx", *SUGGESTED]
    for name in (SUGGESTED[1], str(tmp_path)):
        with pytest.raises(InputError, match="only the recognisers in the list"):
            choose_recogniser(session, name, shared=True)
    assert session.state(Studio).recogniser == "pocketsphinx"
    choose_recogniser(session, SUGGESTED[0], shared=True)
    assert (listener_of(session).recogniser, listener_of(session).fetch) == (SUGGESTED[0], None)


def test_a_turn_with_no_times_keeps_its_recording_through_an_edit():
    cnet = Cnet.from_nbest([("cheap thai food please", -1), ("cheap tie food please", -2)])
    take = Take(None, heard={None: Recognition(Lattice(), cnet)})
    assert hearing_of(edits.set_score(cnet, 1, 0.2), [take]) == Hearing(take, None)
    assert hearing_of(Cnet.from_text("some thai food please"), [take]) is None


def test_another_domains_model_gets_a_dialog_of_its_own_values():
    model = tiny_model()
    dialog = sample_dialog(model)
    assert suits(dialog, model) and not suits(coffee_dialogs(1)[0], load_model("cnet-gru"))
    assert dict(dialog.turns[-1].goals).keys() == {"drink", "size"}
    assert all(turn.cnet.arc_count > len(turn.cnet.steps) for turn in dialog.turns)
    assert all(model.knows(word) for turn in dialog.turns for word in turn.cnet.best_path())
