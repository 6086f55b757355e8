import itertools
from collections import Counter

import numpy as np
import pytest
import torch

from tracker import Cnet, InputError
from tracker.dialog import EPSILON

LETTERS = ["<pad>", "|", *"aefhinot"]


def frames(vocabulary, *rows):
    """Each row is a token, or some tokens with their probabilities. None is the first token."""
    table = np.zeros((len(rows), len(vocabulary)))
    for frame, row in zip(table, rows, strict=True):
        for token, probability in (row if isinstance(row, dict) else {row: 1}).items():
            frame[0 if token is None else vocabulary.index(token)] = probability
    with np.errstate(divide="ignore"):
        return np.log(table)


def enumerated(probabilities, vocabulary, spell):
    """Each sentence's probability, from every alignment in turn."""
    sentences = Counter()
    for path in itertools.product(range(len(vocabulary)), repeat=len(probabilities)):
        tokens = [vocabulary[column] for column, _ in itertools.groupby(path) if column]
        sentences[tuple(spell(tokens).split())] += probabilities[range(len(path)), path].prod()
    return sentences


def expected_counts(weighted_words):
    counts = Counter()
    for word, weight in weighted_words:
        counts[word] += weight
    counts.pop(EPSILON, None)
    return counts


def counts_of(cnet):
    return expected_counts(pair for step in cnet.scores() for pair in step.items())


def is_path(words, cnet):
    reached = {0}
    for step in cnet.scores():
        said = {place + 1 for place in reached if place < len(words) and words[place] in step}
        reached = said | (reached if EPSILON in step else set())
    return len(words) in reached


@pytest.mark.parametrize("seed", range(3))
def test_one_word_has_the_distribution_of_a_full_enumeration(seed):
    vocabulary = ["<blank>", "a", "b", "c"]
    probabilities = np.random.default_rng(seed).dirichlet(np.ones(4), 6)
    sentences = enumerated(probabilities, vocabulary, "".join)
    [step] = Cnet.from_ctc(np.log(probabilities), vocabulary).scores()
    assert step == pytest.approx({"".join(words) or EPSILON: p for words, p in sentences.items()}, abs=1e-10)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("vocabulary", "spell"),
    [
        (["<pad>", "|", "a", "b"], lambda tokens: "".join(tokens).replace("|", " ")),
        (["<blk>", "▁a", "▁ab", "b"], lambda tokens: "".join(tokens).replace("▁", " ")),
        (["[PAD]", "a", "ab", "##b"], lambda tokens: " ".join(["", *tokens]).replace(" ##", "")),
        (["<blank>", "a@@", "ab", "b"], lambda tokens: " ".join([*tokens, ""]).replace("@@ ", "")),
        (["<blank>", "a", "a</w>", "b</w>"], lambda tokens: "".join(tokens).replace("</w>", " ")),
        (["<blank>", "thai", "tie", "food"], " ".join),
    ],
    ids=lambda each: each[2] if isinstance(each, list) else "",
)
def test_sentences_have_the_words_and_the_mass_of_a_full_enumeration(vocabulary, spell, seed):
    probabilities = np.random.default_rng(seed).dirichlet(np.full(4, 0.5), 5)
    sentences = enumerated(probabilities, vocabulary, spell)
    cnet = Cnet.from_ctc(np.log(probabilities), vocabulary)
    counts = expected_counts((word, p) for words, p in sentences.items() for word in words)
    assert counts_of(cnet) == pytest.approx(counts, abs=1e-10)
    assert [sum(step.values()) for step in cnet.scores()] == pytest.approx([1] * len(cnet.steps))
    assert all(is_path(words, cnet) for words in sentences)


def test_alignments_outweigh_the_best_single_one():
    cnet = Cnet.from_ctc(frames(LETTERS, *[{None: 0.6, "a": 0.4}] * 2), LETTERS)
    assert cnet.scores() == [pytest.approx({"a": 0.64, EPSILON: 0.36})]


