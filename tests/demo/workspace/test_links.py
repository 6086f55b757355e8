import base64
import zlib
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import Version
from demo.workspace.links import TOKEN_LENGTH, UNPACKED, link, open_token, read_token, token_of
from demo.workspace.session import Session
from demo.workspace.stored import Edits, pack
from tests.demo.conftest import retype
from tests.demo.hostile import HOSTILE
from tests.demo.workspace.views import VERSION_1, VERSION_2, VERSION_3, noisy_dialog, unedited
from tracker import parse
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.figures.selection import Belief, Selection

TOKEN = Path(__file__).with_name("version1.txt").read_text().strip()


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_a_version_1_link_opens_whole(session):
    assert read_token(TOKEN) == VERSION_1
    assert open_token(session, TOKEN) == ""
    assert session.snapshot() == VERSION_1
    session.reset()
    assert session.dialog == VERSION_1.original


@pytest.mark.parametrize(("name", "view"), [("version2.txt", VERSION_2), ("version3.txt", VERSION_3)])
def test_a_later_link_opens_whole(session, name, view):
    assert open_token(session, Path(__file__).with_name(name).read_text().strip()) == ""
    assert session.snapshot() == view


def typed(session, name, words):
    session.new_dialog()
    retype(session, words)
    session.describe(session.history, name, "")
    return session.dialog


@pytest.mark.parametrize("with_original", [False, True])
def test_anothers_dialog_of_the_same_name_is_a_dialog_of_its_own(session, with_original):
    sender = Session(resources.examples()[0], "cnet-gru")
    theirs, mine = typed(sender, "My dialog 1", "thai food"), typed(session, "My dialog 1", "cheap food")
    token = token_of(sender.snapshot(), with_original=with_original)
    for _ in range(2):
        assert "'My dialog 1 (from a link)'" in open_token(session, token)
    kept = {each.id: each.turns for each in map(session.edited, session.recent)}
    assert kept == {"My dialog 1": mine.turns, "My dialog 1 (from a link)": theirs.turns}
    for _ in range(5):
        session.undo()
        assert session.dialog.turns != mine.turns


def test_deleted_words_travel_only_if_the_sender_asks():
    sender = Session(parse("user: my number is 12345, thai food"), "cnet-gru")
    retype(sender, "thai food")
    assert read_token(token_of(sender.snapshot())).original == sender.dialog
    assert read_token(token_of(sender.snapshot(), with_original=True)).original == sender.original


def test_an_example_travels_with_its_original():
    sender = Session(resources.examples()[0], "cnet-gru")
    retype(sender, "thai food")
    assert read_token(token_of(sender.snapshot())) == sender.snapshot()


def test_ones_own_address_opens_ones_own_dialog_with_its_history(session):
    retype(session, "korean food")
    history, token = session.history, token_of(session.snapshot())
    session.show(resources.examples()[0])
    assert open_token(session, token) == ""
    assert session.history is history


def test_a_links_dialog_stays_in_the_picker(session):
    open_token(session, token_of(unedited(HOSTILE)))
    session.new_dialog()
    assert session.is_listed(HOSTILE)


@pytest.mark.parametrize(
    "view", [VERSION_1, VERSION_2, VERSION_3, *map(unedited, (HOSTILE, *resources.examples()))]
)
def test_a_view_comes_back_exactly(view):
    assert read_token(token_of(view, with_original=True)) == view


@pytest.mark.parametrize("mangled", [f"{TOKEN}).", f" {TOKEN[:70]}\r\n{TOKEN[70:]}"])
def test_what_mail_programs_add_is_ignored(mangled):
    assert read_token(mangled) == VERSION_1


def test_a_link_cut_anywhere_is_refused():
    for length in range(len(TOKEN)):
        with pytest.raises(InputError, match="damaged"):
            read_token(TOKEN[:length])


@given(st.integers(0, len(TOKEN) - 1), st.characters())
def test_a_changed_letter_never_gives_another_view(position, letter):
    try:
        assert read_token(TOKEN[:position] + letter + TOKEN[position + 1 :]) == VERSION_1
    except InputError as error:
        assert "damaged" in str(error) or "version" in str(error)


