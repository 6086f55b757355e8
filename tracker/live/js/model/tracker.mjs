// A whole model: one network or several, with the cleaning that they share.

import { Cleaner } from "../dialog/cleaning.mjs";
import { sigmoid, softmax } from "./algebra.mjs";
import { Network } from "./network.mjs";
import { unpacked } from "./numbers.mjs";

export class Tracker {
  /** `card` describes the model, and `weights` is what a private model does not give away. */
  constructor(card, weights, rules) {
    Object.assign(this, { card, rules, vocabulary: weights.vocabulary, member: card.member });
    this.networks = weights.members.map(
      (member) => new Network({ ...member, matching: weights.matching }, card.ontology),
    );
    this.bearings = weights.members.map(({ bearings }) => bearings.map((each) => each.map(unpacked)));
    this.start = this.networks.map(({ start }) => start);
    this.clean(card.cleaning);
  }

  /** Holds of gates and named poolings, as `as_data` of tracker/model/interventions.py gives them. */
  alter(interventions) {
    const pooling = interventions.findLast((each) => each.do === "pool")?.how;
    this.networks.forEach((network, at) => {
      const holds = interventions.filter((each) => each.do === "hold" && (each.member ?? at) === at);
      network.alter(holds, pooling, this.card.members[at]);
    });
    this.handovers = [];
  }

  /** After a turn: [slot][value]. */
  beliefsAfter(turns, index) {
    const isKnown =
      this.handovers.length > index &&
      turns.every((turn, at) => at > index || this.handovers[at].turn === turn);
    if (!isKnown) this.runs(turns, index);
    return this.beliefs(this.handovers[index].logits);
  }

  clean(cleaning) {
    const slots = this.card.ontology.goals.map(({ slot }) => slot);
    this.cleaner = new Cleaner(this.rules, cleaning, this.vocabulary, slots);
    // For each turn, what its members were handed and what they hand on.
    this.handovers = [];
  }

  /** Each member's run of one turn. Earlier turns are run only if they, or one before them, changed. */
  runs(turns, index) {
    let before = this.start;
    for (let at = 0; ; at++) {
      const known = this.handovers[at];
      const isKnown = known?.turn === turns[at] && known.before === before;
      if (!isKnown || at === index) {
        const cleaned = this.cleaner.turn(turns[at]);
        const runs = this.networks.map((network, member) => network.run(cleaned, before[member]));
        const [after, logits] = ["after", "logits"].map((name) => runs.map((run) => run[name]));
        // What later turns were handed is no longer what this one hands on.
        if (!isKnown) this.handovers.splice(at, Infinity, { turn: turns[at], before, after, logits });
        if (at === index) return runs;
      }
      before = this.handovers[at].after;
    }
  }

  /** A softmax for each goal slot, and then, as one more slot, a sigmoid for each request. */
  probabilities(logits) {
    let end = 0;
    const goals = this.card.ontology.goals.map(({ values }) => {
      end += values.length;
      return softmax(logits.subarray(end - values.length, end));
    });
    return end < logits.length ? [...goals, Float64Array.from(logits.subarray(end), sigmoid)] : goals;
  }

  /** [slot][value] */
  beliefs(logitsOfMembers) {
    return meanOf(logitsOfMembers.map((logits) => this.probabilities(logits)));
  }
}

/** From [member][slot][value] to [slot][value]. */
export function meanOf(members) {
  const mean = (slot, value) => members.reduce((sum, each) => sum + each[slot][value], 0) / members.length;
  return members[0].map((values, slot) => values.map((_, value) => mean(slot, value)));
}
