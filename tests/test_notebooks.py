import ast
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import networkx as nx
import pytest

import tracker
from tests.conftest import needs_tool
from tracker import Cnet, Dialog, Turn
from tracker.dialog import Act

ROOT = Path(__file__).parent.parent
LUNCH = tracker.parse(
    """
    system: request(food)
    user: i want (thai .6 | italian .3 | <b>&x .1) food
    system: request(area)
    user: (north .7 | south .3) and the phone number
    """
)


@pytest.fixture(scope="module")
def model():
    return tracker.load_model("cnet-gru")


VALUES = {
    "cnet": (lambda model: LUNCH.turns[0].cnet, ["thai", ".60", "<b>&x"]),
    "turn": (lambda model: LUNCH.turns[1], ["system: request(area)", "south"]),
    "dialog": (lambda model: LUNCH, ["Turn 2", "italian", "north"]),
    "beliefs": (lambda model: model.track(LUNCH)[0], ["food", "thai"]),
    "beliefs by turn": (lambda model: model.track(LUNCH), ["thai", "north", "phone"]),
    "trace": (lambda model: model.trace(LUNCH), ["Beliefs after turn 2", "Gates of turn 2, step 1"]),
    "explanation": (lambda model: tracker.explain(model, LUNCH, "food"), ["Why food = thai", "the bias"]),
    "curve": (lambda model: tracker.score_curve(model, LUNCH, "food", 0, 2), ["score of “thai”", "italian"]),
}


def texts(value):
    root = ElementTree.fromstring(value._repr_svg_())
    return ["".join(each.itertext()) for each in root.iterfind(".//{*}text")]


@pytest.mark.parametrize("kind", VALUES)
def test_a_value_draws_itself_and_has_a_short_repr(model, kind):
    make, expected = VALUES[kind]
    value = make(model)
    assert set(expected) <= set(texts(value))
    assert len(repr(value)) < 200


def test_a_large_value_is_a_glance_that_says_what_it_leaves_out():
    cnet = Cnet.from_scores([{f"w{n}": 0.01 for n in range(100)}] * 100)
    dialog = Dialog("large", [Turn(cnet)] * 1000)
    assert {"and 994 more turns", "and 60 more steps", "and 92 more"} <= set(texts(dialog))
    assert len(repr(dialog)) + len(repr(cnet)) < 200


def test_an_empty_value_still_draws(model):
    empty = Dialog("empty", ())
    assert texts(Cnet()) == ["no steps"]
    assert texts(empty) == texts(model.trace(empty)) == texts(model.trace(empty).beliefs) == ["no turns"]


