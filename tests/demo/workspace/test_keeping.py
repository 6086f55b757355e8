"""The workspace that a browser keeps, and the files and names in it."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from demo.workspace import calls, desk
from demo.workspace.commands import handle
from demo.workspace.contenders import rival_name
from demo.workspace.keeping import VIEW, Keeping, resume
from demo.workspace.kinds import KEPT_UNDOS
from demo.workspace.opening import follow_file, opening_of, paste, reread, turn_lattice, upload
from demo.workspace.resources import MODEL_VARIABLE, RIVALS_VARIABLE, examples
from demo.workspace.session import File, Session
from demo.workspace.studio import Studio
from demo.workspace.takes import example_hearings
from demo.workspace.talk import talk_of
from tests.demo.conftest import LUNCH, retype
from tests.demo.workspace.views import VERSION_1, VERSION_2, workspace_file
from tests.made_up import random_model, tiny_model
from tracker import Hold
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.formats import ScoreDomain, dialog_file, read_bytes, write
from tracker.model.config import NetworkConfig
from tracker.model.files import model_from_bytes, model_to_bytes

HERE = Path(__file__).parent
CALLS = tuple(replace(LUNCH, id=f"call {number}") for number in range(3))
VENUES = b"name,food,area,pricerange\nThe Mill,thai,north,cheap\n"


def fresh():
    return Session(examples()[0], "cnet-gru")


class Browser(dict):
    """Its storage. Each tab puts and drops entries as demo/host/keeper.py has it do."""

    def open_tab(self):
        tab = fresh()
        tab.notice, _ = resume(tab, dict(self), tab.state(Keeping))
        tab.held = self.keys() - tab.state(Keeping).unread
        return self.keep(tab)

    def keep(self, tab):
        entries, held = tab.state(Keeping).entries(tab), getattr(tab, "held", set())
        self.written = {key: text() for key, text in entries.items() if key not in held or key == VIEW}
        self.update(self.written)
        for key in held - entries.keys():
            self.pop(key, None)
        tab.held = set(entries)
        return tab


def reloaded(session):
    session.held = set()
    (browser := Browser()).keep(session)
    tab = browser.open_tab()
    assert tab.notice == ""
    return tab


def rescore(session, value):
    handle(session, {"do": "score", "turn": 1, "arc": 0, "value": str(value)})
    assert not session.message


def thai(dialog):
    return dialog.turns[1].cnet.scores()[0]["thai"]


def version_1(**more):
    """As keeper.mjs hands it over. Never change the fixture."""
    kept = json.loads((HERE / "workspace1.json").read_text())
    parts = {f"part:{name}": text for name, text in kept["parts"].items()}
    return {"1:tab:a": json.dumps({"index": kept["index"]} | parts | more)}


def test_a_version_1_workspace_is_taken_over_whole():
    browser = Browser(version_1())
    browser.open_tab()
    assert "1:tab:a" not in browser
    session = browser.open_tab()
    assert (session.notice, session.snapshot()) == ("", VERSION_2)
    assert session.files == [session.file, File("", CALLS[2:])] and session.file == File("calls.json", CALLS)
    assert thai(session.edited(CALLS[1])) == 0.2
    assert [list(each.ontology.goals) for each in session.own_models.values()] == [["size"]]
    talk = talk_of(session)
    assert (talk.stage.place, talk.stage.unit) == ("5.2", 3)
    assert (talk.loan.subject, talk.loan.dialog, talk.loan.turn) == (VERSION_1.original, CALLS[0], 1)
    session.undo()
    assert session.dialog == VERSION_1.original


@pytest.mark.parametrize("journal", ["[null]", "{", '[{"command": 3}]', "7"])
def test_a_damaged_journal_costs_nothing_else(journal):
    assert Browser(version_1(journal=journal)).open_tab().snapshot() == VERSION_2


def test_a_journals_edits_are_made_or_else_quoted():
    commands = [{"do": "score", "turn": 0, "arc": 0, "value": "0.3"}, {"do": "utterance", "value": "sushi"}]
    session = Browser(version_1(journal=json.dumps([{"command": each} for each in commands]))).open_tab()
    assert session.dialog.turns[0].cnet.scores()[0]["cheap"] == 0.3
    assert "'sushi'" in session.notice


def furnished():
    """What workspace2.json holds."""
    session = fresh()
    session.open(File("calls.json", CALLS), turn=1)
    rescore(session, 0.2)
    paste(session, "((('thai',0.9,1),('tie',0.1,1),),)")
    session.add_model(
        model_from_bytes(
            model_to_bytes(random_model(NetworkConfig(embedding=2, dense=2, state=2, combination=2))), "mine"
        )
    )
    calls.use_venues(session, "town.csv", VENUES)
    upload(session, [("mine.md", b"# One\n---\n# Two\n![](a.svg)"), ("a.svg", b"<svg/>")])
    talk_of(session).go_to("2")
    session.intervene([Hold("update", 1.0, units="food")])
    return session


def assert_is_furnished(session):
    assert thai(session.edited(CALLS[0])) == 0.2
    assert turn_lattice(session)[0].arc_count == 2
    assert list(session.own_models) == ["mine (uploaded)"]
    assert calls.town_of(session).venues.rows[0]["name"] == "The Mill"
    assert talk_of(session).written.before.name == "Two" and not talk_of(session).script.deck.mistakes
    assert session.model.interventions == (Hold("update", 1.0, units="food"),)


def test_every_kind_of_work_comes_back():
    session = furnished()
    session.state(Studio).takes.append(take := example_hearings()["rescue"].take)
    assert_is_furnished(other := reloaded(reloaded(session)))
    assert other.snapshot() == session.snapshot()
    [kept] = other.state(Studio).takes
    assert [(each.cnet, each.lattice) for each in kept.heard.values()] == [
        (each.cnet, each.lattice) for each in take.heard.values()
    ]
    assert kept.recording.samples == pytest.approx(take.recording.samples, abs=1e-4)


@pytest.mark.parametrize("form", ["fixture", "fresh", "reformatted"])
def test_a_workspace_file_opens_beside_ones_own_work_and_only_once(form):
    data = workspace_file(furnished()) if form == "fresh" else (HERE / "workspace2.json").read_bytes()
    if form == "reformatted":
        data = json.dumps(json.loads(data), sort_keys=True, indent=4).encode("utf-8-sig")
    session = fresh()
    retype(session, "korean food")
    for _ in range(2):
        upload(session, [("workspace.json", data)])
    assert not opening_of(session).refusals
    assert_is_furnished(session := reloaded(session))
    assert len(session.files) == 2 and session.edited(examples()[0]) != examples()[0]


def test_a_file_can_be_read_another_way_after_a_reload(session):
    upload(session, [("a.sau", b"utt [ 1 0.6 2 0.4 ]"), ("words.txt", b"<eps> 0\nthai 1\ntie 2")])
    upload(session, [("b.nbest", b"u-1 -1 thai food\nu-2 -2 tie food")])
    reread(session, lambda: opening_of(session).desk.files[0].read(system="request(food)"))
    follow_file(other := reloaded(session))
    reread(other, lambda: opening_of(other).desk.files[0].read(score_domain=ScoreDomain.LOG10))
    [turn] = other.dialog.turns
    assert (turn.cnet.scores()[0]["thai"], turn.acts[0].name) == (pytest.approx(10 / 11), "request")
    other.file = other.files[1]
    follow_file(other)
    reread(other, lambda: opening_of(other).desk.files[0].read(system="reqmore()"))
    assert (other.dialog.turns[0].cnet.best_path(), other.dialog.turns[0].acts[0].name) == (
        ["thai"],
        "reqmore",
    )
    assert len(other.files) == 2 and not opening_of(other).refusals


def test_of_too_large_a_file_only_the_dialogs_are_kept(session, monkeypatch):
    monkeypatch.setattr(desk, "KEPT_BYTES", 10)
    paste(session, "user: thai food")
    follow_file(other := reloaded(session))
    assert other.dialog == session.dialog and not opening_of(other).desk.files


def test_work_that_compresses_very_well_comes_back(session):
    session.open(File("same.json", (Dialog("long", LUNCH.turns * 3000), LUNCH)), 1)
    assert reloaded(session).files == session.files


def test_a_tuned_model_is_still_set_against_the_one_that_it_came_from(session):
    session.use_own_model(model_from_bytes(model_to_bytes(tiny_model()), "cnet-lstm-tuned"))
    session.rival = "cnet-lstm"
    assert rival_name(reloaded(session)) == "cnet-lstm"


def test_a_model_and_rival_that_the_command_newly_names_win_once_over_the_kept_ones(session, monkeypatch):
    session.use_model("cnet-lstm")
    session.rival = "1best-gru"
    rescore(session, 0.2)
    (browser := Browser()).keep(session)
    monkeypatch.setenv(MODEL_VARIABLE, "cnet-gru")
    monkeypatch.setenv(RIVALS_VARIABLE, "rules.py:track")
    tab = browser.open_tab()
    assert (tab.model_name, tab.rival, tab.dialog) == ("cnet-gru", "rules.py:track", session.dialog)
    tab.use_model("cnet-lstm")
    tab.rival = "1best-gru"
    browser.keep(tab)
    later = browser.open_tab()
    assert (later.model_name, later.rival) == ("cnet-lstm", "1best-gru")


def test_a_reset_can_be_undone_after_leaving_the_dialog_and_reloading(session):
    session.open(File("calls.json", CALLS))
    rescore(session, 0.2)
    edited = session.dialog
    session.reset()
    session.show(CALLS[1])
    again = reloaded(reloaded(session))
    again.show(CALLS[0])
    assert again.turn == 1
    again.undo()
    assert again.dialog == edited


def test_the_latest_edits_can_still_be_undone_and_redone(session):
    for count in range(KEPT_UNDOS + 5):
        rescore(session, count / 100)
    session.undo()
    other = reloaded(session)
    for step in ["redo", *["undo"] * (KEPT_UNDOS + 1)]:
        for each in (session, other):
            handle(each, {"do": step})
        assert other.dialog == session.dialog


def test_500_edited_dialogs_all_come_back_and_an_edit_writes_only_its_own(session):
    many = tuple(replace(LUNCH, id=str(number)) for number in range(500))
    session.open(File("many.json", many))
    for dialog in many:
        session.show(dialog)
        rescore(session, 0.2)
    (browser := Browser()).keep(session)
    other = browser.open_tab()
    assert browser.written.keys() == {VIEW}
    assert {
        thai(each) for each in read_bytes(write(other.all_edited(other.dialogs)).encode(), "a").dialogs
    } == {0.2}
    rescore(other, 0.3)
    assert len(browser.keep(other).held) == len(browser) == 502 and len(browser.written) == 2


def test_two_tabs_that_change_one_dialog_both_keep_their_version(session):
    rescore(session, 0.1)
    (browser := Browser()).keep(session)
    tabs = browser.open_tab(), browser.open_tab()
    for tab, score in (*zip(tabs, (0.2, 0.3), strict=True), (tabs[0], 0.4)):
        rescore(tab, score)
        browser.keep(tab)
    assert "both versions" in browser.open_tab().notice
    last = browser.open_tab()
    assert (last.notice, thai(last.dialog)) == ("", 0.4)
    assert sorted(thai(each.current.dialog) for each in last.histories) == [0.3, 0.4]


def test_a_talks_draft_never_replaces_what_another_tab_wrote():
    (browser := Browser()).keep(furnished())
    browser["2:draft:a"] = json.dumps({"subject": "mine.md", "text": "# Unsent\n![](a.svg)"})
    browser.open_tab()
    script = talk_of(browser.open_tab()).script
    assert (script.file.data, script.deck.mistakes) == (b"# Unsent\n![](a.svg)", ())
    assert script.talks["mine.md"].data.startswith(b"# One") and len(script.talks) == 3


def test_a_second_model_of_the_same_name_stays_beside_the_first(session):
    models = [
        model_from_bytes(model_to_bytes(each), "mine")
        for each in (tiny_model(), random_model(NetworkConfig()))
    ]
    assert [session.add_model(each) for each in (*models, models[0])] == [
        "mine (uploaded)",
        "mine 2 (uploaded)",
        "mine (uploaded)",
    ]
    assert sorted(reloaded(session).own_models) == sorted(session.own_models)


def test_any_one_damaged_entry_is_reported_stays_stored_and_spares_the_others():
    (whole := Browser()).keep(furnished())
    for key in whole.keys() - {VIEW}:
        browser = Browser(whole | {key: whole[key][:-9]})
        assert "1 piece of kept work stayed unopened" in browser.open_tab().notice
        assert browser[key] == whole[key][:-9]
        work = (each for each in whole if each != VIEW and ":dialog:" not in each)
        assert set(work) <= browser.keys()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"3:dialog:a": "abc"}, "newer release"),
        ({"2:hologram:a": "abc"}, "newer release"),
        ({"1:tab:a": '{"index": "2.abc"}'}, "newer release"),
        ({"2:draft:a": "[null]"}, "damaged"),
        ({"what": ""}, "damaged"),
    ],
)
def test_what_cannot_be_read_is_never_dropped(entry, cause):
    session = (browser := Browser(entry)).open_tab()
    assert cause in session.notice and session.snapshot() == fresh().snapshot()
    assert entry.items() <= browser.items()


def test_a_shared_server_refuses_a_costly_dialog_from_a_file_or_a_browser():
    costly, shared = Dialog("costly", LUNCH.turns * 1000), Session(LUNCH, "cnet-gru", is_shared=True)
    with pytest.raises(InputError, match="too large for a shared server"):
        shared.open(File("costly.json", [costly]))
    private = fresh()
    private.show(costly)
    (browser := Browser()).keep(private)
    assert "too large for a shared server" in resume(shared, browser, Keeping())[0]
    assert (shared.dialog, shared.files) == (LUNCH, [])


def test_a_saved_dialog_opens_with_the_model_and_cleaning_that_were_in_view(session):
    session.use_model("cnet-lstm")
    session.cleaning = replace(session.cleaning, threshold=0.4)
    session.intervene([Hold("forget", 0.0, units="food")])
    upload(other := fresh(), [("lunch.json", dialog_file.write([session.dialog], session.setup).encode())])
    assert (other.model_name, other.trace.beliefs) == ("cnet-lstm", session.trace.beliefs)
    elsewhere = replace(session.setup, model="/home/theirs.safetensors")
    upload(other := fresh(), [("lunch.json", dialog_file.write([session.dialog], elsewhere).encode())])
    assert "is not here" in other.message and other.model_name == "cnet-gru"


def test_a_new_dialog_is_saved_under_its_own_name(session):
    session.new_dialog()
    retype(session, "thai food")
    session.describe(session.history, " Friday\tlunch ", "Mine.")
    [saved] = read_bytes(write([session.dialog]).encode(), "saved.json").dialogs
    assert (saved.id, saved.source) == ("Friday lunch", "Mine.")
    session.new_dialog()
    assert (session.dialog.id, session.dialog.turns[0].cnet.steps) == ("My dialog 2", ())


def test_an_examples_advice_goes_with_its_words():
    session = fresh()
    rescore(session, 0.2)
    assert session.dialog.source == session.original.source
    retype(session, "korean food")
    assert session.dialog.source == f"Edited from the example “{session.original.id}”."
    session.undo()
    assert session.dialog.source == session.original.source


def test_the_missing_mass_can_be_dragged_to_both_ends_and_back(session):
    retype(session, "(thai 0.3 | tie 0.1)")
    for value in ("1", "0", "0.2"):
        handle(session, {"do": "score", "turn": 1, "empty_step": 0, "value": value, "gesture": "drag"})
    assert session.dialog.turns[1].cnet.scores() == [pytest.approx({"thai": 0.6, "tie": 0.2, "<eps>": 0.2})]
