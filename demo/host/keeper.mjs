// Keeps the workspace in the tab's session storage: the server's last account of it, and a journal of the
// commands since. It listens to "workspace" events from the server, and "command" events from the surfaces.

const PREFIX = "cnet-tracker:";
const [INDEX, JOURNAL, PART] = ["index", "journal", "part:"].map((name) => PREFIX + name);
const ASK_AGAIN_MS = 3000;
const REST_MS = 600;
const [arrival] = performance.getEntriesByType("navigation");

// A browser may forbid storage. Then there is no room, and the server says so.
function storageIfAllowed() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

class Keeper {
  storage = storageIfAllowed();
  journal = [];
  closed = new Set();
  revision = -1;
  returning = arrival?.type !== "navigate";

  constructor() {
    try {
      this.journal = [...JSON.parse(this.storage.getItem(JOURNAL))];
    } catch {
      // There is none.
    }
    addEventListener("workspace", ({ detail }) => this.keep(detail));
    addEventListener("command", ({ detail }) => this.note(detail));
    addEventListener("surfaceclosed", ({ detail }) => this.closed.add(detail));
    // An idle page asks a restarted server for nothing, and that server ignores the runs of its fragments.
    addEventListener("message", ({ source, data }) => {
      if (source === window && data?.type === "WEBSOCKET_CONNECTED") this.send("request", {});
    });
  }

  keys(prefix) {
    return Object.keys(this.storage ?? {}).filter((key) => key.startsWith(prefix));
  }

  update({ data, setTriggerValue }) {
    this.send = setTriggerValue;
    if (data.epoch !== this.epoch) this.revision = -1;
    this.epoch = data.epoch;
    clearTimeout(this.asking);
    if (!data.asking) return;
    if (data.forget) {
      for (const key of this.keys(PREFIX)) this.storage.removeItem(key);
      this.journal = [];
    }
    this.greet();
  }

  greet() {
    const parts = this.keys(PART).map((key) => [key.slice(PART.length), this.storage.getItem(key)]);
    this.send("greeting", {
      index: this.storage?.getItem(INDEX) ?? null,
      parts: Object.fromEntries(parts),
      journal: this.journal.map(({ command }) => command),
      returning: this.returning,
      // On a server's first visit, Streamlit rewrites the address and drops its hash.
      hash: (location.hash || new URL(arrival?.name ?? location).hash).slice(1),
    });
    this.greetLater();
  }

  // A greeting starts a new run, so it would interrupt a server that is still opening the last one.
  greetLater() {
    const isBusy = () => document.querySelector('[data-test-script-state="running"]');
    this.asking = setTimeout(() => (isBusy() ? this.greetLater() : this.greet()), ASK_AGAIN_MS);
  }

  note(entry) {
    const last = this.journal.at(-1);
    if (last?.client === entry.client && last.number === entry.number) this.journal.pop();
    this.journal.push(entry);
    this.writeJournal();
  }

  writeJournal() {
    try {
      this.storage.setItem(JOURNAL, JSON.stringify(this.journal));
    } catch {
      // The next account of the workspace finds that there is no room.
    }
  }

  keep({ epoch, revision, done, index, names, parts }) {
    if (epoch !== this.epoch || revision <= this.revision) return;
    Object.assign(this, { revision, returning: true });
    clearTimeout(this.asking);
    clearTimeout(this.requesting);
    const request = this.store(index, names, parts);
    this.room = request?.room ?? this.room;
    if (request)
      this.requesting = setTimeout(() => this.send("request", { ...request, room: this.room }), REST_MS);
    // A command counts as kept only once the index that includes it is.
    // One whose surface closed before it arrived would later be replayed out of its place.
    const isOpen = ({ client, number, epoch: sentIn }) =>
      sentIn === epoch && number > (done[client] ?? 0) && !this.closed.has(client);
    if (!request || !names.length) this.journal = this.journal.filter(isOpen);
    this.writeJournal();
    dispatchEvent(new CustomEvent("workspacekept", { detail: index }));
  }

  // Returns what to ask of the server, if anything.
  store(index, names, parts) {
    const needed = new Set(names.map((name) => PART + name));
    const tidy = () => {
      for (const key of this.keys(PART)) if (!needed.has(key)) this.storage.removeItem(key);
    };
    const missing = () => names.filter((name) => !this.storage?.getItem(PART + name));
    const write = () => {
      for (const [name, text] of Object.entries(parts)) this.storage.setItem(PART + name, text);
      if (missing().length) return { missing: missing() };
      this.storage.setItem(INDEX, index);
      tidy();
    };
    // First beside the old parts, and then in their place.
    for (let attempt = 0; attempt < 2; attempt++) {
      try {
        return write();
      } catch {
        tidy();
      }
    }
    const size = (name) => (parts[name] ?? this.storage?.getItem(PART + name) ?? "").length;
    const total = names.reduce((sum, name) => sum + size(name), 0);
    return names.length ? { missing: missing(), room: this.storage ? Math.floor(0.9 * total) : 0 } : null;
  }
}

export default function (component) {
  globalThis.keeper ??= new Keeper();
  globalThis.keeper.update(component);
}
