"""The generated dialogs: their labels follow from their words, and training takes them in."""

from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
import torch
from torch import nn

from tests.made_up import coffee_dialogs
from tracker import InputError, load_model
from tracker.corpora.datasets import OwnDialogs
from tracker.dialog import WELCOME
from tracker.dialog.cleaning import Cleaning
from tracker.model.vocabulary import Vocabulary
from tracker.training.everyday.generator import Generator
from tracker.training.everyday.grammar import rules
from tracker.training.everyday.lexicon import Lexicon
from tracker.training.everyday.source import EverydaySource
from tracker.training.kinship import KinEmbedding

ONTOLOGY = load_model("cnet-gru").ontology
LEXICON = Lexicon(ONTOLOGY)
VOCABULARY = Vocabulary(sorted(LEXICON.words))


def dialogs(count, seed="0"):
    generator = Generator(ONTOLOGY, VOCABULARY, seed)
    return [list(islice(generator.call(), 8)) for _ in range(count)]


def test_a_seed_decides_the_dialogs():
    assert dialogs(20) == dialogs(20) != dialogs(20, "1")


def test_every_rule_that_is_used_exists_and_every_other_is_a_start():
    used = {token.strip("<>-=!~") for rule in rules().values() for token in rule.tokens() if token[0] == "<"}
    starts = {
        "first",
        "after_offer",
        "answer_both",
        "choose",
        "drill",
        "lone_word",
        *(f"{kind}_{slot}" for kind in ("answer", "confirm", "rethink") for slot in ONTOLOGY.goals),
    }
    assert used == rules().keys() - starts


def test_no_name_stands_for_two_values():
    named = {
        (name, value) for kind in LEXICON.names.values() for value, names in kind.items() for name in names
    }
    assert [name for name, count in Counter(name for name, _ in named).items() if count > 1] == []


def test_a_new_food_is_named_in_its_turn_and_every_food_comes_up():
    foods = set()
    for first, *_ in dialogs(5000):
        if (food := first.goals.get("food")) not in (None, "dontcare", "vegetarian"):
            names = (name for kind in LEXICON.names.values() for name in kind.get(food, ()))
            assert any(" ".join(name) in " ".join(first.words) for name in names), first
            foods.add(food)
    assert len(foods) == 90


def test_a_refused_food_clears_the_goal_only_if_it_was_that_food():
    cleared = Counter()
    for dialog in dialogs(3000):
        for before, turn in pairwise(dialog):
            match turn.words, before.goals.get("food"):
                case ["not", refused], goal if (
                    goal and turn.acts != WELCOME and refused in ONTOLOGY.goals["food"]
                ):
                    assert turn.goals.get("food") == (None if refused == goal else goal)
                    cleared[refused == goal] += 1
    assert cleared[True] and cleared[False]


def test_yes_takes_the_value_asked_about_and_no_clears_it_only_if_it_was_the_goal():
    generator, seen = Generator(ONTOLOGY, VOCABULARY, "0"), set()
    for before, turn in (pair for _ in range(1000) for pair in pairwise(generator.drill())):
        if turn.acts and turn.acts[0].name == "expl-conf" and turn.words in (["yes"], ["no"]):
            ((slot, value),), held = turn.acts[0].slots, before.goals
            rest = {each: held[each] for each in held if (each, held[each]) != (slot, value)}
            assert turn.goals == ({**held, slot: value} if turn.words == ["yes"] else rest)
            seen.add((*turn.words, held.get(slot) == value))
    assert len(seen) == 4


@pytest.mark.parametrize("best_path_only", [False, True])
def test_steps_sum_to_one_and_are_uncertain_only_for_a_cnet_model(best_path_only):
    source = EverydaySource(ONTOLOGY, VOCABULARY, Cleaning(best_path_only=best_path_only), "0")
    codes = [source.example(40, 0.3).codes for _ in range(200)]
    assert all(np.isclose(each.scores.sum(), len(each.step_sizes)) for each in codes)
    assert max(each.step_sizes.max() for each in codes) == (1 if best_path_only else 2)


def test_another_domain_is_refused():
    with pytest.raises(InputError, match="generated turns are for DSTC2's values, and food lacks afghan"):
        Lexicon(OwnDialogs(coffee_dialogs()).ontology)


def test_words_of_a_kind_learn_together():
    vocabulary = Vocabulary(words := ["paris", "tokyo", "pizza", "french"])
    kinds = {word: kind for word, kind in LEXICON.kinds.items() if word in words}
    embedding = KinEmbedding(nn.Embedding(len(vocabulary), 4), vocabulary, {}, kinds, ())
    ids = torch.tensor(vocabulary.ids(words))
    before = embedding(ids).detach()
    embedding(ids[:1]).sum().backward()
    torch.optim.SGD(embedding.parameters(), lr=1).step()
    assert (before - embedding(ids))[:, 0].tolist() == pytest.approx([2, 1, 0, 0], abs=1e-5)


def test_kin_learn_together_and_fold_into_a_plain_table():
    vocabulary = Vocabulary(["japanese", "sushi", "please"])
    meanings = dict.fromkeys(("japanese", "sushi"), ("food", "japanese"))
    embedding = KinEmbedding(nn.Embedding(len(vocabulary), 4), vocabulary, meanings, {}, ())
    ids = torch.tensor(vocabulary.ids(["japanese", "sushi", "please"]))
    before = embedding(ids).detach()
    embedding(ids[:1]).sum().backward()
    torch.optim.SGD(embedding.parameters(), lr=1).step()
    folded = embedding.folded()
    assert list(folded.state_dict()) == ["weight"]
    assert (before - folded(ids))[:, 0].tolist() == pytest.approx([3, 2, 0], abs=1e-5)
