// The user's commands. An edit is a function from the dialog to a new one, which may throw an InputError.

import { formatActs, parseActs } from "../dialog/acts.mjs";
import {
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
} from "../dialog/edits.mjs";
import { InputError } from "../dialog/errors.mjs";
import { parseCnet } from "../dialog/notation.mjs";
import { EPSILON } from "../dialog/words.mjs";

export class Editor {
  /** What is being typed: the field's name, its text, and why it was refused, if it was. */
  draft = null;

  /** `changed` is called after every move, and `committed` after those that make a new version. */
  constructor(desk, { changed, committed }) {
    Object.assign(this, { desk, changed, committed });
  }

  /** Each try starts from the last version, so a drag or a typed line is one edit. Returns why it failed. */
  attempt(edit, { final }) {
    const { desk } = this;
    let refusal = null;
    try {
      desk.preview(edit(desk.history.present));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
      if (final) desk.preview(desk.history.present);
    }
    if (final && desk.history.commit(desk.dialog)) this.committed();
    return refusal;
  }

  apply(edit, { final = true, after } = {}) {
    this.draft = null;
    if (!this.attempt(edit, { final })) after?.();
    this.changed();
  }

  /** A field with `previews` is tried at each key. A refusal is told only when the field is left. */
  type({ name, edit, previews, after }, text, { final }) {
    const isTried = final || previews;
    const refusal = isTried ? this.attempt((dialog) => edit(dialog, text), { final }) : null;
    this.draft = final && !refusal ? null : { name, text, refusal: final ? refusal : null };
    if (isTried && !refusal) after?.();
    this.changed();
  }

  cancel() {
    this.apply((dialog) => dialog);
  }

  travel(direction) {
    const { desk } = this;
    const before = desk.dialog.turns;
    if (!desk.history[direction]()) return;
    this.draft = null;
    this.show(before);
    this.committed();
    this.changed();
  }

  reset() {
    const before = this.desk.dialog.turns;
    this.apply(() => this.desk.history.original, { after: () => this.show(before) });
  }

  /** Goes to the turn that differs from `before`, so that nothing changes unseen. */
  show(before) {
    const { desk } = this;
    const turn = desk.dialog.turns.findIndex((each, index) => each !== before[index]);
    const isStill =
      desk.cursor.turn < desk.dialog.turns.length &&
      desk.turn.steps.length === before[desk.cursor.turn].steps.length;
    desk.follows = false;
    desk.findCursor();
    if (!isStill || (turn >= 0 && turn !== desk.cursor.turn))
      desk.openTurn(turn < 0 ? desk.cursor.turn : turn);
  }

  addTurn() {
    this.apply(withNewTurn, { after: () => this.desk.openTurn(this.desk.dialog.turns.length - 1) });
  }

  removeTurn() {
    const after = () => this.desk.openTurn(this.desk.cursor.turn);
    this.apply((dialog) => withoutTurn(dialog, this.desk.cursor.turn), { after });
  }

  /** `change(step, arcs)` gives what replaces the step of a row. An ε first gets an arc, if it lacks one. */
  rowEdit(source, row, change) {
    const { turn } = this.desk.cursor;
    return (dialog, text) => {
      let [step, arcs] = [dialog.turns[turn].steps[source], row.arcs];
      if (row.word === EPSILON) {
        const [explicit, arc] = withExplicitEpsilon(step);
        [step, arcs] = [explicit, [...new Set([...arcs, arc])]];
      }
      const changed = change(step, arcs, text);
      return withSteps(dialog, turn, source, 1, ...(changed ? [changed] : []));
    };
  }

  setScore(source, row, score, { final }) {
    this.desk.goTo({ source, row: row.key });
    this.apply(
      this.rowEdit(source, row, (step, arcs) => withScore(step, arcs, score)),
      { final },
    );
  }

  removeRow(source, row) {
    this.apply(this.rowEdit(source, row, withoutArcs));
  }

  wordField(source, row, value) {
    const edit = this.rowEdit(source, row, withWord);
    return {
      name: `word ${row.key}`,
      value,
      edit: (dialog, text) => (text.trim() === value ? dialog : edit(dialog, text)),
    };
  }

  rivalField(source) {
    const { desk } = this;
    const { turn } = desk.cursor;
    const edit = (dialog, text) =>
      withSteps(dialog, turn, source, 1, withRival(dialog.turns[turn].steps[source], text));
    const after = () => desk.goTo({ source, row: String(desk.turn.steps[source].arcs.length - 1) });
    return { name: "rival", value: "", edit: unlessBlank(edit), after };
  }

  /** `source` is where the new step goes. */
  stepField(name, source) {
    const { desk } = this;
    const before = desk.turn;
    const edit = (dialog, text) => withSteps(dialog, desk.cursor.turn, source, 0, stepOf(text));
    const after = () => {
      if (desk.turn === before) return;
      desk.goTo({ source });
      desk.findCursor();
    };
    return { name, value: "", edit: unlessBlank(edit), after };
  }

  /** The old transcript and labels were about other words, so they go. */
  utteranceField() {
    const { desk } = this;
    const { turn } = desk.cursor;
    const edit = (dialog, text) => {
      const steps = parseCnet(text);
      typedAs.set(steps, text);
      return withTurn(dialog, turn, { steps, transcript: null, goals: null, requests: null });
    };
    const value = typedAs.get(desk.turn.steps) ?? "";
    return {
      name: "utterance",
      value,
      edit: unlessBlank(edit),
      previews: true,
      after: () => desk.openTurn(turn),
    };
  }

  /** A model that reads the system's words takes a plain sentence too. */
  systemField() {
    const { cursor, turn, card } = this.desk;
    const readsWords = card.cleaning.system_words;
    const value = (readsWords && turn.prompt) || formatActs(turn.acts);
    const edit = (dialog, text) => {
      if (text.trim() === value) return dialog;
      const isSentence = readsWords && !/^\S+\(.*\)$/.test(text.trim());
      const said = isSentence ? { acts: [], prompt: text.trim() } : { acts: parseActs(text), prompt: "" };
      return withTurn(dialog, cursor.turn, said);
    };
    return { name: "system", value, edit };
  }
}

// A typed line stays in its field for as long as the steps are the ones that it made.
const typedAs = new WeakMap();

const unlessBlank = (edit) => (dialog, text) => (text.trim() ? edit(dialog, text) : dialog);
