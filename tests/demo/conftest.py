import pytest
from msgspec.structs import replace

from demo.workspace.history import Version
from demo.workspace.session import Session
from tracker.dialog import WELCOME, Dialog, Turn, edits
from tracker.dialog.acts import parse_acts
from tracker.formats.core.notation import parse_cnet

LUNCH = Dialog(
    "lunch",
    (
        Turn(parse_cnet("(cheap 0.9 | keep 0.1) restaurant"), WELCOME),
        Turn(parse_cnet("(thai 0.6 | italian 0.3 | <eps> 0.1) food"), parse_acts("request(food)")),
    ),
)


@pytest.fixture
def session():
    """On the second turn of a small dialog, whose arcs 0 to 3 are thai, italian, ε and food."""
    session = Session(LUNCH, "cnet-gru")
    session.go_to(1)
    return session


@pytest.fixture(autouse=True)
def no_hidden_faults(caplog):
    """The app turns a fault into a message, which must not hide it from a test."""
    yield
    assert not [each for each in caplog.get_records("call") if each.exc_info and each.name.startswith("demo")]


def retype(session, text):
    """The current turn gets another cnet, as when it is typed in the inspector."""
    session.edit(edits.with_cnet(session.dialog, session.turn, parse_cnet(text)))


def remove_turn(session, index):
    dialog, origins = session.history.current
    version = Version(
        replace(dialog, turns=dialog.turns[:index] + dialog.turns[index + 1 :]),
        origins[:index] + origins[index + 1 :],
    )
    session.record(session.history, version)
