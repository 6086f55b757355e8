"""Scoring a model on the held-out sentences, and on its own words typed alone."""

import csv
from pathlib import Path
from statistics import fmean

from tracker import Cnet, Dialog, Turn
from tracker.dialog import WELCOME
from tracker.training.everyday.lexicon import Lexicon

KINDS = ("plain", "synonym", "negation", "nogoal")


def typed(*sentences):
    first, *later = (Cnet.from_text(each) for each in sentences if each)
    return Dialog("typed", (Turn(first, WELCOME), *map(Turn, later)))


def goals_of(beliefs):
    return {slot: beliefs.top(slot) for slot in beliefs.goals if beliefs.top(slot) != "none"}


def held_out(part):
    with (Path(__file__).parent / "held_out" / f"{part}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def accuracies(model, part):
    """For each kind, the share of sentences after which every goal is right."""
    rows, right = held_out(part), {kind: [] for kind in KINDS}
    tracked = model.track_many(typed(row["before"], row["sentence"]) for row in rows)
    for row, beliefs in zip(rows, tracked, strict=True):
        gold = dict(pair.split("=") for pair in row["goals"].split("; ") if pair)
        right[row["kind"]].append(goals_of(beliefs[-1]) == gold)
    return {kind: fmean(each) for kind, each in right.items()}


def nameless_words(model):
    return Lexicon(model.ontology).nameless(model.vocabulary.words)


def stray_goals(model):
    """The words that stand for no value, yet alone give some goal a belief over 0.5."""
    words = nameless_words(model)
    return [
        word
        for word, (beliefs,) in zip(words, model.track_many(map(typed, words)), strict=True)
        if any(beliefs.goals[slot][value] > 0.5 for slot, value in goals_of(beliefs).items())
    ]
