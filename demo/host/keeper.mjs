// Keeps the workspace in the browser: the entries of demo/workspace/keeping.py, and a draft of each edit that
// the server has yet to acknowledge. It listens to "workspace" events from the server, and to "draft" events.

import { Drafts } from "../../tracker/live/js/state/drafts.mjs";
import { Store, tabStorage } from "../../tracker/live/js/state/store.mjs";
import { saveJson } from "../../tracker/live/js/window.mjs";
import { Address } from "./address.mjs";
import { watchForOutage } from "./outage.mjs";

const VIEW = "2:view";
const VERSION_1 = "cnet-tracker:";
const RUNNING = '[data-test-script-state="running"]';
const ASK_AGAIN_MS = 3000;

class Keeper {
  store = new Store("cnet-tracker", 1);
  /** By subject: the server's epoch, and the number of the command. */
  drafts = new Map();
  address = new Address();
  catchUp = () => this.send("behind", this.serial);

  constructor() {
    addEventListener("workspace", ({ detail }) => this.keep(detail));
    addEventListener("draft", ({ detail: { epoch, number, ...draft } }) => {
      this.drafts.set(draft.subject, { epoch, number });
      this.store.write(this.store.replacing(draft.subject, "2:draft", JSON.stringify(draft)));
    });
    addEventListener(
      "click",
      ({ target }) => target.closest?.(".st-key-save_workspace button") && this.save(),
    );
    // An idle page asks a restarted server for nothing, and that server ignores the runs of its fragments.
    watchForOutage(this.catchUp);
  }

  update({ data: { epoch, room, asking, forget }, setTriggerValue: send }) {
    Object.assign(this, { send, epoch, room }, epoch !== this.epoch && { serial: 0, catchingUp: false });
    if (forget) this.store.forget();
    else if (asking) this.insist(() => this.greet());
  }

  /** Until the server has answered. Asking starts a new run, so it is not repeated while one is going on. */
  insist(ask, isBusy = false) {
    clearTimeout(this.asking);
    this.asking = setTimeout(() => this.insist(ask, document.querySelector(RUNNING)), ASK_AGAIN_MS);
    if (!isBusy) ask();
  }

  /** A tab's own view comes before the last tab's. The smallest entries go first. */
  async greet() {
    const [epoch, own] = [this.epoch, tabStorage.getItem(VIEW)];
    await this.takeOver();
    const stored = (await this.store.read()).sort((a, b) => a[1].length - b[1].length);
    let { room } = this;
    const fitting = stored.filter(([, text]) => {
      room -= text.length;
      return room >= 0;
    });
    this.menus ??= new Drafts(this.store, "menus");
    if (this.met === epoch) return;
    this.send("greeting", {
      entries: Object.fromEntries(own ? [...fitting, [VIEW, own]] : fitting),
      left: stored.length - fitting.length,
      returning: this.address.isReturn && Boolean(own ?? stored.find(([key]) => key.startsWith("1:"))),
      address: this.address.parts,
      pasted: this.menus.get("pasted")?.text,
    });
  }

  /** From the storage, since the server knows nothing of what other tabs have done meanwhile. */
  async save() {
    const entries = Object.fromEntries([...(await this.store.read()), [VIEW, this.view]]);
    saveJson("workspace", JSON.stringify({ format: "cnet-workspace", version: 2, entries }));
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

  keep({ epoch, done, after, serial, view, changes, address }) {
    if (epoch !== this.epoch || serial < this.serial) return;
    this.address.show(address);
    const wasCatchingUp = this.catchingUp;
    Object.assign(this, { met: epoch, catchingUp: after > this.serial });
    // Nothing is kept after a missed change, so this cannot wait for a pause in the work.
    if (this.catchingUp) return wasCatchingUp || this.insist(this.catchUp);
    clearTimeout(this.asking);
    const writes = serial > this.serial ? Object.entries(changes) : [];
    this.serial = serial;
    for (const [subject, draft] of this.drafts) {
      if (draft.epoch !== epoch || draft.number > done) continue;
      this.drafts.delete(subject);
      writes.push(...this.store.replacing(subject));
    }
    if (!writes.length && view === this.view) return;
    this.view = view;
    this.store.write([...writes, [VIEW, view]]);
    tabStorage.setItem(VIEW, view);
    dispatchEvent(new CustomEvent("workspacekept", { detail: `${serial} ${view}` }));
  }
}

export default function (component) {
  globalThis.keeper ??= new Keeper();
  globalThis.keeper.update(component);
}
