import tracker
from demo.workspace.rewriting import rewrite


def turns(*lines):
    return tracker.parse("\n".join(f"system: hello()\nuser: {line}" for line in lines)).turns


def test_turns_keep_their_place_in_the_original_through_edits_made_elsewhere(session):
    session.show(original := tracker.Dialog("abc", turns("a", "b", "c")))
    for lines, origins, turn in (
        (("a", "x", "c"), (0, 1, 2), 1),
        (("a", "c"), (0, 2), 1),
        (("a", "c", "d"), (0, 2, None), 2),
    ):
        rewrite(session, turns(*lines))
        assert session.dialog.turns == turns(*lines)
        assert (session.history.current.origins, session.turn) == (origins, turn)
        assert session.dialog.turns[0] is original.turns[0]
    session.undo()
    assert session.dialog.turns == turns("a", "c")
    rewrite(session, turns("a", "b", "c"))
    assert not session.is_edited
