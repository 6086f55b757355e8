// What is in view: a dialog with its edits, its trace, and the place in it.

import { Cleaner } from "../dialog/cleaning.mjs";
import { checkLimit } from "../dialog/errors.mjs";
import { checkTurn } from "../dialog/validity.mjs";
import { Tracker } from "../model/tracker.mjs";
import { ComputedTrace } from "../trace/computed.mjs";
import { RecordedTrace } from "../trace/recorded.mjs";
import { columnsOf, mostTelling } from "./columns.mjs";
import { History } from "./history.mjs";

export class Desk {
  /** `step` counts what the model read. `source` picks a step of the cnet, read or not, and `row` a row's key. */
  cursor = { turn: 0, step: 0, source: null, row: null };
  /** Whether the beliefs are those at the cursor, as in playing, or those after its turn, as in editing. */
  follows = false;
  direction = 0;
  /** The slot to read states as, once the user has picked one. */
  slot = null;
  allRows = false;

  /** The `contents` have either `weights`, and then can be edited, or the `recording` of their one dialog. */
  constructor({ card, rules, weights, recording, dialogs }, request) {
    Object.assign(this, { card, rules });
    this.tracker = weights && new Tracker(card, weights, rules);
    this.cleaner = this.tracker?.cleaner ?? new Cleaner(rules, card.cleaning, [], []);
    this.recorded = recording && new RecordedTrace({ ...recording, stepsASheet: card.stepsASheet }, request);
    this.recorded?.receive(recording.sheets);
    this.histories = dialogs.map((dialog) => new History(dialog));
    this.history = this.histories[0];
  }

  get dialog() {
    return this.history.shown;
  }

  get turn() {
    return this.dialog.turns[this.cursor.turn];
  }

  get trace() {
    if (this.recorded) return this.recorded;
    if (this.computed?.dialog !== this.dialog) this.computed = new ComputedTrace(this.tracker, this.dialog);
    return this.computed;
  }

  /** The cursor's sheet, with its columns and what is selected among them. Null until the sheet arrives. */
  scene() {
    const { turn, step, source, row } = this.cursor;
    const sheet = this.trace.sheet(turn, step);
    if (!sheet) return null;
    const isLastSheet = sheet.start + sheet.steps.length === this.trace.sizes[turn];
    const columns = columnsOf(this.turn, sheet, isLastSheet, this.cleaner);
    const column =
      columns.find((each) => each.index === null && each.source === source) ??
      columns.find((each) => each.index === step);
    const traced = column ? column.step : sheet.steps[step - sheet.start];
    const rows = column?.rows ?? [{ ...traced.hypotheses[0], key: "token", hypothesis: 0, fixed: true }];
    const selected =
      rows.find(({ key }) => key === row) ?? mostTelling([{ rows, step: traced }])?.row ?? rows[0];
    return { sheet, isLastSheet, columns, column, step: traced, rows, row: selected };
  }

  /** Returns how telling the chosen step is. */
  openTurn(turn) {
    this.goTo({ turn, step: 0 });
    const best = mostTelling(this.scene()?.columns ?? []);
    if (best) this.goTo({ turn, step: best.column.index, source: best.column.source, row: best.row.key });
    return best?.interest ?? 0;
  }

  goTo(place) {
    const isSameStep = ["turn", "step"].every(
      (name) => (place[name] ?? this.cursor[name]) === this.cursor[name],
    );
    if (!isSameStep) Object.assign(this, { slot: null, allRows: false });
    this.cursor = { turn: this.cursor.turn, step: this.cursor.step, source: null, row: null, ...place };
  }

  /** Shows `dialog` without making it a version yet. It throws if the app could not open it. */
  preview(dialog) {
    checkLimit(this.rules.limits.turns, dialog.turns.length);
    const checked = new Set(this.dialog.turns);
    for (const turn of dialog.turns) if (!checked.has(turn)) checkTurn(turn, this.rules);
    this.history.preview(dialog);
    this.follows = false;
    this.findCursor();
  }

  /** After an edit, the cursor stays with its source step, wherever that now falls among the steps read. */
  findCursor() {
    const { step, source, row } = this.cursor;
    const turn = Math.min(this.cursor.turn, this.dialog.turns.length - 1);
    const steps = this.cleaner.turn(this.dialog.turns[turn]);
    const found =
      source === null || steps[step]?.source === source
        ? step
        : steps.findIndex((each) => each.source !== null && each.source >= source);
    this.cursor = {
      turn,
      step: found < 0 ? steps.length - 1 : Math.min(found, steps.length - 1),
      source,
      row,
    };
  }
}
