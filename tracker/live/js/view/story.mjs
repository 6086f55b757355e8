// What a step did, in a few sentences. tracker/figures/story.py tells it the same way.

import { byScore, EPSILON } from "../dialog/words.mjs";
import { HELD, leadingOf, NONE, percent, readingOf, scoreLabel, wordLabel } from "./labels.mjs";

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
  if (!rivals.length) return 0;
  const gains = rivals[0].gains.map((_, slot) => Math.max(...rivals.map((row) => row.gains[slot])));
  if (Math.max(...gains) >= NOTABLE_MOVE) return highest(gains);
  return highest((own ?? rivals[0]).writes.slice(0, ontology.goals.length));
}

/**
 * For each step of the sheet, each slot's reading, and whether the step moved it. A move is measured from the
 * slot's last one, so a slow drift shows once, and a waver never.
 */
export function readoutsAlong(sheet, card) {
  const goals = card.ontology.goals.length;
  // A request lasts one turn.
  const first = card.slots.map((_, slot) =>
    slot < goals
      ? new Map(sheet.before?.[slot] ?? [[NONE, 1]])
      : new Map(sheet.start ? sheet.before?.[slot] : []),
  );
  const [marks, isGuess] = [[...first], []];
  return sheet.steps.map(({ readout, part }, at) => {
    if (readout.step !== sheet.start + at) return null;
    return leadingOf(readout.beliefs, card).map((leading, slot) => {
      const now = readout.beliefs[slot];
      const moved = slot < goals ? goalMove(marks[slot], leading) : requestMove(marks[slot], now, leading);
      if (!moved) return leading;
      // A guess made before the user has said a word is not missed when it goes.
      const isChanged = moved.value !== NONE || !isGuess[slot];
      marks[slot] = new Map(now);
      isGuess[slot] = part === "system" && (slot >= goals || first[slot].get(NONE) >= HELD);
      return { ...moved, isChanged };
    });
  });
}

function goalMove(before, top) {
  if (top.value === NONE && before.get(NONE) >= HELD) return null;
  return Math.abs(top.probability - (before.get(top.value) ?? 0)) >= NOTABLE_MOVE ? top : null;
}

function requestMove(before, now, top) {
  const rise = ([name, chance]) => chance - (before.get(name) ?? 0);
  const risen = now.filter((each) => each[1] >= HELD && rise(each) >= NOTABLE_MOVE);
  if (risen.length) return readingOf(risen[highest(risen.map(rise))], false);
  return top.value === NONE && Math.max(...before.values()) >= HELD ? top : null;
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
  if (hypotheses.some(({ weight }) => weight === undefined)) return "";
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
