import json
import re
from dataclasses import replace

import pytest

from demo.screens.corpus import charts, exports
from demo.screens.corpus.page import regions
from demo.screens.corpus.study import Tab, study_of
from demo.workspace.commands import handle
from demo.workspace.contenders import contender, rival_name
from demo.workspace.session import Page
from tests.analysis.dialogs import turn
from tests.demo.clicks import commands_in
from tests.made_up import coffee_dialogs, tiny_model
from tracker import Dialog, parse
from tracker.analysis import Collection, Filter, pruning_sweep, survey
from tracker.figures.selection import Belief
from tracker.figures.theme import LIGHT
from tracker.model.model import ModelInfo

ASK = "request(food)"
LABELLED = [
    Dialog("right", (turn("hello", labelled=False), turn("thai food", "thai", system=ASK))),
    Dialog("<img>", (turn("italian food <img>", "indian", said="indian food", system=ASK),)),
    Dialog("odd", (turn("thai food", "<img>", system=ASK),)),
]
UNLABELLED = [Dialog("plain", (turn("(thai 0.6 | tie 0.4) food", labelled=False),))]


def study(session, dialogs, **changes):
    collection = replace(Collection.of(dialogs, "mine"), **changes)
    both = [contender(session, name) for name in (session.model_name, rival_name(session))]
    surveyed = [(each, survey(each.model, collection, cleaning=each.cleaning)) for each in both]
    points = pruning_sweep(session.model, collection, (0, 0.001, 0.5))

    def do(action, **fields):
        handle(session, {"do": action, **fields})
        findings = study_of(session).look_at(collection, *surveyed)
        shown, tab = regions(session, findings), study_of(session).tab
        if "body" not in shown:
            drawn = [draw(LIGHT).to_json() for draw in charts.charts_of(tab, findings, points).values()]
            shown["charts"] = json.dumps(list(map(json.loads, drawn)))
            shown["body"] = charts.confusions_list(findings) + charts.under_charts(tab, findings, points)
        return shown

    do("corpus_tab", value=Tab.TURNS)
    return do


def commands(html, kind):
    return [{"action": each.pop("do"), **each} for each in commands_in(html, kind)]


def clicks(shown):
    """The commands that the charts' marks send."""
    marks = [trace for chart in json.loads(shown["charts"]) for trace in chart["data"]]
    sent = [json.loads(each) for trace in marks for each in trace.get("customdata", ())]
    return [{"action": each.pop("do"), **each} for each in sent]


def listed(shown):
    return [(each["dialog"], each["turn"]) for each in commands(shown["body"], "open_row")]


def test_it_says_which_turns_count(session):
    shown = study(session, LABELLED)("only_outcome")
    assert "Counting 3 of the 4 turns of 3 dialogs: those with gold goals." in shown["headline"]
    assert "<b>33.3%</b> <span>cnet-gru right" in shown["headline"]
    assert shown["body"].count(">not counted<") == 1


@pytest.mark.parametrize(
    ("split", "saw_dev", "warned"), [("dev", True, True), ("dev", False, False), ("test", True, False)]
)
def test_a_model_that_saw_dev_says_so_on_dev(session, split, saw_dev, warned):
    session.use_own_model(replace(tiny_model(), info=ModelInfo(saw_dev=saw_dev)))
    assert (
        "Trained on dev too" in study(session, coffee_dialogs(1), split=split)("only_outcome")["headline"]
    ) == warned


def test_filters_narrow_the_table(session):
    do = study(session, LABELLED)
    assert listed(do("filter_outcome", value="wrong")) == [(1, 0), (2, 0)]
    assert listed(do("filter_words", value=" Indian ")) == [(1, 0)]
    assert "No turn passes" in do("filter_confidence", end="highest", value="1%")["body"]
    assert "is not" in do("filter_confidence", end="lowest", value="nan")["body"]
    assert listed(do("filter_confidence", end="highest", value="")) == [(1, 0)]
    assert len(listed(do("only_outcome"))) == 4


