// A whole model: one network or several, with the cleaning that they share.

import { Cleaner } from "../dialog/cleaning.mjs";
import { sigmoid, softmax } from "./algebra.mjs";
import { Network } from "./network.mjs";
import { unpacked } from "./numbers.mjs";

export class Tracker {
  // For each turn, what its members were handed and what they hand on.
  handovers = [];

  /** `card` describes the model, and `weights` is what a private model does not give away. */
  constructor(card, weights, rules) {
    this.card = card;
    const slots = card.ontology.goals.map(({ slot }) => slot);
    this.cleaner = new Cleaner(rules, card.cleaning, weights.vocabulary, slots);
    this.networks = weights.members.map(
      (member) => new Network({ ...member, matching: weights.matching }, card.ontology),
    );
    this.bearings = weights.bearings.map((direction) => direction.map(unpacked));
    this.start = this.networks.map(({ start }) => start);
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
        if (!isKnown)
          this.handovers[at] = {
            turn: turns[at],
            before,
            after: runs.map(({ after }) => after),
            logits: runs.map(({ logits }) => logits),
          };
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

  /** The mean over the members: [slot][value]. */
  beliefs(logitsOfMembers) {
    const members = logitsOfMembers.map((logits) => this.probabilities(logits));
    const mean = (slot, value) => members.reduce((sum, each) => sum + each[slot][value], 0) / members.length;
    return members[0].map((values, slot) => values.map((_, value) => mean(slot, value)));
  }
}
