// A step in the notation that notation.mjs reads, with scores as short as a person would type them.

import { EPSILON } from "./words.mjs";

// Anything else goes in quotes: a number, a spelling of ε, or a word with a sign of the notation in it.
const PLAIN = /^(?!(?:ε|nan|inf|infinity)$)[\p{L}[][^\s()|;:="\p{C}]*$|^<(?!eps>)\p{L}+>$/iu;
const texts = new WeakMap();

const wordText = (word) => (word === EPSILON ? "ε" : PLAIN.test(word) ? word : JSON.stringify(word));
const scoreText = (score) => String(Number(score.toPrecision(3))).replace(/^0\./, ".");

export function stepText(step) {
  if (!texts.has(step)) {
    const { arcs } = step;
    const rivals = arcs.map(({ word, score }) => `${wordText(word)} ${scoreText(score)}`);
    texts.set(
      step,
      arcs.length === 1 && arcs[0].score === 1 ? wordText(arcs[0].word) : `(${rivals.join(" | ")})`,
    );
  }
  return texts.get(step);
}
