// One step of a recurrent cell, for every hypothesis of that step. tracker/model/cells.py is the same.

import { linear, sigmoid, transposed, weightedSum } from "./algebra.mjs";

class Cell {
  /** `tensor(name)` gives the cell's weights. */
  constructor(tensor, size) {
    const layer = (name) => ({ weight: tensor(`${name}.weight`), bias: tensor(`${name}.bias`) });
    this.size = size;
    this.inputToGates = layer("input_to_gates");
    this.inputToCandidate = layer("input_to_candidate");
    this.stateToGates = transposed(tensor("state_to_gates"), size);
    this.stateToCandidate = transposed(tensor("state_to_candidate"), size);
  }

  /** W x + b. It depends on the word alone. */
  inputTerms(x) {
    return { gates: linear(this.inputToGates, x), candidate: linear(this.inputToCandidate, x) };
  }

  zeros() {
    return Array.from({ length: this.carried }, () => new Float32Array(this.size));
  }

  /** `activations` is [hypothesis][quantity]. The last quantities are pooled, and carried to the next step. */
  pass(terms, weights, previous) {
    const activations = this.step(terms, previous);
    const pooled = previous.map((_, index) =>
      weightedSum(
        activations.map((quantities) => quantities.at(index - this.carried)),
        weights,
      ),
    );
    return { previous, activations, pooled };
  }

  gates(fromInput, fromState) {
    const all = fromInput.map((term, index) => sigmoid(term + fromState[index]));
    const count = all.length / this.size;
    return Array.from({ length: count }, (_, gate) => all.subarray(gate * this.size, (gate + 1) * this.size));
  }
}

class GruCell extends Cell {
  carried = 1;

  step(terms, [h]) {
    const fromState = linear(this.stateToGates, h);
    return terms.map((term) => {
      const [z, r] = this.gates(term.gates, fromState);
      const visible = r.map((open, unit) => open * h[unit]);
      const candidate = linear(this.stateToCandidate, visible).map((sum, unit) =>
        Math.tanh(sum + term.candidate[unit]),
      );
      const state = z.map((keep, unit) => keep * h[unit] + (1 - keep) * candidate[unit]);
      return [z, r, candidate, state];
    });
  }

  /** How much of the candidate gets in, how much of the memory goes, and the state if all of it did. */
  meaning([z, , candidate]) {
    return { opening: z.map((keep) => 1 - keep), erasing: null, replacement: () => candidate };
  }
}

class LstmCell extends Cell {
  carried = 2;

  step(terms, [c, h]) {
    const fromState = linear(this.stateToGates, h);
    const towardsCandidate = linear(this.stateToCandidate, h);
    return terms.map((term) => {
      const [f, i, o] = this.gates(term.gates, fromState);
      const candidate = towardsCandidate.map((sum, unit) => Math.tanh(sum + term.candidate[unit]));
      const cell = f.map((keep, unit) => keep * c[unit] + i[unit] * candidate[unit]);
      const state = o.map((open, unit) => open * Math.tanh(cell[unit]));
      return [f, i, o, candidate, cell, state];
    });
  }

  meaning([f, i, o, candidate]) {
    const replacement = () => o.map((open, unit) => open * Math.tanh(candidate[unit]));
    return { opening: i, erasing: f.map((keep) => 1 - keep), replacement };
  }
}

export const CELLS = { gru: GruCell, lstm: LstmCell };
