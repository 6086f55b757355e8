// The user's steps as columns of rows: what the model read, and the ghosts of the arcs that it never saw.
//
//   column  source (null for an empty turn's ε), index and step (null if it was dropped), rows
//   row     key, word, score (its share of the source step), arcs, hypothesis (null for a ghost), known

import { massOf, rankOf } from "../dialog/edits.mjs";
import { byScore, EPSILON } from "../dialog/words.mjs";

// Below this score a dropped arc is clutter, unless its step is small or has been edited.
const NOTABLE_SCORE = 0.01;
const SMALL_STEP = 4;
const MOST_DROPPED_STEPS = 60;
const MOST_WORDS_TRIED = 24;

/** The source step `kept` has a column even if nothing in it is worth seeing. */
export function columnsOf(turn, sheet, isLastSheet, cleaner, allGhosts = false, kept = null) {
  const columns = [];
  let next = sheet.start && sheet.steps[0].part === "user" ? sheet.steps[0].source : 0;
  const addDropped = (until) => {
    let room = MOST_DROPPED_STEPS;
    for (let source = next; source < until; source++) {
      const step = turn.steps[source];
      if (source === kept || ((allGhosts || isWorthSeeing(step, cleaner)) && room-- > 0))
        columns.push({
          source,
          index: null,
          step: null,
          rows: rowsOf(step, [], cleaner, allGhosts || source === kept),
        });
    }
    next = Math.max(next, until);
  };
  sheet.steps.forEach((step, at) => {
    if (step.part === "system") return;
    const { source, hypotheses } = step;
    const isLaterPart = source !== null && source === sheet.steps[at - 1]?.source;
    addDropped(source ?? turn.steps.length);
    const isMadeUp = isLaterPart || source === null;
    const rows = rowsOf(turn.steps[source] ?? { arcs: [] }, hypotheses, cleaner, allGhosts, isMadeUp);
    columns.push({ source, index: sheet.start + at, step, rows });
    next = source === null ? next : source + 1;
  });
  if (isLastSheet) addDropped(turn.steps.length);
  return columns;
}

/** The strongest rows and the one with the `pinned` key, in their own order, which no drag changes. */
export function strongest(rows, most, pinned) {
  if (rows.length <= most) return rows;
  const ranked = [...rows].sort((a, b) => (b.key === pinned) - (a.key === pinned) || byScore(a, b));
  const kept = new Set(ranked.slice(0, most));
  return rows.filter((row) => kept.has(row));
}

/** Where to look first: at a word that moves a belief, and best at one that has rivals. */
export function mostTelling(columns) {
  const words = columns.flatMap((column) => {
    const read = column.rows.filter(({ hypothesis }) => hypothesis !== null);
    const doubt = Math.min(0.5, 1 - Math.max(...read.map(({ score }) => score)));
    const promise = ({ word, score }) => (word === EPSILON ? 0 : Math.sqrt(score) * (0.15 + doubt));
    return read.map((row) => ({ column, row, interest: promise(row) }));
  });
  const byInterest = (a, b) => b.interest - a.interest;
  const tried = words.sort(byInterest).slice(0, MOST_WORDS_TRIED);
  for (const word of tried) {
    const gates = word.column.step.passes[0].rows[word.row.hypothesis];
    word.interest *= 0.05 + Math.max(...(gates?.gains ?? []), 0);
  }
  return tried.sort(byInterest)[0];
}

const isEdited = (arcs) => arcs.some(({ rank }) => rank !== undefined);

function isWorthSeeing({ arcs }, { words }) {
  return (
    isEdited(arcs) ||
    arcs.some(({ word, score }) => score >= NOTABLE_SCORE && words.normalise(word, false) !== EPSILON)
  );
}

/** In a step that `isMadeUp` by cleaning, ε stands for no arc, and the ghosts belong to another column. */
function rowsOf({ arcs }, hypotheses, { rules, cleaning, words }, allGhosts, isMadeUp = false) {
  const mass = massOf(arcs);
  const isComplete = mass >= rules.completeMass;
  const share = (chosen) => massOf(chosen.map((arc) => arcs[arc])) / (isComplete ? mass : 1);
  const missing = isComplete || !cleaning.fill_missing ? 0 : 1 - mass;
  const read = hypotheses.map(({ word, score, arcs: own, known }, hypothesis) => {
    const row = { key: String(own[0]), word, score: share(own), arcs: own, hypothesis, known };
    if (word !== EPSILON) return row;
    return { ...row, key: EPSILON, score: isMadeUp ? score : row.score + missing, fixed: isMadeUp, missing };
  });
  const seen = new Set(hypotheses.flatMap((each) => each.arcs));
  const isShown = ({ word, score, share }) =>
    allGhosts ||
    score >= NOTABLE_SCORE ||
    share >= NOTABLE_SCORE ||
    (arcs.length <= 2 * SMALL_STEP && isEdited(arcs)) ||
    (arcs.length <= SMALL_STEP && word !== EPSILON);
  // Spellings that would be read as one word stay one row, so that it can be dragged back.
  const alike = new Map();
  arcs.forEach((arc, index) => {
    if (isMadeUp || seen.has(index) || !isShown(arc)) return;
    const word = words.normalise(arc.word, cleaning.remove_interjections && hypotheses.length > 0);
    alike.set(word, [...(alike.get(word) ?? []), index]);
  });
  const ghosts = Array.from(alike, ([normal, own]) => {
    const word = own.length > 1 ? normal : arcs[own[0]].word;
    const key = word === EPSILON ? EPSILON : String(own[0]);
    return { key, word, score: share(own), arcs: own, hypothesis: null, known: true };
  });
  const rank = (row) => Math.max(-1, ...row.arcs.map((arc) => rankOf(arcs[arc])));
  return [...read, ...ghosts].sort((a, b) => rank(b) - rank(a) || a.arcs[0] - b.arcs[0]);
}
