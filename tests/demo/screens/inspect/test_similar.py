from demo.kit import sources
from demo.screens.inspect.panels import similar
from demo.workspace.commands import handle
from demo.workspace.session import File
from tests.demo.clicks import commands_in
from tests.demo.conftest import LUNCH
from tracker import Cnet, Dialog, Turn
from tracker.analysis import index_steps
from tracker.figures.selection import Selection

TWIN = Dialog("<b>twin", (*LUNCH.turns, Turn(Cnet.from_text("<img>"))))


def test_the_nearest_step_is_its_twin_and_opens(session):
    session.open(File("calls.json", [LUNCH, TWIN]), turn=1)
    session.go_to(1, Selection(0))
    collection = sources.chosen(session)
    assert "Find steps like this one" in similar.regions(session, collection, None)["invitation"]
    listed = similar.regions(session, collection, index_steps(session.model, collection))["alike"]
    assert "<img" not in listed
    assert "<b>" not in listed
    assert listed.count("<mark>thai") == 1
    handle(session, commands_in(listed, "open_similar")[0])
    assert (session.dialog, session.turn, session.selection) == (TWIN, 1, Selection(0))