def test_rivals_meet_in_a_step_with_its_times():
    rows = [None, "t", {"e": 0.7, "i": 0.3}, "n", None, "|", "|", "t", "o", None, "o", "o", None]
    cnet = Cnet.from_ctc(frames(LETTERS, *rows), LETTERS, frame_length=0.1)
    assert cnet.scores() == [pytest.approx({"ten": 0.7, "tin": 0.3}), {"too": 1}]
    assert [step.times for step in cnet.steps] == [(0.1, 0.4), (0.7, 1.2)]


def test_a_doubtful_word_has_its_own_step_and_time():
    rows = ["i", "|", None, {None: 0.7, "a": 0.3}, "|", "n", "o"]
    cnet = Cnet.from_ctc(frames(LETTERS, *rows), LETTERS, frame_length=1)
    assert cnet.scores() == [{"i": 1}, pytest.approx({EPSILON: 0.7, "a": 0.3}), {"no": 1}]
    assert [step.times for step in cnet.steps] == [(0, 1), (3, 4), (5, 7)]


def test_a_long_recording_is_pruned_but_keeps_its_scores():
    word = np.exp(frames(LETTERS, "t", {"e": 0.7, "i": 0.3}, None, "n", {"|": 0.5, None: 0.5}, "|"))
    cnet = Cnet.from_ctc(np.log(np.tile(word, (300, 1)) + 1e-5), LETTERS)
    assert cnet.best_path() == ["ten"] * 300
    counts = counts_of(cnet)
    assert (counts["ten"] / 300, counts["tin"] / 300) == pytest.approx((0.7, 0.3), abs=1e-3)


def test_any_form_of_the_scores_and_the_vocabulary_gives_one_cnet():
    logs = np.log(np.random.default_rng(0).dirichlet(np.ones(4), 4))
    vocabulary = ["<pad>", "|", "a", "b"]
    expected = counts_of(Cnet.from_ctc(logs, vocabulary))
    for cnet in (
        Cnet.from_ctc(np.exp(logs), vocabulary),
        Cnet.from_ctc((logs + 7).tolist(), {"b": 3, "a": 2, "|": 1, "<pad>": 0}),
        Cnet.from_ctc(torch.tensor(logs[None], requires_grad=True), ["-", " ", "a", "b"]),
        Cnet.from_ctc(np.roll(logs, -1, 1), [" ", "a", "b"]),
        Cnet.from_ctc(logs, ["?", "<space>", "a", "b"], blank="?"),
        Cnet.from_ctc(np.hstack([logs[:, :1] - np.log(2)] * 2 + [logs[:, 1:]]), ["<s>", *vocabulary]),
    ):
        assert counts_of(cnet) == pytest.approx(expected)


@pytest.mark.parametrize("rows", [[], [None, "|", None]])
def test_silence_has_no_steps(rows):
    assert Cnet.from_ctc(frames(LETTERS, *rows), LETTERS) == Cnet()


@pytest.mark.parametrize(
    ("table", "vocabulary", "message"),
    [
        (np.zeros((5, 3)), ["<pad>", "a"], "has 2 tokens, but each frame has 3"),
        (np.zeros((2, 9)), ["<pad>", "a"], "may need transposing"),
        (np.zeros((2, 5, 2)), ["<pad>", "a"], "one utterance"),
        (np.zeros(2), ["<pad>", "a"], r"not the shape \(2,\)"),
        ([[0, 0], [0]], ["<pad>", "a"], "same number of scores"),
        ([["a", "b"]], ["<pad>", "a"], "real numbers"),
        ([[0, 0], [0, np.nan]], ["<pad>", "a"], "frame 2"),
        ([[-np.inf, -np.inf]], ["<pad>", "a"], "frame 1"),
        (np.zeros((5, 2)), ["a", "b"], "blank"),
        (np.zeros((5, 2)), {"<pad>": 0, "a": 2}, "no token has id 1"),
        (np.zeros((5, 2)), {0: "<pad>", 1: "a"}, "0 is no token"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals(table, vocabulary, message):
    with pytest.raises(InputError, match=message):
        Cnet.from_ctc(table, vocabulary)
