"""Swapping and inserting values, against dialogs written out in full."""

import numpy as np
import pytest

from tracker.beliefs import Ontology
from tracker.dialog import Dialog, Turn
from tracker.dialog.acts import parse_acts
from tracker.dialog.cleaning import Cleaning
from tracker.formats.core.notation import parse_cnet
from tracker.model.batch import Codes
from tracker.model.vocabulary import Vocabulary
from tracker.training.examples import Example, cleaned, labels
from tracker.training.swapping import Swapper, renamed

FOODS = ("thai", "greek", "modern european", "north african")
ONTOLOGY = Ontology.of({"food": FOODS, "area": ("north",)}, ("phone",))
VOCABULARY = Vocabulary(
    [*" ".join(FOODS).split(), "food", "tie", "food:", "canthelp()", "request()", "area:"]
)


def turn(acts, user, **goals):
    return Turn(parse_cnet(user), parse_acts(acts), goals=tuple(goals.items()), requests=())


def example(*turns):
    dialog = Dialog("d", turns)
    return Example(Codes.of(cleaned(dialog, ONTOLOGY, Cleaning()), VOCABULARY), *labels(dialog, ONTOLOGY))


def spelt(codes):
    scored = [(VOCABULARY.words[word], round(score, 6)) for word, score in zip(*codes[:2], strict=True)]
    return scored, codes.step_sizes.tolist(), codes.part_sizes.tolist()


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("thai", "greek", "(thai 0.6 | tie 0.4) food", "(greek 0.6 | tie 0.4) food"),
        (
            "thai",
            "modern european",
            "(thai 0.6 | tie 0.4)",
            "(modern 0.6 | <eps> 0.4) (european 0.6 | tie 0.4)",
        ),
        ("modern european", "thai", "modern (european 0.6 | tie 0.4) food", "(thai 0.6 | tie 0.4) food"),
        ("modern european", "north african", "modern european", "north african"),
    ],
)
def test_renaming_equals_saying_the_other_value(old, new, before, after):
    codes = example(turn("", "food"), turn(f"canthelp(food={old})", before)).codes
    expected = example(turn("", "food"), turn(f"canthelp(food={new})", after)).codes
    assert spelt(renamed(codes, [(VOCABULARY.ids(old.split()), VOCABULARY.ids(new.split()))])) == spelt(
        expected
    )


def test_words_acts_and_labels_are_swapped_alike():
    def said(first, second):
        return turn("", first, food=first), turn(f"canthelp(food={first})", second, food=second)

    swapper, seen = Swapper(ONTOLOGY, VOCABULARY, 2), set()
    values = swapper.swappable(Dialog("d", said("thai", "greek")))
    for seed in range(40):
        swapped = swapper.swap(example(*said("thai", "greek")), values, np.random.default_rng(seed))
        foods = [ONTOLOGY.goals["food"][index] for index in swapped.goals[:, 0]]
        assert spelt(swapped.codes) == spelt(example(*said(*foods)).codes)
        seen.update(foods)
    assert seen == set(FOODS)


@pytest.mark.parametrize(
    "unsafe",
    [
        turn("", "european food", food="modern european"),
        turn("", "tie food", food="thai"),
        turn("", "north african north", food="north african", area="north"),
    ],
)
def test_a_value_that_would_leave_a_trace_is_not_swapped(unsafe):
    assert Swapper(ONTOLOGY, VOCABULARY, 2).swappable(Dialog("d", (unsafe,))) == []


def test_an_inserted_value_holds_until_the_gold_has_one():
    later = turn("request(area)", "tie"), turn("", "thai", food="thai"), turn("", "tie")
    original = example(turn("request(area)", "(tie 0.6 | food 0.4)"), *later)
    for seed in range(10):
        inserted = Swapper(ONTOLOGY, VOCABULARY, 2).insert(original, np.random.default_rng(seed))
        foods = [ONTOLOGY.goals["food"][index] for index in inserted.goals[:, 0]]
        assert foods == [foods[0], foods[0], "thai", "none"]
        said = (f"{foods[0]} (tie 0.6 | food 0.4)", f"(tie 0.6 | food 0.4) {foods[0]}")
        assert spelt(inserted.codes) in [
            spelt(example(turn("request(area)", each), *later).codes) for each in said
        ]
