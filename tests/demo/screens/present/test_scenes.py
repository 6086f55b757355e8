"""Every scene draws for any dialog and model, and says only what the model gives."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from demo.screens.present.cast import cnet_model, one_best_model, pooling_model
from demo.screens.present.figures.formulas import formula, hue
from demo.screens.present.focus import focus_of
from demo.screens.present.frame import drawn, regions
from demo.screens.present.scenes import (
    architecture,
    cell,
    cleaning,
    contest,
    outputs,
    pipeline,
    pooling,
    results,
    writes,
)
from demo.screens.present.scenes.failures import HARD_SENTENCES, failures
from demo.workspace.commands import handle
from demo.workspace.opening import paste
from demo.workspace.resources import examples, shared_model
from tests.demo.screens.present.awkward import AWKWARD, one_turn
from tests.figures.test_theme import contrast
from tests.made_up import coffee_dialogs, random_model, tiny_model
from tracker import Hold, Pool, parse
from tracker.dialog import Cnet, Dialog, edits
from tracker.figures.theme import DARK, LIGHT
from tracker.model import DEFAULT_MODEL, shipped_models
from tracker.model.config import CellKind, NetworkConfig, Pooling
from tracker.trace import Quantity

ODD_SIZES = {"embedding": 3, "dense": 5, "state": 7, "combination": 2}
ODD_CONFIGS = (
    NetworkConfig(CellKind.LSTM, True, Pooling.AVERAGE, **ODD_SIZES),
    NetworkConfig(**ODD_SIZES, score_power=0.5, value_match=True),
)


def assert_every_slide_draws(talk):
    for written in (each for each in talk.script.deck.slides if each.scene):
        talk.go_to(written.place)
        slide, html = drawn(talk)
        html = "".join(regions(talk, slide, html).values())
        assert "<img" not in html
        assert not re.search(r"\bnan\b", re.sub(r"base64,[^\"]*", "", html))
        assert len(slide.title) < 70
        assert len(slide.lead + slide.finding) < 330
        if slide.figure:
            drawing = slide.figure(DARK)
            ElementTree.fromstring(drawing.svg(DARK, slide.title))
            # Only the contest's arcs can be picked or dragged, which W and the slider also do.
            if not slide.live and written.scene != "contest":
                assert not re.search('data-do|data-score|role="button"', drawing.body)
            if slide.narrow_figure:
                assert slide.narrow_figure(DARK).width <= 870
            assert slide.live or (drawing.width <= 1160 and drawing.height <= 520)
    talk.go_to("")


def stated(sentence):
    """Each `slot = value (belief)` in a sentence."""
    found = re.findall(r"(\w+)\s=\s([\w ]+)\s\((\d\.\d\d)\)", sentence)
    return [(slot, value, float(belief)) for slot, value, belief in found]


def believed(model, dialog, slot="food", **options):
    beliefs = shared_model(model).track(dialog, **options)[-1]
    return slot, beliefs.top(slot), pytest.approx(max(beliefs.goals[slot].values()), abs=0.0051)


def set_score(talk, score):
    handle(
        talk.session,
        {"do": "score", "turn": talk.session.turn, "arc": focus_of(talk).arc.id, "value": str(score)},
    )


@pytest.mark.parametrize("dialog", [*examples(), *AWKWARD.values()], ids=lambda dialog: dialog.id)
def test_any_dialog_can_go_on_stage(talk, dialog):
    talk.session.show(dialog)
    assert_every_slide_draws(talk)


@pytest.mark.parametrize("name", shipped_models())
def test_any_shipped_model_can(talk, name):
    talk.session.use_model(name)
    talk.session.use_member(len(talk.session.model.members) - 1)
    assert_every_slide_draws(talk)


@pytest.mark.parametrize("configs", [ODD_CONFIGS[:1], ODD_CONFIGS[1:], ODD_CONFIGS[::-1]])
def test_so_can_a_model_of_odd_sizes(talk, configs):
    talk.stage.unit = 100
    talk.session.use_own_model(random_model(*configs))
    assert_every_slide_draws(talk)


@pytest.mark.parametrize("change", [Pool("max"), Hold("update", 1.0, units="food")])
def test_so_can_an_altered_model(talk, change):
    talk.session.intervene([change])
    assert_every_slide_draws(talk)
    assert ("largest value" in cell.one_step(talk).finding) == isinstance(change, Pool)


def test_heavy_pruning_in_the_inspector_breaks_nothing(talk):
    talk.session.cleaning = replace(talk.session.cleaning, threshold=1.0)
    assert_every_slide_draws(talk)


def test_a_model_with_other_slots_meets_only_variants_of_itself(talk):
    session = talk.session
    session.show(coffee_dialogs(1)[0])
    session.use_own_model(tiny_model())
    assert_every_slide_draws(talk)
    assert cnet_model(session) is pooling_model(session, Pooling.WEIGHTED) is tiny_model()
    assert one_best_model(session).name == "coffee given the best path"
    assert focus_of(talk, pooling_model(session, Pooling.AVERAGE)).hypothesis.weight == 0.5
    assert tiny_model().members[0].config.pooling is Pooling.WEIGHTED


def test_the_talks_own_dialog_makes_its_points(talk):
    assert pipeline.slide(talk).title == "One recognition error can ruin the dialog state"
    assert contest.slide(talk).title == "Here the cnet tracker is right, and the 1-best tracker wrong"


def test_the_first_scene_compares_the_transcript_with_the_best_path(talk):
    dialog = talk.session.dialog
    said = edits.with_cnet(dialog, 1, Cnet.from_text(dialog.turns[1].transcript))
    finding = pipeline.slide(talk).finding
    assert finding.startswith("Hearing “choice” for “chinese”")
    assert stated(finding) == [believed("1best-gru", said), believed("1best-gru", dialog)]


@pytest.mark.parametrize(
    ("steps", "phrase"),
    [
        ([{"thai": 1.0}, {"food": 1.0}], "only one reading"),
        ([{"a": 0.6, "some": 0.4}, {"thai": 1.0}, {"food": 1.0}], "leave the state as it was"),
    ],
)
def test_the_first_scene_claims_no_ruin_where_there_is_none(talk, steps, phrase):
    talk.session.show(one_turn("harmless", steps))
    handle(talk.session, {"do": "select", "index": 0})
    slide = pipeline.slide(talk)
    assert "ruin" not in slide.title
    assert phrase in slide.finding


def test_pruning_changes_its_own_scene_alone(talk):
    before = contest.slide(talk).finding
    handle(talk.session, {"do": "stage_threshold", "value": "14"})
    finding = cleaning.slide(talk).finding
    assert finding.startswith("At 0.5,")
    assert stated(finding) == [believed("cnet-gru", talk.session.dialog, threshold=0.5)]
    assert contest.slide(talk).finding == before


@pytest.mark.parametrize("config", [NetworkConfig(**ODD_SIZES), ODD_CONFIGS[0]])
def test_the_architectures_last_vector_is_the_one_that_gave_the_beliefs(talk, config):
    talk.session.use_own_model(random_model(config))
    focus = focus_of(talk)
    layers = architecture.layers(focus, [0])
    assert [len(layer.vectors[0]) for layer in layers[:3]] == [3, 5, 7]
    found = focus.network.probabilities(focus.network.classify(torch.tensor(layers[-1].vectors[0])[None]))
    expected = list(focus.traced.beliefs.goals["food"].values())
    assert found[0, : len(expected)].tolist() == pytest.approx(expected, abs=1e-5)


def test_the_worked_equation_has_the_units_values_and_adds_up(talk):
    handle(talk.session, {"do": "stage_unit", "value": "7"})
    focus = focus_of(talk)
    svg = ElementTree.fromstring(cell.one_cell(talk).figure(LIGHT).svg(LIGHT, ""))
    worked = next(line for each in svg if (line := "".join(each.itertext())).startswith("= "))
    keep, old, write, candidate = map(float, re.findall(r"-?\d\.\d\d", worked.replace("−", "-")))
    values = {quantity: each[focus.index, 6] for quantity, each in focus.step.passes[0].activations.items()}
    assert keep == pytest.approx(values[Quantity.UPDATE], abs=0.0051)
    assert keep * old + write * candidate == pytest.approx(values[Quantity.STATE], abs=0.02)


def test_an_lstm_is_shown_the_cell_state_that_it_started_from(talk):
    talk.session.use_model("cnet-lstm")
    values = cell.one_cell(talk).figure.args[0]
    now, old = values.activations, values.previous[Quantity.CELL]
    expected = now[Quantity.FORGET] * old + now[Quantity.INPUT] * now[Quantity.CELL_CANDIDATE]
    np.testing.assert_allclose(now[Quantity.CELL], expected, atol=1e-5)


def test_a_score_moves_weighted_pooling_and_not_the_average(talk):
    average, _ = stated(pooling.slide(talk).finding)
    set_score(talk, 0.1)
    slide = pooling.slide(talk)
    assert slide.lead.endswith("a weight of 0.33, like every rival; weighted pooling gives it 0.10.")
    assert stated(slide.finding) == [average, believed("cnet-gru", talk.session.dialog)]
    assert average == believed("cnet-gru-average", talk.session.dialog)


@pytest.mark.parametrize("score", [0.01, 0.42, 0.99])
def test_the_contest_names_a_winner_only_when_there_is_one(talk, score):
    set_score(talk, score)
    slide, dialog = contest.slide(talk), talk.session.dialog
    one_best, cnet = believed("1best-gru", dialog), believed("cnet-gru", dialog)
    assert stated(slide.finding) == [one_best, cnet]
    assert ("cnet tracker is right" in slide.title) == (cnet[1] == "chinese" != one_best[1])


def test_pooling_is_shown_with_the_talks_own_model_and_its_words(talk):
    talk.session.use_model(DEFAULT_MODEL)
    talk.session.show(parse("user: (sushi .8 | such .2) please"))
    slide = pooling.slide(talk)
    assert stated(slide.finding)[1] == believed(DEFAULT_MODEL, talk.session.dialog)
    assert "unknown" not in slide.note
    talk.session.use_model("cnet-gru")
    handle(talk.session, {"do": "select", "index": 0, "arc": 0})
    assert pooling.slide(talk).note.startswith("“sushi” is an unknown word. cnet-gru; cnet-gru-average")


def test_with_no_gold_label_nobody_is_called_right(talk):
    turns = tuple(replace(turn, goals=None) for turn in talk.session.dialog.turns)
    talk.session.show(Dialog("unlabelled", turns), 1)
    assert contest.slide(talk).title == "Here the two trackers disagree"


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_equations_have_legible_colours_and_one_for_each_part_of_a_cell(theme):
    for symbols in (["z", "r", "h̃", "h", "w"], ["f", "i", "o", "c̃", "c"]):
        assert len({hue(symbol, theme) for symbol in symbols}) == len(symbols)
        for symbol in symbols:
            assert contrast(hue(symbol, theme), theme.background) >= 4.5
            assert f'fill="{hue(symbol, theme)}"' in formula(0, 0, f"{symbol}_i", theme)


def test_a_cnet_is_called_pruned_only_when_it_is_the_recognisers(talk):
    assert "pruned at" in outputs.slide(talk).finding
    paste(talk.session, "((('thai',0.999,1),('tie',0.001,1),),)")
    assert outputs.slide(talk).finding == "The lattice has 2 arcs. Its cnet has 2, and they hold 2 paths."


def printed(slide):
    svg = ElementTree.fromstring(slide.figure(LIGHT).svg(LIGHT, ""))
    return [each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_the_first_scene_finds_a_rival_away_from_the_word_in_focus(talk):
    talk.session.show(parse("user: (cheap .7 | expensive .3) thai (food .9 | good .1)"))
    handle(talk.session, {"do": "select", "index": 1})
    assert pipeline.slide(talk).finding.startswith("Taking “expensive” in place of “cheap”")


def test_the_first_scene_never_denies_paths_that_the_second_counts(talk):
    for dialog in (*examples(), parse("user: (uh .5 | um .5) thai")):
        for turn, source in enumerate(dialog.turns):
            talk.session.show(dialog, turn)
            if pipeline.slide(talk).finding.startswith("This turn has only one reading"):
                assert source.cnet.arc_count == len(source.cnet.steps)


def test_each_value_of_a_sentence_opens_its_own_slots_gate(talk):
    talk.session.show(parse("user: i want a cheap chinese restaurant in the south"))
    slide = writes.slide(talk)
    words, slots = slide.figure.args
    assert slide.title == "Each word opens the gate of its own slot"
    assert [word.text for word in words] == talk.session.dialog.turns[0].cnet.best_path()
    set_by = {
        word.text: {slot: each.value for slot, each in word.sets.items()} for word in words if word.sets
    }
    assert set_by == {
        "cheap": {"pricerange": "cheap"},
        "chinese": {"food": "chinese"},
        "south": {"area": "south"},
    }
    shares = [step.passes[0].writes[0, : len(slots)] for step in talk.session.turn_trace.steps[1:]]
    numbers = [float(each) for each in printed(slide) if re.fullmatch(r"\d?\.\d\d", each)]
    assert numbers == pytest.approx(np.concatenate(shares), abs=0.0051)


def test_words_that_change_no_goal_are_not_said_to_open_one(talk):
    talk.session.show(parse("user: thank you"))
    slide = writes.slide(talk)
    assert (slide.title, slide.finding) == (
        "How far each word opens the gate",
        "None of these words makes the state read a new value.",
    )


def test_the_cell_and_pooling_slides_read_out_what_a_certain_word_would_give(talk):
    talk.session.show(parse("user: (thai .6 | korean .4)"))
    for slide in (cell.one_step(talk), pooling.slide(talk)):
        texts = printed(slide)
        for word in ("thai", "korean"):
            _, _, belief = believed("cnet-gru", parse(f"user: {word}"))
            assert belief in [
                float(texts[at + 1])
                for at, each in enumerate(texts[:-1])
                if each == word and re.fullmatch(r"\d?\.\d\d", texts[at + 1] or "")
            ]
        assert {"area", "food"} <= set(texts)


def test_a_top_value_under_a_half_is_not_called_a_belief(talk):
    cnet = "(thai .25 | korean .25 | french .25 | indian .25) food"
    talk.session.show(parse(f"user: {cnet}"))
    assert "the tracker only guesses food = " in cleaning.slide(talk).finding
    assert "the cnet tracker only guesses" in contest.slide(talk).finding
    assert "weighted pooling with a guess of food = " in pooling.slide(talk).finding


@pytest.mark.parametrize("name", ["cnet-gru", "cnet-gru-everyday"])
def test_the_limits_slide_shows_only_sentences_that_really_fail(talk, name):
    talk.session.use_model(name)
    texts, shown = printed(results.limits(talk)), failures(shared_model(name))
    assert shown
    for sentence, slot, right in HARD_SENTENCES:
        if f"“{sentence}”" in texts:
            assert believed(name, parse(f"user: {sentence}"), slot)[1] != right
    assert sum(each.startswith("“") for each in texts) == len(shown)