def test_parsing_and_drawing_a_dialog_needs_neither_torch_nor_the_app():
    code = (
        "import sys, tracker; tracker.parse('thai food')._repr_svg_();"
        "print(sorted({'torch', 'streamlit', 'plotly', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_acts_can_be_text_and_lists_become_tuples():
    turn = Turn(Cnet.from_text("yes"), "expl-conf(food=thai) reqmore()")
    assert turn.acts == (Act("expl-conf", (("food", "thai"),)), Act("reqmore"))
    assert {Dialog("a", [turn])} == {Dialog("a", (turn,))}
    assert msgspec.structs.replace(turn, acts="request(food)").acts == LUNCH.turns[0].acts


def test_frames_hold_the_values(model):
    beliefs = model.track(LUNCH)
    frame = beliefs.to_dataframe().set_index(["turn", "slot", "value"]).belief
    assert frame[1, "area", "north"] == beliefs[1].goals["area"]["north"]
    assert frame[1, "request", "phone"] == beliefs[1].requests["phone"]
    assert len(frame) == 2 * len(beliefs[0].to_dataframe())
    found = tracker.explain(model, LUNCH, "food")
    terms = found.to_dataframe()
    assert terms.contribution.sum() + found.bias == pytest.approx(found.logit, abs=1e-3)
    assert terms.loc[terms.contribution.idxmax(), ["word", "part", "step"]].tolist() == ["thai", "user", 2]
    curve = tracker.score_curve(model, LUNCH, "food", 0, 2)
    assert curve.to_dataframe().loc[0.5, "thai"] == curve.beliefs["thai"][10]


def test_a_cnet_is_a_graph_whose_paths_are_its_readings():
    graph = Cnet.from_scores([{"thai": 0.6, "tie": 0.4}, {"food": 1}], [(0, 0.4), None]).to_networkx()
    assert graph.edges[0, 1, 1] == {"word": "tie", "score": 0.4, "start": 0, "end": 0.4}
    paths = nx.all_simple_edge_paths(graph, 0, 2)
    assert [[graph.edges[edge]["word"] for edge in path] for path in paths] == [
        ["thai", "food"],
        ["tie", "food"],
    ]
    assert list(Cnet().to_networkx()) == [0]


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda model: model.track("thai food"), "tracker.parse(text)"),
        (lambda model: model.track_many(LUNCH), "model.track takes one"),
        (lambda model: model.trace([LUNCH]), "tracker.read(path)[0]"),
        (lambda model: tracker.explain(model, Path("a.json"), "food"), "Read the file first"),
        (lambda model: tracker.explain(model, Cnet(), "food"), "[tracker.Turn(cnet)]"),
        (lambda model: tracker.explain(LUNCH, model, "food"), "expected a Model, got Dialog"),
        (lambda model: tracker.find_flip("cnet-gru", LUNCH, "food", "thai"), "tracker.load_model"),
        (lambda model: tracker.score_curve("cnet-gru", LUNCH, "food", 0, 0), "tracker.load_model"),
        (lambda model: model.track(LUNCH)[0].top("cuisine"), "there are area, food, pricerange"),
        (lambda model: tracker.write(LUNCH), "tracker.write([dialog]"),
        (lambda model: tracker.read("user: thai\nuser: north"), "tracker.parse(text)"),
        (lambda model: tracker.parse(Path("a.txt")), "tracker.read(path)"),
        (lambda model: tracker.parse(" "), "the text is empty"),
        (lambda model: tracker.parse("dialog: a\nthai\ndialog: b\nnorth"), "holds 2 dialogs"),
        (lambda model: tracker.parse("thai\n(north .5"), "line 2"),
        (lambda model: Cnet("thai food"), "Cnet.from_text"),
        (lambda model: Cnet([{"thai": 1.0}]), "Cnet.from_scores"),
        (lambda model: Cnet.from_scores({"thai": 1.0}), "Cnet.from_scores([{"),
        (lambda model: Turn("thai food"), "Cnet.from_text"),
        (lambda model: Turn(Cnet(), "request food"), "write acts like request(food)"),
        (lambda model: Turn(Cnet(), ["request(food)"]), "as one text"),
        (lambda model: Dialog("a", LUNCH.turns[0]), "[Turn(cnet)]"),
    ],
)
def test_a_wrong_argument_says_what_to_do(model, call, advice):
    with pytest.raises(tracker.InputError) as refusal:
        call(model)
    assert advice in str(refusal.value)


def results_of(name):
    needs_tool("nbclient")
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(ROOT / "docs" / name, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    return [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]


def test_each_exercise_shows_what_its_text_says():
    shown = (ast.literal_eval(each["text/plain"]) for each in results_of("exercises.ipynb"))
    plain, overwritten, shut, patched, pooled, (network, spotter) = shown
    assert plain == {"area": "south", "food": "chinese", "pricerange": "cheap"}
    assert overwritten["chinese"] > 2 * overwritten["the"]
    assert [shut, patched, pooled] == [plain | {"food": food} for food in ("none", "thai", "italian")]
    assert network > spotter


def test_the_example_notebook_runs_and_shows_pictures_and_tables():
    results = results_of("example.ipynb")
    assert sum("image/svg+xml" in each for each in results) >= 7
    assert sum("<table" in each.get("text/html", "") for each in results) == 2
    assert max(len(each["text/plain"]) for each in results) < 1000
