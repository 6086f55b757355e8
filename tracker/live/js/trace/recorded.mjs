// A trace that Python made, in the shape that computed.mjs describes. Its sheets may arrive one by one.

import { unpacked } from "../model/numbers.mjs";

const SHEETS_AHEAD = 2;

export class RecordedTrace {
  texts = new Map();

  /** `request(index)` asks for the sheets from that one on. */
  constructor({ sizes, stepsASheet }, request) {
    Object.assign(this, { sizes, stepsASheet, request });
    this.count = 0;
    this.firstSheets = sizes.map((size) => {
      const first = this.count;
      this.count += Math.ceil(size / stepsASheet);
      return first;
    });
  }

  receive(sheets) {
    for (const [index, text] of Object.entries(sheets)) this.texts.set(Number(index), text);
  }

  /** Null while the sheet is on its way. */
  sheet(turn, step) {
    const index = this.firstSheets[turn] + Math.floor(step / this.stepsASheet);
    const near = Array.from(
      { length: Math.min(SHEETS_AHEAD + 1, this.count - index) },
      (_, at) => index + at,
    );
    const missing = near.find((each) => !this.texts.has(each));
    if (missing !== undefined) this.request(missing);
    if (missing === index) return null;
    if (this.latest?.index !== index) {
      const sheet = JSON.parse(this.texts.get(index), (_, value) => (value?.data ? unpacked(value) : value));
      this.latest = { index, sheet };
    }
    return this.latest.sheet;
  }
}
