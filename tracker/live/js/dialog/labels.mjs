// A turn against what was really said and meant. tracker/dialog/references.py finds the same path.

import { EPSILON, splitWords } from "./words.mjs";

// A longer turn gets no marks, since its path is found again at each frame of a drag.
const MOST_CELLS = 50_000;

const speltAs = (names, label) =>
  names.includes(label) ? label : (names.find((name) => name.toLowerCase() === label.toLowerCase()) ?? label);

/** The gold value of each goal slot, or null if the turn has no labels, or only those of other slots. */
export function goldGoals(dialog, turn, { goals }) {
  const slots = goals.map(({ slot }) => slot);
  const named = dialog.turns.flatMap((each) => each.goals ?? []);
  if (!turn.goals || (named.length && !named.some(([slot]) => slots.includes(speltAs(slots, slot)))))
    return null;
  const labels = new Map(turn.goals.map(([slot, value]) => [speltAs(slots, slot), value]));
  return goals.map(({ slot, values }) => speltAs(values, labels.get(slot) ?? "none"));
}

/** The turn's goals that the model cannot give: new ones, or slips of the keyboard. */
export function foreignGoals(turn, { goals }) {
  const has = (names, name) => names.includes(speltAs(names, name));
  const isKnown = ([name, value]) =>
    goals.some(({ slot, values }) => has([slot], name) && has(values, value));
  return (turn.goals ?? []).filter((goal) => !isKnown(goal)).map((goal) => goal.join("="));
}

/** For each step, the index of its arc on the path closest to the transcript, where that path agrees with it. */
export function referencePath({ steps, transcript }, words) {
  const said = splitWords(transcript ?? "")
    .map((word) => words.normalise(word, false))
    .filter((word) => word !== EPSILON);
  if (transcript === null || steps.length * said.length > MOST_CELLS) return [];
  const choices = steps.map(({ arcs }) => {
    const ranked = arcs.map((arc, index) => ({ ...arc, index })).sort((a, b) => a.score - b.score);
    const possible = ranked.filter((arc) => arc.score > 0 || arc === ranked.at(-1));
    return new Map(possible.map((arc) => [words.normalise(arc.word, false), arc]));
  });
  // An error costs 1, and a far smaller cost breaks ties in favour of likely arcs.
  const cost = (step, word) =>
    step.has(word) ? (0.5 * (1 - Math.min(step.get(word).score, 1))) / (steps.length + 1) : 1;
  const rows = [Array.from({ length: said.length + 1 }, (_, deleted) => deleted)];
  for (const step of choices) {
    const [last, skip] = [rows.at(-1), cost(step, EPSILON)];
    const row = [last[0] + skip];
    for (const [at, word] of said.entries())
      row.push(Math.min(last[at + 1] + skip, last[at] + cost(step, word), row[at] + 1));
    rows.push(row);
  }
  const path = [];
  for (let index = steps.length - 1, at = said.length; index >= 0; index--) {
    const row = rows[index + 1];
    while (at && Math.abs(row[at] - row[at - 1] - 1) < 1e-9) at--;
    const isSkipped = !at || rows[index][at] + cost(choices[index], EPSILON) <= row[at] + 1e-9;
    path[index] = choices[index].get(isSkipped ? EPSILON : said[--at])?.index;
  }
  return path;
}
