// Texts that outlast the tab, in IndexedDB. Where they cannot, it says so, and asks before the page is left.

const TABLE = "entries";
const PATIENCE_MS = 10_000;
const TROUBLES = {
  blocked:
    "This browser does not let the page keep your work. Save what you need as a file before you leave.",
  full: "This browser has no room left to keep your work. Save what you need as a file before you leave.",
};

export const uniqueName = () => Math.random().toString(36).slice(2);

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

const settled = (target, success) =>
  new Promise((resolve, reject) => {
    target.addEventListener(success, () => resolve(target.result));
    for (const failure of ["error", "abort"]) target.addEventListener(failure, () => reject(target.error));
  });

export class Store {
  /** Texts that are on their way, or found no room. Null removes an entry. */
  unsaved = new Map();
  /** For `replacing`: the key of each slot's entry. */
  slots = new Map();

  constructor(name) {
    this.opened = this.open(name).catch(() => this.warn("blocked"));
    this.tabs = new BroadcastChannel(name);
    // Another tab has forgotten everything, and this one would write some of it back.
    this.tabs.onmessage = () => {
      this.database = null;
      this.unsaved.clear();
      tabStorage.clear();
      location.replace(location.pathname);
    };
    addEventListener("beforeunload", (event) => this.trouble && this.holdsWork && event.preventDefault());
  }

  async open(name) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
    this.database = await Promise.race([settled(request, "success"), late]);
    this.database.onversionchange = () => this.database.close();
  }

  /** A page that was only looked at writes once. */
  get holdsWork() {
    return this.writes > 1 && this.unsaved.size > 0;
  }

  async read() {
    await this.opened;
    const found = new Map();
    try {
      const table = this.database.transaction(TABLE).objectStore(TABLE);
      const [keys, texts] = await Promise.all(
        [table.getAllKeys(), table.getAll()].map((each) => settled(each, "success")),
      );
      for (const [at, key] of keys.entries()) found.set(key, texts[at]);
    } catch {
      this.warn("blocked");
    }
    const all = new Map([...found, ...this.unsaved]);
    return new Map([...all].filter(([key, text]) => typeof key === "string" && typeof text === "string"));
  }

  /** The changes that put `text` in place of what this tab last kept in `slot`. No other tab's is touched. */
  replacing(slot, kind, text) {
    const [old, key] = [this.slots.get(slot), text && `${kind}:${uniqueName()}`];
    this.slots.set(slot, key);
    return [...(old ? [[old, null]] : []), ...(key ? [[key, text]] : [])];
  }

  /** All or nothing. It starts at once, so that it gets through even as the page closes. */
  async write(changes, isRetry = false) {
    this.writes = (this.writes ?? 0) + 1;
    for (const [key, text] of changes) this.unsaved.set(key, text);
    try {
      if (this.database === undefined) await this.opened;
      const transaction = this.database.transaction(TABLE, "readwrite");
      const table = transaction.objectStore(TABLE);
      try {
        for (const [key, text] of changes) text === null ? table.delete(key) : table.put(text, key);
        transaction.commit();
      } catch (error) {
        transaction.abort();
        throw error;
      }
      await settled(transaction, "complete");
    } catch {
      if (!isRetry) this.warn(this.database ? "full" : "blocked");
      return false;
    }
    for (const [key, text] of changes) if (this.unsaved.get(key) === text) this.unsaved.delete(key);
    if (!this.unsaved.size) this.warn(null);
    else if (this.trouble && !isRetry) this.write([...this.unsaved], true);
    return true;
  }

  async forget() {
    this.tabs.postMessage("forget");
    this.unsaved.clear();
    tabStorage.clear();
    await this.opened;
    if (this.database)
      await settled(this.database.transaction(TABLE, "readwrite").objectStore(TABLE).clear(), "success");
  }

  warn(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.banner?.remove();
    if (!trouble) return;
    const banner = Object.assign(document.createElement("p"), {
      className: "storage-trouble",
      title: "Dismiss",
    });
    Object.assign(banner, {
      role: "alert",
      textContent: `${TROUBLES[trouble]}  ×`,
      onclick: () => banner.remove(),
    });
    banner.style.cssText = `position:fixed;z-index:9999999;inset:auto 0 0;margin:0;padding:.6em 1em;cursor:pointer;
      background:#7a3e00;color:#fff;font:15px system-ui;text-align:center`;
    this.banner = document.body.appendChild(banner);
  }
}
