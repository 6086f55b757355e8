// The fields that text is typed in.
//
//   field  label, value, edit(dialog, text), key (the same wherever the view has been meanwhile), where (its
//          dialog's name), and maybe after(), and previews if it is tried at each key

import { formatActs, parseActs } from "../dialog/acts.mjs";
import { NO_LABELS, stepOf, withRival, withScore, withSteps, withTurn, withWord } from "../dialog/edits.mjs";
import { parseCnet, parseScore } from "../dialog/notation.mjs";
import { stepText } from "../dialog/spelling.mjs";
import { EPSILON } from "../dialog/words.mjs";

// A typed line stays in its field for as long as the steps are the ones that it made.
const typedAs = new WeakMap();

/** Text that says what the field already holds is no edit. */
export function field({ history, cursor }, label, place, { value = "", edit, ...more }) {
  return {
    label,
    value,
    key: JSON.stringify([history.subject, cursor.turn, place, label]),
    where: history.present.id,
    edit: (dialog, text) => (text.trim() === value.trim() ? dialog : edit(dialog, text)),
    ...more,
  };
}

export function wordField({ desk, editor }, source, row, name) {
  const spellings = row.arcs.map((arc) => desk.turn.steps[source].arcs[arc].word);
  const value = row.word === EPSILON ? "ε" : spellings.length === 1 ? spellings[0] : row.word;
  return field(desk, `Word ${name}`, source, { value, edit: editor.rowEdit(source, row, withWord) });
}

export function scoreField({ desk, editor }, source, row, name) {
  const value =
    row.score > 0 && row.score < 0.01
      ? row.score.toPrecision(1).slice(1 * (row.score >= 1e-6))
      : row.score.toFixed(2);
  const edit = editor.rowEdit(source, row, (step, arcs, text) => withScore(step, arcs, parseScore(text)));
  return field(desk, `Type the score of ${name}`, source, { value, edit });
}

export function rivalField({ desk }, source) {
  const { turn } = desk.cursor;
  const edit = (dialog, text) =>
    withSteps(dialog, turn, source, 1, withRival(dialog.turns[turn].steps[source], text));
  const after = () => desk.goTo({ source, row: String(desk.turn.steps[source].arcs.length - 1) });
  return field(desk, "Add a rival word", source, { edit, after });
}

/** `source` is where the new step goes. */
export function stepField({ desk }, label, source) {
  const [before, { turn }] = [desk.turn, desk.cursor];
  const after = () => desk.turn === before || desk.goToPlace({ turn, index: source });
  return field(desk, label, source, {
    edit: (dialog, text) => withSteps(dialog, turn, source, 0, stepOf(text)),
    after,
  });
}

/** It shows rounded scores, so a step whose text is left alone stays as it was, with its times. */
export function utteranceField({ desk }) {
  const { turn } = desk.cursor;
  const old = desk.history.present.turns[turn].steps;
  const words = (steps) => JSON.stringify(steps.map(({ arcs }) => arcs.map(({ word }) => word)));
  const edit = (dialog, text) => {
    const spare = new Map(old.map((step) => [stepText(step), []]));
    for (const step of old) spare.get(stepText(step)).push(step);
    const steps = parseCnet(text).map((step) => spare.get(stepText(step))?.shift() ?? step);
    typedAs.set(steps, text);
    // The transcript and labels were about the old words.
    return withTurn(dialog, turn, { steps, ...(words(steps) === words(old) ? {} : NO_LABELS) });
  };
  const { steps } = desk.turn;
  const shown = typedAs.get(steps) ?? steps.map(stepText).join(" ");
  const value = typedAs.get(old) ?? old.map(stepText).join(" ");
  return field(desk, "Utterance", null, {
    value,
    shown,
    edit,
    previews: true,
    after: () => desk.openTurn(turn),
  });
}

/** A model that reads the system's words takes a plain sentence too. */
export function systemField({ desk }) {
  const { cursor, turn } = desk;
  const readsWords = desk.settings.cleaning.system_words;
  const edit = (dialog, text) => {
    const isSentence = readsWords && !/^\S+\(.*\)$/.test(text.trim());
    const said = isSentence ? { acts: [], prompt: text.trim() } : { acts: parseActs(text), prompt: "" };
    return withTurn(dialog, cursor.turn, said);
  };
  return field(desk, "System", null, { value: (readsWords && turn.prompt) || formatActs(turn.acts), edit });
}
