// What a turn must keep to, so that the app opens the saved file. tracker/dialog/validity.py is the same.

import { checkLimit, InputError, quoted } from "./errors.mjs";

const length = (text) => [...text].length;

export function checkTurn(turn, { limits, highestScore }) {
  const slotsText = (slots) => slots.map(([slot, value]) => (value ? `${slot}=${value}` : slot)).join(",");
  const acts = turn.acts.map(({ name, slots }) => `${name}(${slotsText(slots)})`).join("");
  checkLimit(limits.actsLength, length(acts));
  checkLimit(limits.steps, turn.steps.length);
  checkCharacters(acts + (turn.prompt ?? ""));
  turn.steps.forEach(({ arcs }, index) => {
    checkLimit(limits.hypotheses, arcs.length);
    for (const { word, score } of arcs) {
      checkLimit(limits.wordLength, length(word));
      checkCharacters(word);
      if (score > highestScore) {
        const sum = Number(score.toPrecision(6));
        throw new InputError(`step ${index + 1}: ${quoted(word)} scores ${sum} in all, which is above 1`);
      }
    }
  });
  return turn;
}

function checkCharacters(text) {
  if (/\p{Surrogate}/u.test(text))
    throw new InputError("the text has half of a character (a lone surrogate)");
}
