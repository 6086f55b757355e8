import json

import pytest

from tests.formats.reading import FILES, cnets_of, reading_of
from tracker.dialog.acts import format_acts
from tracker.errors import InputError


def woz(*turns):
    return json.dumps([{"dialogue_idx": 7, "dialogue": turns}])


def test_an_asr_list_becomes_a_cnet_with_its_gold_goal():
    reading = reading_of((FILES / "woz.json").read_text(encoding="utf-8"))
    (turn,) = reading.dialogs[0].turns
    assert (reading.format, cnets_of(reading)) == ("woz", [[{"thai": 0.7, "turkish": 0.3}, {"food": 1.0}]])
    assert (format_acts(turn.acts), turn.goals, turn.requests) == ("welcomemsg()", (("food", "thai"),), ())


def test_acts_and_labels_get_the_spelling_of_dstc2():
    state = [
        {"act": "inform", "slots": [["price range", "cheap"], ["area", "Center"]]},
        {"act": "request", "slots": [["slot", "address"]]},
    ]
    acts = ["price range", ["food", "steak house"]]
    text = woz({"transcript": "Hi."}, {"transcript": "Cheap", "system_acts": acts, "belief_state": state})
    first, second = reading_of(text).dialogs[0].turns
    assert (first.goals, first.cnet.best_path()) == (None, ["Hi."])
    assert format_acts(second.acts) == "request(pricerange) expl-conf(food=steakhouse)"
    assert (second.goals, second.requests) == ((("area", "centre"), ("pricerange", "cheap")), ("addr",))


def test_a_turn_with_no_words_is_refused_by_name():
    with pytest.raises(InputError, match="dialog 7, turn 1: there is neither"):
        reading_of(woz({"belief_state": []}))


def test_an_act_is_read_in_any_case_and_refused_when_mistyped():
    def with_act(act):
        return woz({"transcript": "thai", "belief_state": [{"act": act, "slots": [["food", "thai"]]}]})

    assert reading_of(with_act(" INFORM")).dialogs[0].turns[0].goals == (("food", "thai"),)
    with pytest.raises(InputError, match=r"turn 1: a belief's act is 'inform\.'"):
        reading_of(with_act("inform."))
