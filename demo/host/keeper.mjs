// Keeps the workspace in the browser: the entries of demo/workspace/keeping.py, and a draft of each edit that
// the server has yet to acknowledge. It listens to "workspace" events from the server, and to "draft" events.

import { Store, tabStorage } from "../../tracker/live/js/state/store.mjs";

const VIEW = "2:view";
const VERSION_1 = "cnet-tracker:";
const RUNNING = '[data-test-script-state="running"]';
const ASK_AGAIN_MS = 3000;
const [arrival] = performance.getEntriesByType("navigation");

class Keeper {
  store = new Store("cnet-tracker");
  /** By subject: the server's epoch, and the number of the command. */
  drafts = new Map();
  returning = arrival?.type !== "navigate";

  constructor() {
    addEventListener("workspace", ({ detail }) => this.keep(detail));
    addEventListener("draft", ({ detail: { epoch, number, ...draft } }) => {
      this.drafts.set(draft.subject, { epoch, number });
      this.store.write(this.store.replacing(draft.subject, "2:draft", JSON.stringify(draft)));
    });
    // An idle page asks a restarted server for nothing, and that server ignores the runs of its fragments.
    addEventListener("message", ({ source, data }) => {
      if (source === window && data?.type === "WEBSOCKET_CONNECTED") this.sayWhatIsHeld();
    });
  }

  async update({ data, setTriggerValue }) {
    Object.assign(this, { send: setTriggerValue, epoch: data.epoch, room: data.room });
    clearTimeout(this.asking);
    if (!data.asking) return;
    if (data.forget) {
      dispatchEvent(new Event("workspaceforgotten"));
      await this.store.forget();
    }
    this.greet();
  }

  /** A tab's own view comes before the last tab's. The smallest entries go first. */
  async greet() {
    const [epoch, own, entries] = [this.epoch, tabStorage.getItem(VIEW), {}];
    await this.takeOver();
    const stored = [...(await this.store.read())].sort((a, b) => a[1].length - b[1].length);
    let room = this.room;
    for (const [key, text] of stored) {
      room -= text.length;
      if (room >= 0) entries[key] = text;
    }
    if (this.met === epoch) return;
    Object.assign(this, { held: new Set(Object.keys(entries).filter((key) => key !== VIEW)), serial: 0 });
    this.send("greeting", {
      entries: own ? { ...entries, [VIEW]: own } : entries,
      left: stored.length - Object.keys(entries).length,
      returning: this.returning && Boolean(own ?? stored.find(([key]) => key.startsWith("1:"))),
      // On a server's first visit, Streamlit rewrites the address and drops its hash.
      hash: (location.hash || new URL(arrival?.name ?? location).hash).slice(1),
    });
    this.greetLater();
  }

  // A greeting starts a new run, so it would interrupt a server that is still opening the last one.
  greetLater() {
    const isBusy = () => document.querySelector(RUNNING);
    clearTimeout(this.asking);
    this.asking = setTimeout(() => (isBusy() ? this.greetLater() : this.greet()), ASK_AGAIN_MS);
  }

  /** A version 1 workspace becomes one entry, which the server drops once it has read it all. */
  async takeOver() {
    const keys = Object.keys(tabStorage).filter((key) => key.startsWith(VERSION_1));
    if (!keys.includes(`${VERSION_1}index`)) return;
    const text = JSON.stringify(
      Object.fromEntries(keys.map((key) => [key.slice(VERSION_1.length), tabStorage[key]])),
    );
    if (await this.store.write(this.store.replacing(VERSION_1, "1:tab", text)))
      for (const key of keys) tabStorage.removeItem(key);
  }

  sayWhatIsHeld() {
    this.send("behind", { held: [...(this.held ?? [])], serial: this.serial ?? 0 });
  }

  // Nothing is kept after a missed change, so this cannot wait for a pause in the work.
  catchUp() {
    this.sayWhatIsHeld();
    this.catchingUp = setTimeout(() => {
      this.catchingUp = null;
      if (!document.querySelector(RUNNING)) this.catchUp();
    }, ASK_AGAIN_MS);
  }

  keep({ epoch, done, after, view, changes }) {
    if (epoch !== this.epoch || after < this.serial) return;
    Object.assign(this, { met: epoch, returning: true });
    clearTimeout(this.asking);
    if (after > this.serial) {
      if (!this.catchingUp) this.catchUp();
      return;
    }
    clearTimeout(this.catchingUp);
    this.catchingUp = null;
    const writes = Object.entries(changes);
    this.serial += Number(writes.length > 0);
    for (const [key, text] of writes) this.held[text === null ? "delete" : "add"](key);
    for (const [subject, draft] of this.drafts) {
      if (draft.epoch !== epoch || draft.number > done) continue;
      this.drafts.delete(subject);
      writes.push(...this.store.replacing(subject));
    }
    if (!writes.length && view === this.view) return;
    this.view = view;
    this.store.write([...writes, [VIEW, view]]);
    tabStorage.setItem(VIEW, view);
    dispatchEvent(new CustomEvent("workspacekept", { detail: `${this.serial} ${view}` }));
  }
}

export default function (component) {
  globalThis.keeper ??= new Keeper();
  globalThis.keeper.update(component);
}
