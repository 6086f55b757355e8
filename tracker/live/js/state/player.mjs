// The clock, and the moves through a dialog. A position counts the steps of all its turns.

const STEP_MS = 1500;
// The system's tokens are many and certain, so they pass faster. A turn's result stays for longer.
const TOKEN_MS = 550;
const TURN_END_MS = 1000;
const BY_HAND_MS = 700;
const SPEEDS = [1, 2, 4, 0.5];

export class Player {
  playing = false;
  speed = 1;
  /** How long the step in view takes to arrive. At 0 it is there at once. */
  arrival = 0;

  /** `settle` is called before a move. */
  constructor(desk, { settle, redraw }) {
    Object.assign(this, { desk, settle, redraw });
  }

  /** Where each turn starts, and where the last one ends. */
  get borders() {
    const borders = [0];
    for (const size of this.desk.trace.sizes) borders.push(borders.at(-1) + size);
    return borders;
  }

  get length() {
    return this.borders.at(-1);
  }

  get position() {
    return this.borders[this.desk.cursor.turn] + this.desk.cursor.step;
  }

  seek(wanted, animated = false) {
    this.settle();
    const { desk, borders } = this;
    const position = Math.min(Math.max(wanted, 0), borders.at(-1) - 1);
    const turn = borders.findLastIndex((start) => start <= position);
    clearTimeout(this.timer);
    desk.goTo({ turn, step: position - borders[turn] });
    desk.follows = true;
    const scene = desk.scene();
    const duration = this.playing ? (scene.step.part === "system" ? TOKEN_MS : STEP_MS) : BY_HAND_MS;
    this.arrival = animated ? duration / this.speed : 0;
    this.playing &&= position < borders.at(-1) - 1;
    if (this.playing) {
      const rest = borders[turn + 1] === position + 1 ? TURN_END_MS : 0;
      // Until its sheet has come, the same step is tried again.
      this.timer = setTimeout(
        () => this.seek(position + (scene.sheet.isPending ? 0 : 1), true),
        (duration + rest) / this.speed,
      );
    }
    this.redraw();
  }

  stop() {
    clearTimeout(this.timer);
    Object.assign(this, { playing: false, arrival: 0 });
  }

  stopAt(position, animated = false) {
    this.stop();
    this.seek(position, animated);
  }

  /** From editing, it plays the whole dialog. From a pause, it goes on. */
  toggle() {
    this.settle();
    if (this.playing) {
      this.stop();
      return this.redraw();
    }
    this.playing = true;
    this.seek(this.desk.follows ? (this.position + 1) % this.length : 0, true);
  }

  forward() {
    this.stopAt(this.position + 1, this.position + 1 < this.length);
  }

  back() {
    this.stopAt(this.position - 1);
  }

  // Turns are visited at their ends, where the beliefs are the ones that the tracker reports.
  nextTurn() {
    const { borders, position } = this;
    this.stopAt((borders.find((start) => start > position + 1) ?? Infinity) - 1);
  }

  previousTurn() {
    this.stopAt(this.borders[this.desk.cursor.turn] - 1);
  }

  toStart() {
    this.stopAt(0);
  }

  toEnd() {
    this.stopAt(Infinity);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.redraw();
  }
}
