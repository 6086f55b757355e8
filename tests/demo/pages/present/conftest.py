import pytest

from demo.pages.present.talk import Talk
from demo.workspace.resources import examples
from demo.workspace.session import Session


@pytest.fixture
def talk():
    """On the talk's own dialog."""
    talk = Talk(Session(examples()[0], "cnet-gru"))
    talk.show_own_dialog()
    return talk
