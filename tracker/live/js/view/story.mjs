// What a step did, in a few sentences. tracker/figures/story.py tells it the same way.

import { EPSILON } from "../dialog/words.mjs";
import { byScore } from "../state/columns.mjs";
import { leadingOf, NONE, percent, scoreLabel, wordLabel } from "./labels.mjs";

const NOTABLE_MOVE = 0.15;
const DECISIVE_MOVE = 0.3;
const MOST_TERMS = 4;
const MOST_RIVALS_ASKED = 8;

const highest = (values) => values.indexOf(Math.max(...values));

/** The slot that the hypothesis moves, or else that a rival moves. No score counts, so a drag keeps it. */
export function slotInQuestion(step, direction, hypothesis, { ontology }) {
  const { rows } = step.passes[direction];
  const own = rows[hypothesis];
  if (own && Math.max(...own.gains) >= DECISIVE_MOVE) return highest(own.gains);
  const ranked = step.hypotheses.map((each, index) => ({ ...each, row: rows[index] })).sort(byScore);
  const rivals = ranked.slice(0, MOST_RIVALS_ASKED).flatMap(({ row }) => row ?? []);
  const gains = rivals[0].gains.map((_, slot) => Math.max(...rivals.map((row) => row.gains[slot])));
  if (Math.max(...gains) >= NOTABLE_MOVE) return highest(gains);
  return highest((own ?? rivals[0]).writes.slice(0, ontology.goals.length));
}

/** For each step of the sheet, each slot's leading value, and whether the step changed or moved it. */
export function readoutsAlong(sheet, card) {
  let before = sheet.before && leadingOf(sheet.before, card);
  return sheet.steps.map(({ readout }, at) => {
    if (readout.step !== sheet.start + at) return null;
    const now = leadingOf(readout.beliefs, card).map((reading, slot) => {
      const old = before?.[slot] ?? { name: NONE, probability: 1 };
      const isMoved =
        reading.value !== NONE && Math.abs(reading.probability - old.probability) >= NOTABLE_MOVE;
      return { ...reading, isChanged: isMoved || old.name !== reading.name };
    });
    before = now;
    return now;
  });
}

export function writeSentence(word, { writes, erases }, slot, { slots, ontology }) {
  const [share, name] = [writes[slot], wordLabel(slots[slot])];
  const subject = word === EPSILON ? "ε, no word," : `“${wordLabel(word)}”`;
  const gate = `the ${erases ? "input" : "update"} gate on the ${name} units`;
  const opens = share < 0.25 ? `leaves ${gate} nearly shut` : `${share < 0.5 ? "partly " : ""}opens ${gate}`;
  const remembered = `what the tracker remembers about ${name}`;
  if (erases) {
    const lets = `it lets in ${percent(share)} of its candidate`;
    return `${subject} ${opens}: ${lets}, and erases ${percent(erases[slot])} of ${remembered}.`;
  }
  const others = ontology.goals.map((_, each) => each).filter((each) => each !== slot);
  const rival = others[highest(others.map((each) => writes[each]))];
  let aside = others.length ? `, and ${percent(writes[rival])} about ${wordLabel(slots[rival])}` : "";
  if (others.length > 1 && writes[rival] < Math.min(share, 0.5)) {
    aside = `, and at most ${percent(writes[rival])} about any ${slot < ontology.goals.length ? "other " : ""}goal`;
  }
  return `${subject} ${opens}: it overwrites ${percent(share)} of ${remembered}${aside}.`;
}

export function poolingSentence({ hypotheses }) {
  if (hypotheses.length === 1) return "With no rival, this word’s state is the pooled state";
  const terms = [...hypotheses]
    .sort((a, b) => b.weight - a.weight || byScore(a, b))
    .slice(0, MOST_TERMS)
    .map(({ weight, word }) => `${scoreLabel(weight)} × ${wordLabel(word)}`);
  return `The states are averaged, not the beliefs: ${[...terms, ...(hypotheses.length > MOST_TERMS ? ["…"] : [])].join(" + ")}`;
}

/** Why the model never sees a ghost. */
export function whyDropped({ word, score }, { words, cleaning }) {
  if (words.normalise(word, cleaning.remove_interjections) !== EPSILON) {
    return cleaning.best_path_only ? "not on the best path" : "below the pruning threshold";
  }
  if (words.normalise(word, false) !== EPSILON) return "an interjection";
  return score < cleaning.threshold ? "below the pruning threshold" : "no word";
}
