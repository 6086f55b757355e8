from tracker.analysis import Collection
from tracker.dialog import Dialog, Turn
from tracker.dialog.acts import parse_acts
from tracker.formats.core.notation import parse_cnet


def turn(heard, food=None, said=None, system="", labelled=True, **goals):
    goals |= {"food": food} if food else {}
    labels = tuple(goals.items()) if labelled else None
    return Turn(parse_cnet(heard), parse_acts(system), transcript=said, goals=labels)


def one_dialog(*turns):
    return Collection.of([Dialog("call", turns)])
