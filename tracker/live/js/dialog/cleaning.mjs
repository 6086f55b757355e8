// From a turn to the steps that the model reads. tracker/dialog/cleaning.py and tracker/model/tokens.py
// are the same. A hypothesis's `arcs` index the arcs of its source step.

import { bySpelling, EPSILON, Words } from "./words.mjs";

export const total = (numbers) => [...numbers].reduce((a, b) => a + b, 0);

export class Cleaner {
  // Edits keep the objects that they do not change, so only what was edited is cleaned and run again.
  cleanedSteps = new WeakMap();
  cleanedTurns = new WeakMap();
  certainWords = new Map();

  constructor(rules, cleaning, vocabulary, goalSlots) {
    Object.assign(this, { rules, cleaning, words: new Words(rules), goalSlots: new Set(goalSlots) });
    this.ids = new Map(vocabulary.map((word, id) => [word, id]));
  }

  /** The system's tokens, then the user's steps. */
  turn(turn) {
    if (!this.cleanedTurns.has(turn)) {
      const system = this.systemTokens(turn).map((token) => this.certain("system", token));
      const user = turn.steps.flatMap((step, source) =>
        this.step(step).map((hypotheses) => ({ part: "user", source, hypotheses })),
      );
      this.cleanedTurns.set(turn, [...system, ...(user.length ? user : [this.certain("user", EPSILON)])]);
    }
    return this.cleanedTurns.get(turn);
  }

  certain(part, word) {
    if (!this.certainWords.has(word)) this.certainWords.set(word, [this.hypothesis(word, 1, [])]);
    return { part, source: null, hypotheses: this.certainWords.get(word) };
  }

  hypothesis(word, score, arcs) {
    return { word, score, arcs, id: this.ids.get(word) ?? 0, known: this.knows(word) };
  }

  // Id 0 is the unknown word's.
  knows(word) {
    return this.ids.get(word) > 0;
  }

  systemTokens({ acts, prompt }) {
    const said = this.cleaning.system_words ? this.words.spoken(prompt) : [];
    if (said.length) return ["system:", ...said, "user:"];
    const asks = ({ name }) => this.rules.askingActs.includes(name.toLowerCase());
    const read = acts.filter((act) => this.reads(act));
    return read.sort((a, b) => asks(a) - asks(b)).flatMap((act) => this.actTokens(act));
  }

  /** Not if it only counts venues, nor if the cleaning lists it and it names a goal slot. */
  reads({ name, slots }) {
    if (slots.length && slots.every(([slot]) => slot.toLowerCase() === "count")) return false;
    const isListed = this.cleaning.unread_acts.includes(name.toLowerCase());
    return !(isListed && slots.some(([slot]) => this.isGoal(slot)));
  }

  /** Those that the model's own rule leaves out. */
  unreadActs({ acts, prompt }) {
    if (this.cleaning.system_words && prompt) return [];
    return acts.filter((act) => !this.reads(act) && act.slots.some(([slot]) => this.isGoal(slot)));
  }

  isGoal(slot) {
    return this.goalSlots.has(slot) || this.goalSlots.has(slot.toLowerCase());
  }

  actTokens({ name, slots }) {
    const spoken = slots.filter(([slot]) => slot.toLowerCase() !== "count");
    const slotTokens = ([slot, value]) => [
      `${slot.toLowerCase()}:`,
      ...(value !== null && this.isGoal(slot) ? this.words.spoken(value) : []),
    ];
    return [`${name.toLowerCase()}()`, ...spoken.flatMap(slotTokens)];
  }

  /** The hypotheses of each step that is read for a source step: none, one, or one for each part of a word. */
  step(step) {
    if (!this.cleanedSteps.has(step))
      this.cleanedSteps.set(step, this.inParts(this.pruned(step.arcs), step.arcs));
    return this.cleanedSteps.get(step);
  }

  pruned(arcs) {
    const { threshold, remove_interjections, fill_missing, best_path_only } = this.cleaning;
    const wordMass = total(arcs.filter(({ word }) => word !== EPSILON).map(({ score }) => score));
    if (fill_missing && wordMass < threshold && threshold < this.rules.completeMass / 2) return [];

    const words = arcs.map(({ word }) => this.words.normalise(word, remove_interjections));
    const totals = new Map();
    const add = (word, score) => totals.set(word, (totals.get(word) ?? 0) + score);
    for (const [index, { score }] of arcs.entries()) add(words[index], score);
    const mass = total(totals.values());
    if (fill_missing && mass < this.rules.completeMass)
      totals.set(EPSILON, (totals.get(EPSILON) ?? 0) + 1 - mass);

    const heard = [...totals].filter(([, score]) => score > 0);
    let kept = heard.filter(([, score]) => score >= threshold);
    if (best_path_only || !kept.length) {
      kept = heard.sort((a, b) => b[1] - a[1] || bySpelling(a[0], b[0])).slice(0, 1);
    }
    if (kept.every(([word]) => word === EPSILON)) return [];
    const keptMass = total(kept.map(([, score]) => score));
    const merged = new Map(kept.map(([word, score]) => [word, { word, score: score / keptMass, arcs: [] }]));
    for (const [index, word] of words.entries()) merged.get(word)?.arcs.push(index);
    return [...merged.values()];
  }

  /** Every part has its compound's score and arcs. Once a shorter rival is over, its score goes to ε. */
  inParts(whole, arcs) {
    const { remove_interjections } = this.cleaning;
    const spellings = whole.map((each) => {
      if (this.knows(each.word)) return [each.word];
      const ways = each.arcs.map((arc) => this.words.parts(arcs[arc].word, remove_interjections));
      const last = ways.sort((a, b) => bySpelling(a.join("\0"), b.join("\0"))).at(-1);
      return last?.length ? last : [each.word];
    });
    const length = Math.max(0, ...spellings.map((words) => words.length));
    return Array.from({ length }, (_, position) => {
      const merged = new Map();
      whole.forEach((each, index) => {
        const isOver = position >= spellings[index].length;
        const word = isOver ? EPSILON : spellings[index][position];
        const before = merged.get(word) ?? { score: 0, arcs: [] };
        merged.set(
          word,
          this.hypothesis(word, before.score + each.score, before.arcs.concat(isOver ? [] : each.arcs)),
        );
      });
      return [...merged.values()];
    });
  }
}
