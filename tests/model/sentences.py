"""Scoring a model on the held-out sets, and on its own words typed alone."""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from tracker import Cnet, Dialog, Turn, parse
from tracker.dialog import WELCOME
from tracker.training.everyday.lexicon import Lexicon

SETS = ("sentences", "mentions", "dialogs")


def typed(*sentences):
    first, *later = (Cnet.from_text(each) for each in sentences if each)
    return Dialog("typed", (Turn(first, WELCOME), *map(Turn, later)))


def goals_of(beliefs):
    return {slot: beliefs.top(slot) for slot in beliefs.goals if beliefs.top(slot) != "none"}


def held_out(name, part):
    """Each case's kind, its dialog, and the goals after it."""
    path = Path(__file__).parent / "held_out" / f"{name}-{part}.tsv"
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            lines = row.get("dialog", "").replace(" // ", "\n")
            dialog = parse(lines) if lines else typed(row["before"], row["sentence"])
            yield row["kind"], dialog, dict(pair.split("=") for pair in row["goals"].split("; ") if pair)


def accuracies(model, name, part):
    """For each kind, the share of cases after which every goal is right."""
    kinds, dialogs, golds = zip(*held_out(name, part), strict=True)
    right = defaultdict(list)
    for kind, beliefs, gold in zip(kinds, model.track_many(dialogs), golds, strict=True):
        right[kind].append(goals_of(beliefs[-1]) == gold)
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