def with_arcs(*arcs):
    """Packed by hand, since no `Cnet` holds these."""
    return with_changes([(None, [[[[arcs, None]]]])])


def with_changes(turns=None, **fields):
    edits = Edits.of(VERSION_1.original, Version(VERSION_1.dialog, VERSION_1.origins))
    edits = edits if turns is None else replace(edits, turns=turns)
    return f"3.{pack((VERSION_1.original, edits, msgspec.to_builtins(VERSION_1.on()) | fields))}"


def older_with_arcs(*arcs):
    changes = [
        [(None, [[[arcs, None]], [], "", None, None, None])],
        "cnet-gru",
        0.1,
        True,
        True,
        0,
        None,
        None,
        0,
        None,
    ]
    return f"2.{TOKEN.split('.')[1]}.{pack(changes)}"


REFUSED = {
    "newer": ("4" + TOKEN[1:], "newer release"),
    "too long": ("1." + "a" * TOKEN_LENGTH.most, "characters in a link"),
    "expands": (f"1.{packed(bytes(40 * UNPACKED.most))}.x", "after decompression"),
    "nested": (f"1.{packed(bytes([0x94, 0xA0, 0xA0, 0x90]) + bytes([0x91]) * 100_000)}.x", "damaged"),
    "no arcs": (with_arcs(), "no hypotheses"),
    "not a number": (with_arcs(("thai", float("nan"), 0)), "step 1: 'thai'"),
    "twin arcs": (with_arcs(("thai", 0.5, 0), ("indian", 0.5, 0)), "same id"),
    "an older link's score": (older_with_arcs(("thai", 2.0, 0)), "step 1: 'thai'"),
    "an older link's arcs": (older_with_arcs(("thai", 0.5, 0), ("indian", 0.5, 0)), "same id"),
    "no turns": (with_changes(turns=[]), "no turns"),
    "a turn twice": (with_changes(turns=[(0, None), (0, None)]), "another dialog"),
    "a turn from nowhere": (with_changes(turns=[(9, None)]), "another dialog"),
    "a turn of nothing": (with_changes(turns=[(None, None)]), "incomplete"),
    "threshold": (with_changes(cleaning={"threshold": 7.0}), "from 0 to 1"),
}


@pytest.mark.parametrize(("token", "message"), REFUSED.values(), ids=REFUSED)
def test_a_bad_link_says_why_and_changes_nothing(session, token, message):
    before = session.snapshot()
    assert message in open_token(session, token)
    assert session.snapshot() == before


def test_places_that_do_not_exist_fall_back(session):
    token = with_changes(turn=99, selection=Selection(99, 99), member=99, explained=Belief("food", "no such"))
    assert open_token(session, token) == ""
    assert (session.turn, session.selection.index, session.member, session.explained) == (2, 0, 0, None)


def test_a_link_cannot_name_a_file_and_keeps_its_dialog_without_its_model(session, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "load_model", lambda source: pytest.fail(f"loaded {source}"))
    message = open_token(session, with_changes(model=str(tmp_path / "private.safetensors")))
    assert "is not here" in message
    assert (session.dialog, session.model_name) == (VERSION_1.dialog, "cnet-gru")


@pytest.mark.parametrize("dialog", [noisy_dialog(400), Dialog("a" * UNPACKED.most, HOSTILE.turns)], ids="ab")
def test_no_link_is_written_that_could_not_be_read(dialog):
    assert token_of(unedited(dialog)) is None


def test_a_long_token_stays_out_of_the_request():
    assert link("http://localhost/play", TOKEN) == f"http://localhost/play?view={TOKEN}"
    assert (
        link("http://localhost", "1.a.b", {"scene": "7", "view": "old"})
        == "http://localhost/?scene=7&view=1.a.b"
    )
    token = token_of(unedited(noisy_dialog(20)))
    request, _, fragment = link("http://localhost/", token).partition("#")
    assert len(request) < 50
    assert fragment == token
