// One tracker network, from a turn's cleaned steps to its logits. tracker/model/network.py is the same.

import { byScore } from "../dialog/words.mjs";
import { joined, linear } from "./algebra.mjs";
import { CELLS } from "./cells.mjs";
import { ValueMatch } from "./matching.mjs";
import { unpacked } from "./numbers.mjs";

/** Each gives a hypothesis's weight. tracker/live/contents.py hands any other pooling to Python. */
export const POOLINGS = {
  weighted: (config) => (each) => each.score ** config.score_power,
  average: () => () => 1,
  best: () => (each, _, all) => Number(each === [...all].sort(byScore)[0]),
  // It is no mean. These weights are the trained ones, which value matching still uses.
  max: (config) => POOLINGS[config.pooling](config),
};

/** One direction's cell. It remembers its last sweep, so that an edit reruns only the steps that follow it. */
class Sweeper {
  termsOfWord = new Map();
  remembered = [];
  holds = [];

  constructor(cell, embed) {
    Object.assign(this, { cell, embed, start: cell.zeros() });
  }

  terms({ id, word }) {
    if (!this.termsOfWord.has(id)) this.termsOfWord.set(id, this.cell.inputTerms(this.embed(id)));
    return {
      ...this.termsOfWord.get(id),
      holds: this.holds.filter((each) => each.word?.includes(word) ?? true),
    };
  }

  sweep(steps, start = this.start) {
    let state = start;
    this.remembered = steps.map(({ part, hypotheses, weights }, index) => {
      let pass = this.remembered[index];
      if (pass?.previous !== state || pass.hypotheses !== hypotheses) {
        // A score changes no gate of its own step, so a drag runs only the words that it brings past the threshold.
        const byWord = pass?.previous === state && pass.part === part ? pass.byWord : new Map();
        const fresh = hypotheses.filter(({ word }) => !byWord.has(word));
        const computed = fresh.length ? this.cell.step(fresh.map(this.terms, this), state) : [];
        for (const [at, { word }] of fresh.entries()) byWord.set(word, computed[at]);
        const activations = hypotheses.map(({ word }) => byWord.get(word));
        const pooled = this.cell.pool(activations, weights, this.pooling);
        pass = { part, hypotheses, byWord, previous: state, activations, pooled };
      }
      state = pass.pooled;
      return pass;
    });
    return this.remembered;
  }
}

export class Network {
  constructor({ config, tensors, matching }, ontology) {
    const tensor = (name) => unpacked(tensors[name]);
    const layer = (name) => ({ weight: tensor(`${name}.weight`), bias: tensor(`${name}.bias`) });
    const [embedding, dense, size] = [tensor("embedding.weight"), layer("dense"), config.embedding];
    const embed = (id) =>
      linear(dense, embedding.subarray(id * size, (id + 1) * size)).map((x) => Math.max(x, 0));
    const sweeper = (prefix) =>
      new Sweeper(new CELLS[config.cell]((name) => tensor(`${prefix}.${name}`), config.state), embed);

    this.config = config;
    this.weigh = POOLINGS[config.pooling](config);
    this.forward = sweeper("forward_cell");
    this.backward = config.bidirectional ? sweeper("backward_cell") : null;
    this.combine = layer("combine");
    this.classify = layer("classify");
    this.match = config.value_match ? new ValueMatch(layer("match.gates"), matching, ontology) : null;
    this.start = { state: this.forward.start, memory: this.match?.zeros() };
  }

  /** tracker/model/changes.py is the same. `card` is this member's, and `holds` are those that are for it. */
  alter(holds, pooling, card) {
    this.weigh = POOLINGS[pooling ?? this.config.pooling](this.config);
    this.directions.forEach((sweeper, at) => {
      const { name, groups } = card.directions[at];
      const placed = holds
        .filter(({ direction = name }) => direction === name)
        .map(({ quantity, units = [...Array(card.units).keys()], ...hold }) => ({
          ...hold,
          gate: card.quantities.findIndex((each) => each.name === quantity),
          units: Array.isArray(units) ? units : (new Map(groups).get(units) ?? []),
        }));
      Object.assign(sweeper, { pooling, remembered: [], holds: placed.filter(({ gate }) => gate >= 0) });
    });
  }

  /** `before` is what the last turn handed on, and `after` is what this one does. */
  run(cleaned, before) {
    const steps = cleaned.map(({ part, hypotheses }) => ({
      part,
      hypotheses,
      ids: hypotheses.map(({ id }) => id),
      weights: this.poolingWeights(hypotheses),
    }));
    const run = { steps, before, forward: this.forward.sweep(steps, before.state) };
    const { logits, memory, backward } = this.readOut(run, steps.length);
    const passes = backward ? [run.forward, backward] : [run.forward];
    return { ...run, passes, logits, after: { state: run.forward.at(-1).pooled, memory } };
  }

  poolingWeights(hypotheses) {
    const weights = hypotheses.map(this.weigh);
    const total = weights.reduce((a, b) => a + b);
    return weights.map((weight) => weight / total);
  }

  /** As if the turn ended after `length` steps: c = W_s s + W_u u + b, and the logits from c. */
  readOut(run, length) {
    const steps = run.steps.slice(0, length);
    const middle = steps.filter(({ part }) => part === "system").length;
    const forwardAfter = (done) => (done ? run.forward[done - 1].pooled : run.before.state).at(-1);
    const [s, u] = [[forwardAfter(middle)], [forwardAfter(length)]];
    const backward = this.backward?.sweep([...steps].reverse()).reverse();
    if (backward) {
      s.push(backward[0].pooled.at(-1));
      u.push((backward[middle]?.pooled ?? this.backward.start).at(-1));
    }
    const combined = this.combined(s, u);
    const logits = linear(this.classify, combined);
    const memory = this.match?.remember(run.before.memory, combined, steps);
    memory?.forEach((added, value) => {
      logits[value] += added;
    });
    return { logits, memory, backward };
  }

  /** The logits from one direction's states alone, as tracker/trace/lens.py reads them. */
  logitsOf(direction, s, u) {
    const alone = (state) =>
      this.directions.map((_, each) => (each === direction ? state : this.start.state[0]));
    return linear(this.classify, this.combined(alone(s), alone(u)));
  }

  get directions() {
    return this.backward ? [this.forward, this.backward] : [this.forward];
  }

  combined(s, u) {
    return linear(this.combine, joined([...s, ...u]));
  }
}
