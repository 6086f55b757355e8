import numpy as np

from tracker.model.batch import Codes
from tracker.training.exchanging import Exchange


def codes(words, step_sizes, part_sizes):
    return Codes(np.array(words), np.ones(len(words)), np.array(step_sizes), np.array(part_sizes))


def test_a_turn_gets_only_cnets_of_the_same_words_and_keeps_its_system_part():
    dialog, other = codes([1, 2, 3, 4], [1, 1, 1, 1], [1, 1, 1, 1]), codes([5, 6, 7, 8], [1, 2, 1], [1, 2])
    exchange, random = Exchange(), np.random.default_rng(0)
    exchange.add(dialog, ["thai", "bye"])
    exchange.add(other, ["thai"])
    drawn = (exchange.exchanged(dialog, ["thai", "bye"], 1.0, random) for _ in range(20))
    assert {(*each.words.tolist(), *each.part_sizes.tolist()) for each in drawn} == {
        (1, 2, 3, 4, 1, 1, 1, 1),
        (1, 6, 7, 8, 3, 4, 1, 2, 1, 1),
    }
