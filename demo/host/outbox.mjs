// Commands on their way to the server. A tab has one queue, which outlives its pages, and keeps each command
// until the server has acknowledged it. One batch travels at a time, through any component that is on the page.

import { uniqueName } from "../../tracker/live/js/state/store.mjs";

const RESEND_MS = 4000;
const NARROW_PX = 700;

/** How far the page's type has grown from its size at 1280 × 720. */
export const seenScale = () =>
  Math.round(Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 0.7) / 20;

class Outbox {
  channels = new Set();
  waiting = [];
  numbered = 0;
  sent = 0;

  // Of a drag's positions that have not left yet, only the latest matters.
  add(command, origin, channel) {
    const last = this.waiting.at(-1);
    if (command.gesture && last?.command.gesture === command.gesture && last.number > this.sent)
      last.command = command;
    else this.waiting.push({ number: ++this.numbered, command, origin, channel });
    queueMicrotask(() => this.sendNext());
  }

  /** A new session has been given the drafts instead. */
  receive({ epoch, done, refused }) {
    if (epoch !== this.epoch) Object.assign(this, { epoch, waiting: [], numbered: done, sent: done });
    const last = this.waiting.find(({ number }) => number === refused);
    last?.channel.onRefusal?.(last.origin);
    this.waiting = this.waiting.filter(({ number }) => number > done);
    if (!this.waiting.length) clearTimeout(this.timer);
    this.sendNext();
  }

  sendNext() {
    if (this.waiting[0]?.number > this.sent || (this.waiting.length && !this.channels.has(this.carrier)))
      this.send();
  }

  send() {
    const own = this.waiting.at(-1).channel;
    this.carrier = this.channels.has(own) ? own : [...this.channels].at(-1);
    this.sent = this.numbered;
    const commands = this.waiting.map(({ number, command }) => [number, command]);
    this.carrier?.deliver("commands", { epoch: this.epoch, attempt: uniqueName(), commands });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), RESEND_MS);
  }
}

// Each component has its own copy of this module.
globalThis.outbox ??= new Outbox();
const { outbox } = globalThis;

/** One component's way to the server. `frame` is its outermost element. */
export class Channel {
  frame = document.createElement("div");

  constructor(onRefusal) {
    this.onRefusal = onRefusal;
    // It holds the page's background colour in a property that draws nothing.
    this.frame.style.outlineColor = "var(--st-background-color)";
  }

  /** Call it with each of Streamlit's calls. Returns the component's data. */
  receive({ data, setStateValue }) {
    const { receipt, appearance, ...rest } = JSON.parse(data.json);
    Object.assign(this, { deliver: setStateValue, receipt, appearance });
    outbox.channels.add(this);
    outbox.receive(receipt);
    this.reportAppearance();
    return rest;
  }

  post(command, origin) {
    outbox.add(command, origin, this);
    this.frame.dataset.busy = true;
  }

  /** Has keeper.mjs keep what the last command holds until the server has it, so no reload or outage loses it. */
  keep(draft) {
    dispatchEvent(
      new CustomEvent("draft", { detail: { epoch: outbox.epoch, number: outbox.numbered, ...draft } }),
    );
  }

  /** Whether the last data that this component got was made after every command. */
  get isCurrent() {
    return this.receipt.epoch === outbox.epoch && this.receipt.done >= outbox.numbered;
  }

  holds(origin) {
    return outbox.waiting.some((each) => each.origin === origin);
  }

  get isBusy() {
    return outbox.waiting.some(({ channel }) => channel === this);
  }

  /** Out of the document the frame has no style, so the theme is taken to be the one that was drawn. */
  get theme() {
    if (!this.frame.isConnected) return this.appearance.theme;
    const [red, green, blue] = getComputedStyle(this.frame)
      .outlineColor.match(/[\d.]+/g)
      .map(Number);
    return red + green + blue < 384 ? "dark" : "light";
  }

  reportAppearance() {
    const seen = { theme: this.theme, scale: seenScale(), narrow: innerWidth < NARROW_PX };
    if (!this.holds(this) && JSON.stringify(seen) !== JSON.stringify(this.appearance))
      this.post({ do: "appearance", ...seen, unasked: true }, this);
  }

  close() {
    outbox.channels.delete(this);
    this.frame.remove();
    outbox.sendNext();
  }
}
