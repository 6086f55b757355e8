// What is in view: a model, a dialog with its edits, their trace, and the place in it.

import { Cleaner } from "../dialog/cleaning.mjs";
import { checkLimit } from "../dialog/errors.mjs";
import { checkTurn } from "../dialog/validity.mjs";
import { Tracker } from "../model/tracker.mjs";
import { ComputedTrace } from "../trace/computed.mjs";
import { RecordedTrace } from "../trace/recorded.mjs";
import { columnsOf, mostTelling } from "./columns.mjs";

export class Desk {
  /** `step` counts what the model read. `source` picks a step of the cnet, read or not, and `row` a row's key. */
  cursor = { turn: 0, step: 0, source: null, row: null };
  /** Whether the beliefs are those at the cursor, as in playing, or those after its turn, as in editing. */
  follows = false;
  /** `explained` is a belief's slot and value, `slot` the one picked to read states as, and `enlarged` a quantity. */
  settings = {
    byNumber: false,
    allGhosts: false,
    panel: null,
    explained: null,
    slot: null,
    labelling: false,
  };
  allRows = false;

  /** Without `weights`, Python makes the trace. */
  useModel({ card, rules, weights }) {
    const trained = weights && new Tracker(card, weights, rules);
    Object.assign(this, { model: card, rules, weights, trained, altered: null });
    this.recorded = weights ? null : new RecordedTrace(card.stepsASheet);
    Object.assign(this.settings, { cleaning: null, member: null });
    this.set({ cleaning: card.cleaning, member: card.member, interventions: card.interventions ?? [] });
  }

  set(changes) {
    const { settings, model, trained } = this;
    const isNew = (name) =>
      name in changes && JSON.stringify(changes[name]) !== JSON.stringify(settings[name]);
    const [isNewCleaning, isNewMember, isAltered] = ["cleaning", "member", "interventions"].map(isNew);
    // Another network's units mean other things.
    Object.assign(settings, isNewMember && { direction: 0, unit: null, enlarged: null }, changes);
    if (!isNewCleaning && !isNewMember && !isAltered) return;
    this.card = { ...model, ...model.members[settings.member] };
    // The trained network stays as it is, for the baseline.
    this.tracker = trained;
    if (trained && settings.interventions.length) {
      this.altered ??= new Tracker(model, this.weights, this.rules);
      this.altered.alter(settings.interventions);
      this.altered.clean(settings.cleaning);
      this.tracker = this.altered;
    }
    if (trained) this.tracker.member = settings.member;
    if (isNewCleaning) trained?.clean(settings.cleaning);
    const slots = model.ontology.goals.map(({ slot }) => slot);
    this.cleaner = this.tracker?.cleaner ?? new Cleaner(this.rules, settings.cleaning, [], slots);
    Object.assign(this, { traced: null, baselines: new WeakMap() });
    if (this.history) this.findCursor();
  }

  get direction() {
    return this.settings.direction;
  }

  get dialog() {
    return this.history.shown;
  }

  get turn() {
    return this.dialog.turns[this.cursor.turn];
  }

  get trace() {
    const { dialog, recorded, tracker } = this;
    if (this.traced?.dialog.turns !== dialog.turns) {
      recorded?.startOver(dialog, this.cleaner);
      this.traced = recorded ?? new ComputedTrace(tracker, dialog, (turn) => this.baseline(turn));
    }
    return this.traced;
  }

  /** The unedited dialog's beliefs under the unaltered model. An added turn is compared with the last original turn before it. */
  baseline(index) {
    const { history, trained: tracker, baselines } = this;
    const turns = this.dialog.turns.slice(0, index + 1);
    const origin = turns.findLast((turn) => turn.origin !== null)?.origin;
    const isUntouched =
      tracker === this.tracker && turns.every((turn, at) => turn === history.original.turns[at]);
    if (origin === undefined || isUntouched) return null;
    const turn = history.original.turns[origin];
    if (!baselines.has(turn))
      baselines.set(
        turn,
        tracker.beliefs(tracker.runs(history.original.turns, origin).map((run) => run.logits)),
      );
    return baselines.get(turn);
  }

  /** The cursor's sheet, with its columns and what is selected among them. */
  scene() {
    const { turn, step, source, row } = this.cursor;
    const sheet = this.trace.sheet(turn, step);
    const isLastSheet = sheet.start + sheet.steps.length >= this.trace.sizes[turn];
    const columns = columnsOf(this.turn, sheet, isLastSheet, this.cleaner, this.settings.allGhosts, source);
    const own = source === null ? [] : columns.filter((each) => each.source === source);
    const column =
      own.find(({ index }) => index === step) ?? own[0] ?? columns.find(({ index }) => index === step);
    const traced = column ? column.step : (sheet.steps[step - sheet.start] ?? sheet.steps.at(-1));
    const rows = column?.rows ?? [{ ...traced.hypotheses[0], key: "token", hypothesis: 0, fixed: true }];
    const selected =
      rows.find(({ key, arcs }) => key === row || arcs.some((arc) => String(arc) === row)) ??
      mostTelling([{ rows, step: traced }])?.row ??
      rows[0];
    return { sheet, isLastSheet, columns, column, step: traced, rows, row: selected };
  }

  /** Returns how telling the chosen step is. */
  openTurn(turn) {
    this.goTo({ turn, step: 0 });
    this.follows = false;
    const { columns } = this.scene();
    const best = mostTelling(columns);
    if (best) this.goTo({ step: best.column.index, source: best.column.source, row: best.row.key });
    return best?.interest ?? 0;
  }

  goTo(place) {
    const isSame = (name) => (place[name] ?? this.cursor[name]) === this.cursor[name];
    if (!isSame("turn") || !isSame("step")) [this.settings.slot, this.allRows] = [null, false];
    this.cursor = { turn: this.cursor.turn, step: this.cursor.step, source: null, row: null, ...place };
  }

  /** Shows `dialog` without making it a version yet. It throws if the app could not open it. */
  preview(dialog) {
    checkLimit(this.rules.limits.turns, dialog.turns.length);
    const checked = new Set(this.dialog.turns);
    for (const turn of dialog.turns) if (!checked.has(turn)) checkTurn(turn, this.rules);
    this.history.shown = dialog;
    this.follows = false;
    this.findCursor();
  }

  /** After an edit, the cursor stays with its source step, wherever that now falls among the steps read. */
  findCursor() {
    const turn = Math.min(this.cursor.turn, this.dialog.turns.length - 1);
    const { step, row } = this.cursor;
    const count = this.dialog.turns[turn].steps.length;
    const source = this.cursor.source === null || !count ? null : Math.min(this.cursor.source, count - 1);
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

  /** The place as Python has it: a step of the source or a system token, and an arc's place in its step. */
  place({ column, columns, row }) {
    const { turn, step } = this.cursor;
    if (!column) return { turn, index: step, system: true };
    if (column.source === null) return { turn };
    const { arcs } = this.turn.steps[column.source];
    const [arc] = [...row.arcs].sort((a, b) => arcs[b].score - arcs[a].score);
    const piece = columns.filter(({ source }) => source === column.source).indexOf(column);
    return { turn, index: column.source, arc, piece };
  }

  goToPlace({ turn, index = null, arc = null, system }) {
    this.follows = false;
    const row = arc === null ? null : String(arc);
    this.goTo(
      system ? { turn, step: index } : { turn, step: index === null ? Infinity : 0, source: index, row },
    );
    this.findCursor();
  }
}
