// Value matching, an optional addition to the goal logits. tracker/model/matching.py is the same.
//
//     m_j = keep(c_j) ⊙ m_{j−1} + Σ_kind gain_kind(c_j) ⊙ evidence_kind

import { linear, sigmoid } from "./algebra.mjs";

export class ValueMatch {
  /** `spelling` maps a word's id to [value, share] pairs. `kinds` are [whether the user's, power] pairs. */
  constructor(layer, { spelling, kinds }, ontology) {
    Object.assign(this, { layer, kinds, spelling: new Map(spelling), slots: ontology.goals.length });
    this.slotOfValue = ontology.goals.flatMap(({ values }, slot) => values.map(() => slot));
  }

  zeros() {
    return new Float32Array(this.slotOfValue.length);
  }

  /** The memory after `steps`, each with its part, word ids and pooling weights. */
  remember(memory, combined, steps) {
    const gates = linear(this.layer, combined);
    const next = memory.map((old, value) => sigmoid(gates[this.slotOfValue[value]]) * old);
    this.kinds.forEach(([fromUser, power], kind) => {
      for (const { part, ids, weights } of steps) {
        if ((part === "user") !== fromUser) continue;
        ids.forEach((id, index) => {
          for (const [value, share] of this.spelling.get(id) ?? []) {
            const gain = gates[(kind + 1) * this.slots + this.slotOfValue[value]];
            next[value] += gain * share * weights[index] ** power;
          }
        });
      }
    });
    return next;
  }
}
