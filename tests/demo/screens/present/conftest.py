import pytest

import demo.screens.present.commands  # noqa: F401 (enters the talk's commands in the table)
from demo.workspace.resources import examples
from demo.workspace.session import Session
from demo.workspace.talk import talk_of


@pytest.fixture
def talk():
    """On the talk's own dialog."""
    talk = talk_of(Session(examples()[0], "cnet-gru"))
    talk.show_own_dialog()
    return talk
