"""The turns of a call that Python adds, and its venues."""

import pytest

import tracker
from demo.workspace import calls
from demo.workspace.commands import handle
from demo.workspace.opening import upload
from demo.workspace.resources import examples
from demo.workspace.session import Page, Session
from demo.workspace.takes import SPEECH_FOLDER
from tests.made_up import tiny_model
from tracker.errors import InputError
from tracker.model import DEFAULT_MODEL


@pytest.fixture
def call():
    session = Session(examples()[0], DEFAULT_MODEL)
    handle(session, {"do": "new_call"})
    return session


def test_the_app_holds_the_call_that_the_library_does(call):
    library, replies = tracker.Conversation(), []
    for said in ("(thai .5 | indian .5) food", "thai", "in the north", "cheap", "the phone number"):
        handle(call, {"do": "say", "value": said})
        replies.append(library.hear(said).text)
    assert call.dialog.turns == library.dialog.turns
    assert [each["own"]["text"] for each in calls.replies(call)["replies"]] == replies


def test_noise_gives_rivals_and_keeps_what_was_typed(call):
    said = "i would like a cheap thai restaurant in the north of town"
    handle(call, {"do": "say", "value": said, "noise": 0.5})
    [turn] = call.dialog.turns
    assert turn.transcript == said and turn.cnet.arc_count > len(turn.cnet.steps)


def test_starting_again_keeps_the_old_call(call):
    for said in ("thai food", "start again"):
        handle(call, {"do": "say", "value": said})
    assert [(each.id, len(call.edited(each).turns)) for each in call.recent] == [("Call 2", 1), ("Call 1", 2)]


@pytest.mark.parametrize("command", [{"do": "say", "value": "(thai .6"}, {"do": "hear", "sound": "bm9pc2U="}])
def test_a_refused_turn_gets_a_message_and_the_call_goes_on(call, command):
    handle(call, command)
    assert call.message and not call.is_edited


def test_bad_venues_change_nothing_and_those_of_another_domain_are_set_aside(call):
    calls.use_venues(call, "mine.csv", b"Name;Food;Area;Price\nThe Mill;Thai;north;cheap")
    with pytest.raises(InputError, match="it is empty"):
        calls.use_venues(call, "empty.csv", b" ")
    assert calls.town_of(call).venues.about == "1 venue from mine.csv."
    call.use_own_model(tiny_model())
    assert "do not fit this model" in calls.town_of(call).notes[0]


@pytest.mark.parametrize(
    ("page", "is_own", "joins"), [("Inspect", False, False), ("Corpus", True, False), ("Play", True, True)]
)
def test_a_sound_joins_only_ones_own_dialog_in_sight(call, pocketsphinx, page, is_own, joins):
    call.page = Page(page)
    call.show(call.original if is_own else examples()[0])
    before = call.history
    upload(call, [("lunch.wav", (SPEECH_FOLDER / "lunch-1.wav").read_bytes())])
    assert "restaurant" in call.dialog.turns[-1].cnet.best_path()
    assert (call.history is before) == before.is_touched == joins
