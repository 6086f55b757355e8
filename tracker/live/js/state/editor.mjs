// The user's commands. An edit is a function from the dialog to a new one, which may throw an InputError.

import {
  withExplicitEpsilon,
  withNewTurn,
  withoutArcs,
  withoutTurn,
  withScore,
  withSteps,
} from "../dialog/edits.mjs";
import { InputError } from "../dialog/errors.mjs";
import { EPSILON } from "../dialog/words.mjs";

const PAUSE_MS = 1000;

export class Editor {
  /** What is being typed: a field of fields.mjs, and its text. */
  draft = null;

  /**
   * `changed` is called after every move, and `edited` after those that change the dialog shown. `drafts`, as in
   * drafts.mjs, is given each text until a dialog has it.
   */
  constructor(desk, { changed, edited, drafts }) {
    Object.assign(this, { desk, changed, edited, drafts });
    /** By their fields' keys, the texts that were refused. Each stays until it is mended or discarded. */
    this.refused = new Map([...drafts].filter(([, { reason }]) => reason));
  }

  /** Each try starts from the last version, so a drag or a typed line is one edit. Returns why it failed. */
  attempt(edit, { final }) {
    const { desk } = this;
    const { history } = desk;
    const [wasPreviewed, before] = [history.shown !== history.present, history.present.turns];
    let refusal = null;
    try {
      desk.preview(edit(history.present));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
      if (final) desk.preview(history.present);
    }
    if (final ? history.commit(desk.dialog) || wasPreviewed : !refusal) this.edited({ final });
    this.followTurns(before);
    return refusal;
  }

  /** Where turns have come or gone, refused text stays with its own, and goes when that does. */
  followTurns(before) {
    const { subject, present } = this.desk.history;
    if (present.turns.length === before.length) return;
    const own = [...this.refused].filter(([key]) => key && JSON.parse(key)[0] === subject);
    for (const [key] of own) this.drop(key);
    for (const [key, refusal] of own) {
      const [, was, ...field] = JSON.parse(key);
      const turn = present.turns.indexOf(before[was]);
      const moved = JSON.stringify([subject, turn, ...field]);
      if (turn >= 0) for (const each of [this.refused, this.drafts]) each.set(moved, refusal);
    }
  }

  drop(key) {
    this.refused.delete(key);
    this.drafts.set(key, {});
  }

  apply(edit, { final = true, after } = {}) {
    this.settle();
    const reason = this.attempt(edit, { final });
    if (reason) this.refused.set("", { reason });
    else after?.();
    this.changed();
  }

  /** A field with `previews` is tried at each key. A refusal is told only when the field is left. */
  type(field, text, { final }) {
    if (this.draft?.field.key !== field.key) this.settle();
    const isTried = final || field.previews;
    this.draft = final ? null : { field, text };
    const reason = isTried ? this.attempt((dialog) => field.edit(dialog, text), { final }) : null;
    this.refused.delete(field.key);
    const unapplied = { text, reason: reason ?? "it was still being typed", where: field.where };
    if (final && reason) this.refused.set(field.key, unapplied);
    this.drafts.set(field.key, final && !reason ? {} : unapplied);
    if (isTried && !reason) field.after?.();
    // A browser that is killed tells nobody, so a pause in the typing is the time to keep it.
    clearTimeout(this.pausing);
    if (!final && isTried && !reason) this.pausing = setTimeout(() => this.keepTyped(), PAUSE_MS);
    this.changed();
  }

  keepTyped() {
    if (!this.draft) return;
    this.edited({ final: false, paused: true });
    this.drafts.set(this.draft.field.key, {});
  }

  /** Whatever the user does next, what they were typing is applied first. */
  settle() {
    if (this.draft) this.type(this.draft.field, this.draft.text, { final: true });
  }

  discard(key) {
    this.drop(key);
    if (this.draft?.field.key === key) this.draft = null;
    this.cancel();
  }

  cancel() {
    this.apply((dialog) => dialog);
  }

  travel(direction) {
    this.settle();
    const before = this.desk.dialog.turns;
    if (!this.desk.history[direction]()) return;
    this.followTurns(before);
    this.show(before);
    this.edited({ final: true, travelled: direction });
    this.changed();
  }

  reset() {
    const before = this.desk.dialog.turns;
    this.apply(() => this.desk.history.original, { after: () => this.show(before) });
  }

  /** Goes to the turn that differs from `before`, so that nothing changes unseen. */
  show(before) {
    const { desk } = this;
    const { turns } = desk.dialog;
    const here = desk.cursor.turn;
    const first = turns.findIndex((each, index) => each !== before[index]);
    const isStill = turns[here]?.steps.length === before[here]?.steps.length;
    desk.follows = false;
    desk.findCursor();
    if (first >= 0 && turns[here] === before[here]) desk.openTurn(first);
    else if (!isStill) desk.openTurn(desk.cursor.turn);
  }

  /** It comes after the turn in view. `said` may give its acts and prompt. */
  addTurn(said) {
    const index = this.desk.cursor.turn + 1;
    this.apply((dialog) => withNewTurn(dialog, index, said), { after: () => this.desk.openTurn(index) });
  }

  removeTurn() {
    const after = () => this.desk.openTurn(this.desk.cursor.turn);
    this.apply((dialog) => withoutTurn(dialog, this.desk.cursor.turn), { after });
  }

  removeStep(source) {
    this.apply((dialog) => withSteps(dialog, this.desk.cursor.turn, source, 1));
  }

  /** `change(step, arcs, text)` gives what replaces the step of a row. An ε first gets an arc, if it lacks one. */
  rowEdit(source, row, change) {
    const { turn } = this.desk.cursor;
    return (dialog, text) => {
      let [step, arcs] = [dialog.turns[turn]?.steps[source], row.arcs];
      if (!step || arcs.some((arc) => !step.arcs[arc]))
        throw new InputError("that word is no longer in the cnet");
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
    const edit = this.rowEdit(source, row, (step, arcs) => withScore(step, arcs, score));
    this.apply(edit, { final });
  }

  removeRow(source, row) {
    this.apply(this.rowEdit(source, row, withoutArcs));
  }
}