def test_pages_and_order(session):
    session.use_own_model(tiny_model())
    do = study(session, coffee_dialogs(20))
    assert "51–60 of 60 turns" in do("page_of_rows", value=9)["body"]
    places = listed(do("order_rows", value="least confident first"))
    confidence = {(row.turn.dialog, row.turn.turn): row.confidence for row in study_of(session).findings.rows}
    assert [confidence[each] for each in places] == sorted(confidence.values())[:50]


def test_charts_lead_to_their_turns(session):
    do = study(session, LABELLED)
    never, *_ = commands(do("corpus_tab", value=Tab.CAUSES)["body"], "only_cause")
    assert listed(do(**never)) == [(1, 0)]
    first, *_ = commands(do("corpus_tab", value=Tab.CONFUSIONS)["body"], "only_confusion")
    assert first["confusion"] == ["food", "indian", "italian"]
    assert listed(do(**first)) == [(1, 0)]
    cells = clicks(do("corpus_tab", value=Tab.CONFUSIONS))
    assert [listed(do(**each)) for each in cells] == [[(1, 0)], [(2, 0)]]
    bins = clicks(do("corpus_tab", value=Tab.CALIBRATION))
    assert len({place for each in bins for place in listed(do(**each))}) == 4


def test_a_row_opens_on_its_belief_and_its_word(session):
    do = study(session, LABELLED)
    do(**commands(do("filter_outcome", value="wrong")["body"], "open_row")[0])
    assert (session.dialog, session.explained, session.panel) == (
        LABELLED[1],
        Belief("food", "italian"),
        "Why",
    )
    assert session.selection.arc == 0
    assert session.destination is Page.INSPECT


def test_next_passes_over_a_turn_that_a_mended_goal_has_made_right(session):
    text = "user: thai food\ngoals: food={0}\nuser: north\ngoals: food={0}, area=north"
    do = study(session, [parse(text.format("greek")), LABELLED[1]])
    do(**commands(do("corpus_tab", value=Tab.TURNS)["body"], "open_row")[0])
    session.edit(parse(text.format("thai")))
    handle(session, {"do": "next_in_review"})
    assert session.dialog == LABELLED[1]


def test_a_row_that_is_wrong_only_on_an_untracked_slot_says_so(session):
    do = study(session, [parse("user: thai food\ngoals: food=thai, name=bangkok city")])
    do(**commands(do("filter_outcome", value="wrong")["body"], "open_row")[0])
    assert (
        session.message
        == "Wrong only on name: the gold is “bangkok city”, and this model does not track name."
    )


@pytest.mark.parametrize("dialogs", [LABELLED, UNLABELLED, coffee_dialogs(1), [Dialog("empty", ())]])
def test_every_tab_draws_and_users_text_stays_text(session, dialogs):
    do = study(session, dialogs)
    for slot in ("", "food", "size"):
        do("corpus_slot", value=slot)
        for tab in Tab:
            parts = do("corpus_tab", value=tab)
            # A mark's command is data, which nothing draws.
            shown = re.sub(r'"customdata": \[.*?}"\]', "", "".join(parts.values()))
            assert "<img" not in shown
            assert not re.search(r"\bnan\b", shown)


def test_without_labels_nothing_is_called_right(session):
    do = study(session, UNLABELLED)
    assert "It has no gold goals" in do("only_outcome")["headline"]
    assert "Errors need gold labels" in do("corpus_tab", value=Tab.CAUSES)["body"]
    pruning = do("corpus_tab", value=Tab.PRUNING)["body"]
    assert "Same top value as unpruned" in pruning
    assert "Accuracy" not in pruning


def test_other_dialogs_start_unfiltered(session):
    study(session, LABELLED)("only_cause", value="LOST")
    study(session, UNLABELLED)
    assert study_of(session).filter == Filter()


def test_exported_attributions_are_of_the_listed_rows(session, monkeypatch):
    study(session, LABELLED)("filter_outcome", value="wrong")
    mine = study_of(session)

    def explained():
        found = exports.explanations(mine, mine.findings, mine.listed(mine.findings))
        return [(id, each.slot, each.value) for id, each in found]

    assert explained() == [("<img>", "food", "italian"), ("odd", "food", "thai")]
    monkeypatch.setattr(exports, "MOST_LINES", 2)
    assert len(explained()) == 1
