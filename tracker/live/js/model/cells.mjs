// One step of a recurrent cell, for every hypothesis of that step. tracker/model/cells.py is the same.

import { linear, sigmoid, transposed, vector, weightedSum } from "./algebra.mjs";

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
  pool(activations, weights, pooling) {
    return Array.from({ length: this.carried }, (_, index) => {
      const states = activations.map((quantities) => quantities.at(index - this.carried));
      if (pooling !== "max") return weightedSum(states, weights);
      return this.units((unit) => states.reduce((most, state) => Math.max(most, state[unit]), -Infinity));
    });
  }

  units(valueAt) {
    return vector(this.size, valueAt);
  }

  /** Each of `holds` has a gate's place among the quantities, the units, and their value. */
  gates({ gates: fromInput, holds = [] }, fromState) {
    const all = vector(fromInput.length, (index) => sigmoid(fromInput[index] + fromState[index]));
    for (const { gate, units, value } of holds)
      for (const unit of units) all[gate * this.size + unit] = value;
    const count = all.length / this.size;
    return Array.from({ length: count }, (_, gate) => all.subarray(gate * this.size, (gate + 1) * this.size));
  }
}

class GruCell extends Cell {
  carried = 1;

  step(terms, [h]) {
    const fromState = linear(this.stateToGates, h);
    return terms.map((term) => {
      const [z, r] = this.gates(term, fromState);
      const visible = this.units((unit) => r[unit] * h[unit]);
      const fromVisible = linear(this.stateToCandidate, visible);
      const candidate = this.units((unit) => Math.tanh(term.candidate[unit] + fromVisible[unit]));
      const state = this.units((unit) => z[unit] * h[unit] + (1 - z[unit]) * candidate[unit]);
      return [z, r, candidate, state];
    });
  }

  /** How much of the candidate gets in, how much of the memory goes, and the state if all of it did. */
  meaning([z, , candidate]) {
    return { opening: this.units((unit) => 1 - z[unit]), erasing: null, replacement: () => candidate };
  }
}

class LstmCell extends Cell {
  carried = 2;

  step(terms, [c, h]) {
    const fromState = linear(this.stateToGates, h);
    const towardsCandidate = linear(this.stateToCandidate, h);
    return terms.map((term) => {
      const [f, i, o] = this.gates(term, fromState);
      const candidate = this.units((unit) => Math.tanh(term.candidate[unit] + towardsCandidate[unit]));
      const cell = this.units((unit) => f[unit] * c[unit] + i[unit] * candidate[unit]);
      const state = this.units((unit) => o[unit] * Math.tanh(cell[unit]));
      return [f, i, o, candidate, cell, state];
    });
  }

  meaning([f, i, o, candidate]) {
    const replacement = () => this.units((unit) => o[unit] * Math.tanh(candidate[unit]));
    return { opening: i, erasing: this.units((unit) => 1 - f[unit]), replacement };
  }
}

export const CELLS = { gru: GruCell, lstm: LstmCell };
