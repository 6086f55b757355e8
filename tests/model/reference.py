"""The method's equations as literal float64 loops, sharing no arithmetic with the model."""

import numpy as np

from tracker.model.tokens import clean_turn
from tracker.trace import Quantity


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def gru(weights, x, state):
    h = state[Quantity.STATE]
    W_z, W_r = np.split(weights["input_to_gates.weight"], 2)
    b_z, b_r = np.split(weights["input_to_gates.bias"], 2)
    U_z, U_r = np.split(weights["state_to_gates"].T, 2)
    W_h, b_h = weights["input_to_candidate.weight"], weights["input_to_candidate.bias"]
    U_h = weights["state_to_candidate"].T
    z = sigmoid(W_z @ x + U_z @ h + b_z)
    r = sigmoid(W_r @ x + U_r @ h + b_r)
    candidate = np.tanh(W_h @ x + U_h @ (r * h) + b_h)
    new = z * h + (1 - z) * candidate
    return {Quantity.UPDATE: z, Quantity.RESET: r, Quantity.CANDIDATE: candidate, Quantity.STATE: new}


def lstm(weights, x, state):
    h, c = state[Quantity.STATE], state[Quantity.CELL]
    W, b = np.split(weights["input_to_gates.weight"], 3), np.split(weights["input_to_gates.bias"], 3)
    U = np.split(weights["state_to_gates"].T, 3)
    f, i, o = (sigmoid(W[gate] @ x + U[gate] @ h + b[gate]) for gate in range(3))
    W_c, b_c = weights["input_to_candidate.weight"], weights["input_to_candidate.bias"]
    candidate = np.tanh(W_c @ x + weights["state_to_candidate"].T @ h + b_c)
    c = f * c + i * candidate
    gates = {Quantity.FORGET: f, Quantity.INPUT: i, Quantity.OUTPUT: o}
    return {**gates, Quantity.CELL_CANDIDATE: candidate, Quantity.CELL: c, Quantity.STATE: o * np.tanh(c)}


class Reference:
    def __init__(self, model):
        (network,) = model.members
        self.model, self.config = model, network.config
        self.weights = {name: each.double().numpy() for name, each in network.state_dict().items()}
        carried = (Quantity.CELL, Quantity.STATE) if self.config.cell == "lstm" else (Quantity.STATE,)
        self.zero = dict.fromkeys(carried, np.zeros(self.config.state))

    def linear(self, layer, x):
        return self.weights[f"{layer}.weight"] @ x + self.weights[f"{layer}.bias"]

    def pooling(self, step):
        if self.config.pooling == "average":
            return [1 / len(step.hypotheses)] * len(step.hypotheses)
        powers = [each.score**self.config.score_power for each in step.hypotheses]
        return [each / sum(powers) for each in powers]

    def read(self, direction, steps, state):
        """For each step, its hypotheses' activations and the pooled state."""
        prefix = f"{direction}_cell."
        weights = {name.removeprefix(prefix): each for name, each in self.weights.items()}
        cell = gru if self.config.cell == "gru" else lstm
        passes = []
        for step in steps:
            ids = self.model.vocabulary.ids(each.word for each in step.hypotheses)
            inputs = [np.maximum(0, self.linear("dense", self.weights["embedding.weight"][id])) for id in ids]
            results = [cell(weights, x, state) for x in inputs]
            pairs = list(zip(self.pooling(step), results, strict=True))
            state = {name: sum(weight * each[name] for weight, each in pairs) for name in state}
            passes.append((results, state))
        return passes

    def run(self, dialog):
        """For each turn: the passes in each direction, in the order of the steps, and the outputs."""
        state, memory = self.zero, {}
        for turn in dialog.turns:
            cleaned = clean_turn(turn, self.model.ontology.goals, self.model.cleaning, self.model.vocabulary)
            forward = self.read("forward", cleaned.steps, state)
            states = [state, *(pooled for _, pooled in forward)]
            s, u, state = [states[len(cleaned.system)]], [states[-1]], states[-1]
            passes = [forward]
            if self.config.bidirectional:
                backward = self.read("backward", cleaned.steps[::-1], self.zero)[::-1]
                s.append(backward[0][1])
                u.append(backward[len(cleaned.system)][1])
                passes.append(backward)
            c = self.linear("combine", np.concatenate([each[Quantity.STATE] for each in s + u]))
            logits = self.linear("classify", c)
            if self.config.value_match:
                self.match(cleaned, c, memory)
                logits[: len(memory)] += list(memory.values())
            ontology = self.model.ontology
            goals = [np.exp(logits[span]) / np.exp(logits[span]).sum() for span in ontology.spans.values()]
            yield passes, np.concatenate([*goals, sigmoid(logits[ontology.value_count :])])

    def match(self, cleaned, c, memory):
        gates = self.linear("match.gates", c).reshape(4, -1)
        for column, (slot, values) in enumerate(self.model.ontology.goals.items()):
            keep, system_gain, user_gain, faint_gain = gates[:, column]
            for value in values:
                name = [] if value in ("none", "dontcare") else value.split()
                total = sigmoid(keep) * memory.get((slot, value), 0.0)
                for position, step in enumerate(cleaned.steps):
                    for each, weight in zip(step.hypotheses, self.pooling(step), strict=True):
                        if each.word in name and position < len(cleaned.system):
                            total += system_gain * weight / len(name)
                        elif each.word in name:
                            total += (user_gain * weight + faint_gain * weight**0.3) / len(name)
                memory[slot, value] = total
