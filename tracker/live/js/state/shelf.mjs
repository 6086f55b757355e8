// The dialogs of a stand-alone page, and their edits, which its browser keeps apart from any other file's.

import { withNewTurn } from "../dialog/edits.mjs";
import { checkTurn } from "../dialog/validity.mjs";
import { History } from "./history.mjs";
import { Store, tabStorage } from "./store.mjs";

const KIND = "1:dialog";
const SETUP = "1:setup";
const KEPT_UNDOS = 20;

const SOURCES = { Call: "A call to the system.", "My dialog": "Typed in the page." };

export const isCall = ({ original }) => original.source === SOURCES.Call;

const setupOf = ({ cleaning, interventions }) => ({ cleaning, interventions });

export class Shelf {
  /** `contents.name` is a fingerprint of the file. `fill` adds what was kept. */
  constructor(contents) {
    this.name = `cnet-tracker ${contents.name} ${location.pathname}`;
    Object.assign(this, {
      store: new Store(this.name),
      rules: contents.rules,
      given: contents.dialogs.length,
    });
    this.histories = contents.dialogs.map(
      (dialog) => new History(dialog, { isExample: contents.introduced }),
    );
  }

  /** Returns `notes` on what could not be read, which stays stored, and the `last` history in view. */
  async fill() {
    const [own, entries, found] = [
      tabStorage.getItem(this.name),
      new Map(await this.store.read()),
      new Map(),
    ];
    this.setup = entries.get(SETUP);
    entries.delete(SETUP);
    for (const [key, text] of [...entries].filter(([key]) => key.startsWith(KIND))) {
      try {
        const { history, at } = this.read(JSON.parse(text));
        const isFree = at < this.given && !this.store.slots.has(this.histories[at]);
        this.histories[isFree ? at : this.histories.length] = history;
        this.store.slots.set(history, key);
        found.set(key, history);
      } catch {
        // It is counted below.
      }
    }
    const notes =
      entries.size > found.size ? ["Some edits in this browser cannot be opened. They are not lost."] : [];
    return { notes, last: this.histories[own] ?? found.get(own) ?? [...found.values()].at(-1) };
  }

  read({ at, original, versions, present, turn }) {
    const history = new History(original ?? this.histories[at].original, this.histories[original ? -1 : at]);
    for (const changes of versions) history.takeChanges(changes);
    for (let undone = versions.length - 1; undone > present; undone--) history.undo();
    for (const { id, source, turns } of [history.present, ...history.past, ...history.future]) {
      if (typeof (id + source) !== "string" || !turns.length) throw new TypeError("not a dialog");
      for (const each of turns) checkTurn(each, this.rules);
    }
    history.turn = Math.min(Math.max(Math.trunc(turn) || 0, 0), history.present.turns.length - 1);
    return { history, at: original ? Infinity : at };
  }

  blank(kind) {
    let number = 1;
    while (this.histories.some(({ present }) => present.id === `${kind} ${number}`)) number++;
    const empty = { id: `${kind} ${number}`, source: SOURCES[kind], turns: [] };
    this.histories.push(new History(withNewTurn(empty, 0, { acts: [{ name: "welcomemsg", slots: [] }] })));
    return this.histories.at(-1);
  }

  latestCall() {
    return this.histories.findLast(isCall) ?? this.blank("Call");
  }

  keep({ history, cursor: { turn } }) {
    const at = this.histories.indexOf(history);
    const { present, shown, future } = history;
    const past = (shown === present ? history.past : [...history.past, present]).slice(-KEPT_UNDOS);
    const versions = [...past, shown, ...(shown === present ? future.slice(-KEPT_UNDOS).reverse() : [])];
    const kept = { at, original: at < this.given ? null : history.original, present: past.length, turn };
    const text = JSON.stringify({ ...kept, versions: versions.map((each) => history.changesOf(each)) });
    this.store.write(this.store.replacing(history, KIND, text));
    this.look(history);
  }

  /** The cleaning and interventions are the last tab's. If they do not run, `fallBack` is called. */
  restoreSetup(desk, fallBack) {
    try {
      if (this.setup) desk.set(setupOf(JSON.parse(this.setup)));
      desk.tracker?.runs(this.histories[0].original.turns, 0);
    } catch {
      fallBack();
    }
    this.setup = JSON.stringify(setupOf(desk.settings));
  }

  keepSetup(settings) {
    const text = JSON.stringify(setupOf(settings));
    if (text !== this.setup) this.store.write([[SETUP, text]]);
    this.setup = text;
  }

  /** A reload comes back to it. */
  look(history) {
    tabStorage.setItem(this.name, this.store.slots.get(history) ?? this.histories.indexOf(history));
  }
}
