// A trace that the browser computes as it is read. recorded.mjs gives the same shape from Python's numbers.
//
//   trace       sizes: the steps of each turn;  sheet(turn, step): the run of steps that holds this one
//   sheet       start, steps, beliefs (after the turn), before (the beliefs before its first step, if any),
//               members [member][slot][value]: every belief after the turn, and baseline [slot][value]: those
//               of the unedited dialog, if they differ
//   step        part, source, hypotheses, writes [direction][slot], passes [direction], readout,
//               and `inexact` if its pooled state is no weighted mean
//   hypothesis  word, score, weight, arcs, known
//   pass        previous and pooled [carried quantity][unit], before and after (readings), rows [hypothesis]
//   row         activations [quantity][unit], writes and erases [slot], candidate and state (readings),
//               gains [slot]: the most that one of the slot's values gains from `before` to this state
//   reading     [slot], each the leading [value, probability]
//   beliefs     [slot], each a list of [value, probability]: a goal's leading ones, or all the requests
//   readout     step, and the beliefs if the turn ended after it

import { dot } from "../model/algebra.mjs";
import { meanOf } from "../model/tracker.mjs";

const readouts = new WeakMap();
const rowsRead = new WeakMap();

export class ComputedTrace {
  /** `baseline(turn)` gives a sheet's baseline. */
  constructor(tracker, dialog, baseline = () => null) {
    Object.assign(this, { tracker, dialog, baseline });
    this.sizes = dialog.turns.map((turn) => tracker.cleaner.turn(turn).length);
  }

  turn(index) {
    if (this.latest?.index !== index) this.latest = new ComputedTurn(this.tracker, this.dialog.turns, index);
    return this.latest;
  }

  sheet(index, step) {
    const { stepsASheet } = this.tracker.card;
    const [turn, start] = [this.turn(index), step - (step % stepsASheet)];
    if (turn.sheet?.start !== start) {
      const length = Math.min(stepsASheet, this.sizes[index] - start);
      const steps = Array.from({ length }, (_, at) => turn.step(start + at));
      turn.sheet = lazily(
        { start, steps, beliefs: turn.listed(turn.beliefs), members: turn.members },
        { before: () => turn.beliefsBefore(start), baseline: () => this.baseline(index) },
      );
    }
    return turn.sheet;
  }
}

class ComputedTurn {
  constructor(tracker, turns, index) {
    const { card, cleaner, networks } = tracker;
    Object.assign(this, { tracker, index, card, cleaned: cleaner.turn(turns[index]) });
    this.runs = tracker.runs(turns, index);
    this.logitsBefore = tracker.handovers[index - 1]?.logits;
    this.run = this.runs[tracker.member];
    this.network = networks[tracker.member];
    this.bearings = tracker.bearings[tracker.member];
    this.middle = this.cleaned.findIndex(({ part }) => part === "user");
    this.members = this.runs.map(({ logits }) => tracker.probabilities(logits).map((slot) => [...slot]));
    this.beliefs = meanOf(this.members);
  }

  step(index) {
    const [{ part, source, hypotheses }, { weights }] = [this.cleaned[index], this.run.steps[index]];
    const passes = this.run.passes.map((_, direction) => this.pass(direction, index));
    const weighted = ({ rows }) =>
      rows[0].writes.map((_, slot) => rows.reduce((sum, row, at) => sum + weights[at] * row.writes[slot], 0));
    const step = {
      part,
      source,
      inexact: this.network.forward.pooling === "max" ? "max pooling" : undefined,
      hypotheses: hypotheses.map((each, at) => ({ ...each, weight: weights[at] })),
      writes: passes.map(weighted),
      passes,
    };
    return lazily(step, { readout: () => this.readout(index) });
  }

  /** Gates that an edit did not rerun keep what was read from them. Going backward, a reading needs other steps. */
  pass(direction, index) {
    const { previous, pooled, activations } = this.run.passes[direction][index];
    const readOut = (state) => this.throughLens(direction, index, state);
    const before = once(() => readOut(previous.at(-1)));
    const rows = activations.map((each) => {
      if (direction === 1 || !rowsRead.has(each))
        rowsRead.set(each, this.row(direction, each, before, readOut));
      return rowsRead.get(each);
    });
    return lazily(
      { previous, pooled, rows },
      { before: () => this.reading(before()), after: () => this.reading(readOut(pooled.at(-1))) },
    );
  }

  row(direction, activations, before, readOut) {
    const { opening, erasing, replacement } = this.network.directions[direction].cell.meaning(activations);
    const bySlot = (gate) => gate && this.bearings[direction].map((bearing) => dot(bearing, gate));
    const after = once(() => readOut(activations.at(-1)));
    return lazily(
      { activations, writes: bySlot(opening), erases: bySlot(erasing) },
      {
        candidate: () => this.reading(readOut(replacement())),
        state: () => this.reading(after()),
        gains: () => this.gains(before(), after()),
      },
    );
  }

  reading(slots) {
    return slots.map((probabilities, slot) => this.leading(probabilities, slot, 1)[0]);
  }

  /** A state in place of the pooled one. The part that its direction has left behind keeps its own state. */
  throughLens(direction, index, state) {
    const { run, middle } = this;
    let [s, u] = [state, state];
    if (direction === 0 && index >= middle) s = (run.forward[middle - 1]?.pooled ?? run.before.state).at(-1);
    if (direction === 1 && index < middle) u = run.passes[1][middle].pooled.at(-1);
    return this.tracker.probabilities(this.network.logitsOf(direction, s, u));
  }

  /** A goal's first value is `none`, which does not count. */
  gains(before, after) {
    return after.map((values, slot) =>
      values
        .map((probability, value) => probability - before[slot][value])
        .subarray(slot < this.card.ontology.goals.length ? 1 : 0)
        .reduce((a, b) => Math.max(a, b)),
    );
  }

  beliefsBefore(step) {
    if (step) return this.readout(step - 1).beliefs;
    return this.logitsBefore ? this.listed(this.tracker.beliefs(this.logitsBefore)) : null;
  }

  /** A pass is reused only after the same prefix, so it can stand for that prefix. */
  readout(step) {
    const { networks } = this.tracker;
    const pass = this.run.forward[step];
    if (!readouts.has(pass)) {
      const logits = networks.map((network, member) => network.readOut(this.runs[member], step + 1).logits);
      readouts.set(pass, { step, beliefs: this.listed(this.tracker.beliefs(logits)) });
    }
    return readouts.get(pass);
  }

  listed(beliefs) {
    const { goals, requests } = this.card.ontology;
    return beliefs.map((probabilities, slot) =>
      slot < goals.length
        ? this.leading(probabilities, slot, this.card.valuesListed)
        : requests.map((name, at) => [name, probabilities[at]]),
    );
  }

  leading(probabilities, slot, count) {
    const { goals, requests } = this.card.ontology;
    const values = goals[slot]?.values ?? requests;
    const top = [];
    probabilities.forEach((probability, at) => {
      if (top.length === count && probability <= top[count - 1][1]) return;
      top.push([values[at], probability]);
      top.sort((a, b) => b[1] - a[1]).splice(count);
    });
    return top;
  }
}

function once(make) {
  let value;
  return () => (value ??= make());
}

/** Adds properties that are computed when first read. */
function lazily(target, makers) {
  for (const [name, make] of Object.entries(makers)) {
    Object.defineProperty(target, name, { enumerable: true, get: once(make) });
  }
  return target;
}
