// One dialog's versions, for undo, redo and reset. A turn's `origin` is its index in the original, if it has one.

const MOST_UNDOS = 200;

const wordsOf = ({ turns }) =>
  turns.flatMap(({ steps }) => steps.flatMap(({ arcs }) => arcs.map(({ word }) => word)));

export class History {
  past = [];
  future = [];

  /**
   * `shown` differs from `present` during a drag or while typing, which together make one edit.
   * `subject` tells it from other dialogs.
   */
  constructor(dialog, { isExample = false, subject = dialog.id } = {}) {
    const original = { ...dialog, turns: dialog.turns.map((turn, origin) => ({ ...turn, origin })) };
    Object.assign(this, { original, isExample, subject, present: original, shown: original });
  }

  /** Takes over versions that were made elsewhere. Each lists its turns by their place after the original's. */
  replace({ turns, versions, present }) {
    const pool = [...this.original.turns, ...turns];
    const all = versions.map((version) => ({ ...version, turns: version.turns.map((at) => pool[at]) }));
    Object.assign(this, { past: all.slice(0, present), future: all.slice(present + 1).reverse() });
    this.shown = this.present = all[present];
  }

  /** The dialog shown, for Python: a turn that is the original's is only its index. */
  get changes() {
    return this.changesOf(this.shown);
  }

  changesOf(dialog) {
    const turns = dialog.turns.map((turn) => (this.isEdited(turn) ? turn : turn.origin));
    return JSON.parse(JSON.stringify({ ...dialog, turns }, forPython));
  }

  takeChanges(changes) {
    this.commit({
      ...changes,
      turns: changes.turns.map((turn) => (turn.steps ? turn : this.original.turns[turn])),
    });
  }

  isEdited(turn) {
    return turn !== this.original.turns[turn.origin];
  }

  get isOriginal() {
    const [{ id, source, turns }, { original }] = [this.present, this];
    const isSame = turns.length === original.turns.length && !turns.some(this.isEdited, this);
    return isSame && id === original.id && source === original.source;
  }

  /** An example's description gives advice about its words, and goes when any of them does. */
  described(dialog) {
    if (!this.isExample || dialog.source !== this.original.source) return dialog;
    const words = new Set(wordsOf(dialog));
    if (wordsOf(this.original).every((word) => words.has(word))) return dialog;
    return { ...dialog, source: `Edited from the example “${this.original.id}”.` };
  }

  /** Whether that changed anything. A drag that ends where it began does not. */
  commit(dialog) {
    const { present } = this;
    const isSameTurn = (turn, at) => turn === present.turns[at] || spelt(turn) === spelt(present.turns[at]);
    const isSame =
      dialog.id === present.id &&
      dialog.source === present.source &&
      dialog.turns.length === present.turns.length &&
      dialog.turns.every(isSameTurn);
    if (!isSame || dialog === this.original) this.present = this.described(dialog);
    this.shown = this.present;
    if (!isSame) Object.assign(this, { past: [...this.past.slice(1 - MOST_UNDOS), present], future: [] });
    return !isSame;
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
    this.shown = this.present = from.pop();
    return true;
  }
}

const spelt = (turn) =>
  JSON.stringify(turn, (key, value) => (key === "score" ? value.toFixed(12) : forPython(key, value)));

/** A replacer for JSON, which leaves out the marks that only the view needs. */
const forPython = (key, value) => (key === "rank" || key === "share" ? undefined : value);
