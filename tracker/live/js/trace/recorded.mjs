// A trace that Python makes, in the shape that computed.mjs describes. Until a sheet has come, its steps are
// sketched from the dialog, with the last numbers that Python gave for the same words.

import { unpacked } from "../model/numbers.mjs";

const NO_PASS = { previous: [], pooled: [], rows: [] };

const wordsOf = (step) => step?.hypotheses.map(({ word }) => word).join("\n");

export class RecordedTrace {
  sheets = new Map();
  outdated = new Map();

  constructor(stepsASheet) {
    this.stepsASheet = stepsASheet;
  }

  /** All that has come so far was about another dialog, cleaning or member. */
  startOver(dialog, cleaner) {
    for (const [place, sheet] of this.sheets) this.outdated.set(place, sheet);
    Object.assign(this, { dialog, cleaner, sheets: new Map() });
    this.sizes = dialog.turns.map((turn) => cleaner.turn(turn).length);
  }

  /** What is not `isCurrent` was traced before the latest edit. */
  receive({ sizes, sheets }, isCurrent) {
    if (isCurrent) this.sizes = sizes;
    for (const [place, text] of Object.entries(sheets))
      (isCurrent ? this.sheets : this.outdated).set(place, { text });
  }

  sheet(turn, step) {
    const start = step - (step % this.stepsASheet);
    const read = (kept) => {
      if (kept) kept.sheet ??= JSON.parse(kept.text, (_, value) => (value?.data ? unpacked(value) : value));
      return kept?.sheet;
    };
    const place = `${turn} ${start}`;
    return read(this.sheets.get(place)) ?? this.sketch(turn, start, read(this.outdated.get(place)));
  }

  sketch(turn, wanted, old) {
    const cleaned = this.cleaner.turn(this.dialog.turns[turn]);
    const start = Math.min(wanted, cleaned.length - 1);
    const steps = cleaned.slice(start, start + this.stepsASheet).map((step, at) => {
      const same = wordsOf(old?.steps[at]) === wordsOf(step) ? old.steps[at] : null;
      const hypotheses = step.hypotheses.map((each, index) => ({
        ...each,
        known: same?.hypotheses[index].known ?? true,
        weight: same?.hypotheses[index].weight,
      }));
      return { writes: [], passes: [NO_PASS, NO_PASS], readout: {}, ...same, ...step, hypotheses };
    });
    return { ...old, start, steps, isPending: true };
  }
}
