// Texts that outlast the tab, in IndexedDB. Where they cannot, it says so, and asks before the page is left.

import { banner } from "../window.mjs";

const TABLE = "entries";
const PATIENCE_MS = 10_000;
export const TYPED = "typed:";

/** Later names sort later, and so do the entries that have them. */
export const uniqueName = () => Date.now().toString(36) + Math.random().toString(36).slice(2);

/** The tab's own storage, or a stand-in where the browser forbids it. */
export const tabStorage = (() => {
  try {
    sessionStorage.setItem("probe", "");
    sessionStorage.removeItem("probe");
    return sessionStorage;
  } catch {
    return { getItem: () => null, setItem() {}, clear() {} };
  }
})();

const settled = (target, success = "success") =>
  new Promise((resolve, reject) => {
    target.addEventListener(success, () => resolve(target.result));
    for (const failure of ["error", "abort"]) target.addEventListener(failure, () => reject(target.error));
  });

export class Store {
  /** Texts that are on their way, or found no room. Null removes an entry. */
  unsaved = new Map();
  /** For `replacing`: the key of each slot's entry. */
  slots = new Map();
  /** The entries of drafts.mjs. `read` leaves them out, so that they get into no file. */
  typed = [];
  batch = [];

  /** A page that was only looked at makes its `idleWrites`, and has nothing to lose. */
  constructor(name, idleWrites = 0) {
    Object.assign(this, { writes: 0, opened: this.open(name).catch(() => this.warn()) });
    this.tabs = Object.assign(new BroadcastChannel(name), { onmessage: () => this.startAgain() });
    const isAtRisk = () => this.banner && this.writes > idleWrites && this.unsaved.size > 0;
    addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
  }

  async open(name) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
    this.database = await Promise.race([settled(request), late]);
    this.database.onversionchange = () => this.database.close();
  }

  /** Pairs of a key and its text. */
  async read() {
    await this.opened;
    let found = [];
    try {
      const table = this.database.transaction(TABLE).objectStore(TABLE);
      const [keys, texts] = await Promise.all([settled(table.getAllKeys()), settled(table.getAll())]);
      found = keys.map((key, at) => [key, texts[at]]);
    } catch {
      this.warn();
    }
    const isEntry = (pair) => pair.every((each) => typeof each === "string");
    const entries = [...new Map([...found, ...this.unsaved])].filter(isEntry);
    this.typed = entries.filter(([key]) => key.startsWith(TYPED));
    return entries.filter(([key]) => !key.startsWith(TYPED));
  }

  /** The changes that put `text` in place of what this tab last kept in `slot`. No other tab's is touched. */
  replacing(slot, kind, text) {
    const [old, key] = [this.slots.get(slot), text && `${kind}:${uniqueName()}`];
    this.slots.set(slot, key);
    return [...(old ? [[old, null]] : []), ...(key ? [[key, text]] : [])];
  }

  /** All or nothing, and it says which. One event's writes go together, since a closing page may get only one. */
  async write(changes, isRetry = false) {
    if (this.isForgotten || !changes.length) return false;
    this.writes++;
    for (const [key, text] of changes) this.unsaved.set(key, text);
    this.batch = this.batch.concat(changes);
    this.flushing ??= this.opened.then(() => this.flush(isRetry));
    return this.flushing;
  }

  async flush(isRetry) {
    const changes = this.batch;
    Object.assign(this, { batch: [], flushing: null });
    if (this.isForgotten) return false;
    try {
      await this.change((table) => {
        for (const [key, text] of changes) text === null ? table.delete(key) : table.put(text, key);
      });
    } catch {
      return this.warn();
    }
    for (const [key, text] of changes) if (this.unsaved.get(key) === text) this.unsaved.delete(key);
    if (!this.unsaved.size) this.banner = this.banner?.remove();
    else if (this.banner && !isRetry) this.write([...this.unsaved], true);
    return true;
  }

  async change(make) {
    const transaction = this.database.transaction(TABLE, "readwrite");
    try {
      make(transaction.objectStore(TABLE));
      transaction.commit();
    } catch {
      transaction.abort();
    }
    await settled(transaction, "complete");
  }

  async forget() {
    await this.opened;
    this.isForgotten = true;
    this.tabs.postMessage("forget");
    if (this.database) await this.change((table) => table.clear());
    this.startAgain();
  }

  /** Every tab does, since it would otherwise write some of the work back. */
  startAgain() {
    Object.assign(this, { isForgotten: true, unsaved: new Map() });
    tabStorage.clear();
    location.replace(location.pathname);
  }

  warn() {
    const trouble = this.database ? "has no room left to" : "does not let the page";
    const text = `This browser ${trouble} keep your work. Save what you need as a file before you leave.`;
    this.banner ??= banner(text, "storage-trouble");
  }
}
