// One dialog's versions, for undo, redo and reset.

const MOST_UNDOS = 200;

export class History {
  past = [];
  future = [];

  /** `shown` differs from `present` during a drag or while typing, which together make one edit. */
  constructor(original) {
    Object.assign(this, { original, present: original, shown: original });
  }

  preview(dialog) {
    this.shown = dialog;
  }

  /** Whether that changed anything. */
  commit(dialog) {
    this.shown = dialog;
    if (dialog === this.present) return false;
    this.past = [...this.past.slice(-MOST_UNDOS), this.present];
    this.future = [];
    this.present = dialog;
    return true;
  }

  undo() {
    return this.move(this.past, this.future);
  }

  redo() {
    return this.move(this.future, this.past);
  }

  move(from, to) {
    if (!from.length) return false;
    to.push(this.present);
    this.present = from.pop();
    this.shown = this.present;
    return true;
  }
}
