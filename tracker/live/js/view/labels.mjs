// Numbers and words as every part of the view spells them. tracker/figures spells them the same way.

import { shortened } from "../dialog/errors.mjs";
import { EPSILON } from "../dialog/words.mjs";

const LONGEST_LABEL = 24;
export const NONE = "none";
// A leading value below this is a guess, and is not called a belief.
export const HELD = 0.5;

export const wordLabel = (word) => (word === EPSILON ? "ε" : shortened(word, LONGEST_LABEL));
export const beliefLabel = (belief) => belief.toFixed(2).replace(/^0/, "");
export const signedLabel = (value, digits = 2) =>
  `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`.replace(/^.(?=0\.0*$)/, "");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;

export function scoreLabel(score) {
  if (score > 0 && score < 0.0005) return "<.001";
  return score.toFixed(score > 0 && score < 0.005 ? 3 : 2).replace(/^0/, "");
}

/** A slot's leading value. The requests read as `none` until one of them is more likely than not. */
export function readingOf([top, chance], isGoal) {
  const [value, probability] = isGoal || chance >= HELD ? [top, chance] : [NONE, 1 - chance];
  const isHeld = value !== NONE && probability >= HELD;
  return { value, probability, isHeld, name: wordLabel(value) + (value === NONE || isHeld ? "" : "?") };
}

/** The same, for each slot of a list of beliefs. */
export function leadingOf(beliefs, { ontology }) {
  const top = (values) => values.reduce((a, b) => (b[1] > a[1] ? b : a));
  return beliefs.map((values, slot) => readingOf(top(values), slot < ontology.goals.length));
}
