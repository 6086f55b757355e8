// Edits to steps and dialogs. Each returns a new object, and shares whatever it did not change.
//
//   dialog  id, source, turns
//   turn    acts, prompt, steps, transcript, goals, requests, and in a history its origin
//   step    arcs, times
//   arc     word, score, and once it is edited a `rank`: its first score, by which it keeps its place in the view

import { total } from "./cleaning.mjs";
import { InputError, quoted } from "./errors.mjs";
import { byScore, EPSILON, splitWords } from "./words.mjs";

const NEW_WORD_SCORE = 0.3;

export const spliced = (list, index, removed, ...added) => [
  ...list.slice(0, index),
  ...added,
  ...list.slice(index + removed),
];

export const massOf = (arcs) => total(arcs.map(({ score }) => score));

const withArcs = (step, arcs) => ({ ...step, arcs });

export const rankOf = ({ score, rank }) => rank ?? score;

/**
 * The `chosen` arcs get `score` between them. Their rivals, and any mass that the step lacks, share the rest
 * in their old proportions. An arc that falls to 0 remembers its `share`, so that it can come back with it.
 */
export function withScore(step, chosen, score) {
  if (!(score >= 0 && score <= 1)) throw new InputError(`a score must be from 0 to 1, not ${score}`);
  const own = massOf(chosen.map((index) => step.arcs[index]));
  const room = Math.max(massOf(step.arcs) - own, 1 - own);
  const rescored = (arc, index) => {
    const isChosen = chosen.includes(index);
    const [had, gets] = isChosen ? [own, score] : [room, 1 - score];
    const sharers = step.arcs.filter((_, at) => had <= 1e-12 && chosen.includes(at) === isChosen);
    const remembered = total(sharers.map(({ share }) => share ?? 0));
    let share = had > 1e-12 ? arc.score / had : 1 / sharers.length;
    if (remembered) share = (arc.share ?? 0) / (isChosen ? remembered : Math.max(remembered, 1));
    return { ...arc, rank: rankOf(arc), share: gets ? undefined : share, score: Math.min(gets * share, 1) };
  };
  return withArcs(step, step.arcs.map(rescored));
}

/** The mass that a step lacks becomes an ε arc, so that it can be edited. Returns the step and that arc's index. */
export function withExplicitEpsilon(step) {
  const found = step.arcs.findIndex(({ word }) => word === EPSILON);
  const index = found < 0 ? step.arcs.length : found;
  const rank = found < 0 ? -1 : rankOf(step.arcs[index]);
  const score = (step.arcs[index]?.score ?? 0) + Math.max(1 - massOf(step.arcs), 0);
  return [withArcs(step, spliced(step.arcs, index, 1, { word: EPSILON, score, rank })), index];
}

/** The `chosen` arcs become one, in the place of the first. */
export function withWord(step, chosen, typed) {
  const rivals = step.arcs.filter((_, index) => !chosen.includes(index));
  const rank = Math.max(...chosen.map((index) => rankOf(step.arcs[index])));
  const score = Math.min(massOf(chosen.map((index) => step.arcs[index])), 1);
  return withArcs(
    step,
    spliced(rivals, Math.min(...chosen), 0, { word: checkedWord(typed, rivals), score, rank }),
  );
}

export function withRival(step, typed) {
  const arcs = [...step.arcs, { word: checkedWord(typed, step.arcs), score: 0 }];
  return withScore(withArcs(step, arcs), [step.arcs.length], NEW_WORD_SCORE);
}

/** The rivals take over the score. Null when no arc is left. */
export function withoutArcs(step, chosen) {
  const arcs = withScore(step, chosen, 0).arcs.filter((_, index) => !chosen.includes(index));
  return arcs.length ? withArcs(step, arcs) : null;
}

export const stepOf = (typed) =>
  withArcs({ times: null }, [{ word: checkedWord(typed, []), score: 1, rank: 1 }]);

export function withTurn(dialog, index, changes) {
  return { ...dialog, turns: spliced(dialog.turns, index, 1, { ...dialog.turns[index], ...changes }) };
}

/** `steps` replace `removed` steps of turn `index`, from `source` on. */
export function withSteps(dialog, index, source, removed, ...added) {
  const turn = dialog.turns[index];
  const steps = spliced(turn.steps, source, removed, ...added);
  return withTurn(dialog, index, { steps, transcript: transcriptAfter(turn, steps) });
}

/**
 * An added turn's transcript is what its user typed, so it must not keep what they delete. That may have been
 * misheard, and so only words that the steps still have stay. A file's transcript is a reference, and stays whole.
 */
function transcriptAfter({ steps: before, transcript, origin }, steps) {
  if (origin !== null || transcript === null) return transcript;
  const bare = (word) => word.toLowerCase().replace(/\p{P}/gu, "");
  const wordsOf = (list) => new Set(list.flatMap(({ arcs }) => arcs.map(({ word }) => bare(word))));
  const [had, left, said] = [wordsOf(before), wordsOf(steps), splitWords(transcript)];
  const best = before.map(({ arcs }) => [...arcs].sort(byScore)[0].word).filter((word) => word !== EPSILON);
  if (![...said, ...best].map(bare).some((word) => had.has(word) && !left.has(word))) return transcript;
  return said.filter((word) => left.has(bare(word))).join(" ") || null;
}

export const NO_LABELS = { transcript: null, goals: null, requests: null };

export function withNewTurn(dialog, index, said = {}) {
  const turn = { acts: [], prompt: "", steps: [], ...NO_LABELS, origin: null, ...said };
  return { ...dialog, turns: spliced(dialog.turns, index, 0, turn) };
}

export function withoutTurn(dialog, index) {
  if (dialog.turns.length === 1) throw new InputError("a dialog needs at least one turn");
  return { ...dialog, turns: spliced(dialog.turns, index, 1) };
}

function checkedWord(typed, rivals) {
  const words = splitWords(typed);
  if (!words.length) throw new InputError("type a word, or <eps> for no word");
  if (words.length > 1) {
    throw new InputError(
      `${quoted(typed.trim())} is several words; a hypothesis is one, so add a step for each`,
    );
  }
  const word = words[0] === "ε" ? EPSILON : words[0];
  if (rivals.some((arc) => arc.word === word)) throw new InputError(`this step already has ${quoted(word)}`);
  return word;
}
