"""A made-up coffee-shop domain, generated from patterns, and small models for tests."""

import random
from functools import cache

import torch

from tracker.beliefs import Ontology
from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.inputs import Input
from tracker.dialog import EPSILON, WELCOME, Act, Cnet, Dialog, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.model.config import NetworkConfig
from tracker.model.model import Model, ModelInfo
from tracker.model.network import Network
from tracker.model.vocabulary import Vocabulary
from tracker.training.loop import train
from tracker.training.recipe import Recipe

DRINKS = ("cocoa", "flat white", "latte", "tea")
SIZES = ("large", "small")
SMALL = {"embedding": 12, "dense": 16, "state": 16, "combination": 16}


def coffee_dialogs(count=60, seed=0):
    chance = random.Random(seed)
    dialogs = []
    for number in range(count):
        drink, size, score = chance.choice(DRINKS), chance.choice(SIZES), chance.uniform(0.7, 1)
        order = [{"a": 1}, *({word: score, EPSILON: 1 - score} for word in drink.split()), {"please": 1}]
        both = (("drink", drink), ("size", size))
        turns = (
            Turn(Cnet.from_scores(order), WELCOME, goals=both[:1], requests=()),
            Turn(Cnet.from_text(size), (Act("request", (("size", None),)),), goals=both, requests=()),
            Turn(Cnet.from_text("how much"), (Act("reqmore"),), goals=both, requests=("price",)),
        )
        dialogs.append(Dialog(f"order-{number}", turns, "generated from patterns"))
    return dialogs


def tiny_recipe(epochs=24, **network):
    config = NetworkConfig(embedding=32, dense=64, state=32, combination=32, **network)
    return Recipe(config, sources=(Input.CNET,), epochs=epochs, learning_rate=0.01)


@cache
def tiny_model():
    return train(OwnDialogs(coffee_dialogs()), tiny_recipe(), name="coffee")


@cache
def random_model(*configs):
    """Untrained, with weights large enough that every term of the equations matters."""
    torch.manual_seed(0)
    ontology = Ontology.of({"food": ("thai", "italian", "modern european"), "area": ("north",)}, ("phone",))
    words = ("thai", "italian", "modern", "european", "north", "food", "request()", "food:", "welcomemsg()")
    vocabulary = Vocabulary(words)
    members = tuple(Network(config, vocabulary, ontology).eval().requires_grad_(False) for config in configs)
    for weights in (each for member in members for each in member.parameters()):
        weights.normal_(std=0.4)
    return Model("random", members, vocabulary, ontology, Cleaning(), ModelInfo())
