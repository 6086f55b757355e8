// Puts the JavaScript twins of Python's functions where the parity tests can call them.

import { formatActs, parseActs } from "../../../tracker/live/js/dialog/acts.mjs";
import {
  spliced,
  stepOf,
  withExplicitEpsilon,
  withNewTurn,
  withoutArcs,
  withoutTurn,
  withRival,
  withScore,
  withSteps,
  withTurn,
  withWord,
} from "../../../tracker/live/js/dialog/edits.mjs";
import { InputError } from "../../../tracker/live/js/dialog/errors.mjs";
import { dialogFile } from "../../../tracker/live/js/dialog/file.mjs";
import { referencePath } from "../../../tracker/live/js/dialog/labels.mjs";
import { parseCnet } from "../../../tracker/live/js/dialog/notation.mjs";
import { stepText } from "../../../tracker/live/js/dialog/spelling.mjs";
import { checkTurn } from "../../../tracker/live/js/dialog/validity.mjs";
import { Words } from "../../../tracker/live/js/dialog/words.mjs";
import { CELLS } from "../../../tracker/live/js/model/cells.mjs";
import { POOLINGS } from "../../../tracker/live/js/model/network.mjs";
import { Tracker } from "../../../tracker/live/js/model/tracker.mjs";
import { ComputedTrace } from "../../../tracker/live/js/trace/computed.mjs";

function refusedAsNull(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const packed = (_, value) =>
  value instanceof Float32Array
    ? { type: "float32", data: btoa(String.fromCharCode(...new Uint8Array(value.slice().buffer))) }
    : value;

function traced(tracker, dialog) {
  const trace = new ComputedTrace(tracker, dialog);
  const { stepsASheet } = tracker.card;
  const turns = trace.sizes.map((size, turn) => ({
    sheets: Array.from({ length: Math.ceil(size / stepsASheet) }, (_, at) =>
      JSON.stringify(trace.sheet(turn, at * stepsASheet), packed),
    ),
    outputs: trace.turn(turn).beliefs.flatMap((slot) => [...slot]),
  }));
  return { file: dialogFile(dialog, tracker.card.name, tracker.card), turns };
}

/** `places` are fractions that pick a turn, a step and an arc. */
function edited(dialog, { kind, places, word, score }) {
  const pick = (list, place) => Math.floor(places[place] * list.length);
  const turn = pick(dialog.turns, 0);
  const { steps, acts } = dialog.turns[turn];
  const source = pick(steps, 1);
  const step = steps[source];
  const chosen = step && [pick(step.arcs, 2)];
  const replaced = (...next) => withSteps(dialog, turn, source, 1, ...next.filter(Boolean));
  const edits = {
    score: () => replaced(withScore(step, chosen, score)),
    epsilon: () => {
      const [explicit, arc] = withExplicitEpsilon(step);
      return replaced(withScore(explicit, [arc], score));
    },
    word: () => replaced(withWord(step, chosen, word)),
    rival: () => replaced(withRival(step, word)),
    remove: () => replaced(withoutArcs(step, chosen)),
    step: () => withSteps(dialog, turn, source, 0, stepOf(word)),
    acts: () =>
      withTurn(dialog, turn, { acts: spliced(acts, 0, 1, { name: "offer", slots: [["food", word]] }) }),
    addTurn: () => withNewTurn(dialog, turn + 1),
    removeTurn: () => withoutTurn(dialog, turn),
  };
  return refusedAsNull(edits[step ? kind : "step"]) ?? dialog;
}

let tracker;

globalThis.twin = {
  load(json) {
    const { card, weights, rules } = JSON.parse(json);
    tracker = new Tracker(card, weights, rules);
    tracker.alter(card.interventions);
  },

  /** The dialog's trace, and then its trace after each edit. One tracker runs them all, as in the page. */
  traces(json) {
    const { dialog, edits } = JSON.parse(json);
    const dialogs = [dialog];
    for (const edit of edits) dialogs.push(edited(dialogs.at(-1), edit));
    return JSON.stringify(dialogs.map((each) => traced(tracker, each)));
  },

  known: () => JSON.stringify([Object.keys(CELLS), Object.keys(POOLINGS)]),

  paths(json) {
    const { rules, turns } = JSON.parse(json);
    return JSON.stringify(turns.map((turn) => referencePath(turn, new Words(rules))));
  },

  spellings: (json) =>
    JSON.stringify(JSON.parse(json).turns.map(({ steps }) => steps.map(stepText).join(" "))),

  words(json) {
    const { rules, texts } = JSON.parse(json);
    const words = new Words(rules);
    return JSON.stringify(
      texts.map((text) => [words.normalise(text), words.parts(text, true), words.spoken(text)]),
    );
  },

  cnets(json) {
    const { rules, texts } = JSON.parse(json);
    const read = (text) => checkTurn({ steps: parseCnet(text), acts: [] }, rules).steps;
    const scores = (steps) => steps.map(({ arcs }) => arcs.map(({ word, score }) => [word, score]));
    return JSON.stringify(texts.map((text) => refusedAsNull(() => scores(read(text)))));
  },

  acts(json) {
    const { rules, texts } = JSON.parse(json);
    const read = (text) => checkTurn({ steps: [], acts: parseActs(text) }, rules).acts;
    return JSON.stringify(texts.map((text) => refusedAsNull(() => formatActs(read(text)))));
  },
};
