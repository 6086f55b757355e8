// The inspector inside the app. demo/workspace/mirror.py says how it and Python keep in step.

import { Live } from "../../tracker/live/js/live.mjs";
import { Drafts } from "../../tracker/live/js/state/drafts.mjs";
import { History } from "../../tracker/live/js/state/history.mjs";
import { uniqueName } from "../../tracker/live/js/state/store.mjs";
import { Channel } from "../host/outbox.mjs";

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Inspector {
  channel = new Channel();
  /** The names of what this view holds, as mirror.py's `Held` has them. */
  held = { model: "", subject: "", versions: "", sheet: [0, 0] };

  constructor({ view, host, isCall }) {
    this.view = view;
    const ask = (command, waitsFor) => {
      this.live.editor.settle();
      this.live.waitsFor = waitsFor;
      this.post(command);
      this.live.draw();
    };
    this.live = new Live({
      host,
      isCall,
      actions: {
        say: (value, noise) => ask({ do: "say", value, noise }, value),
        hear: (sound) => ask({ do: "hear", sound }, "Listening…"),
        newCall: () => ask({ do: "new_call" }),
        inspect: (turn) => ask({ do: "inspect_turn", turn }),
        review: () => ask({ do: "next_in_review" }),
      },
      drafts: new Drafts(globalThis.keeper.store, view),
      edited: (edit) => this.tellEdit(edit),
      drawn: (scene) => this.drawn(scene),
    });
    this.channel.frame.append(this.live.root);
    addEventListener("skiptoscore", () => this.live.focusScore());
    addEventListener("resize", () => this.channel.frame.isConnected && this.channel.reportAppearance());
  }

  post(command) {
    this.channel.post({ ...command, view: this.view, subject: this.held.subject });
  }

  /** Python follows a drag only where the picture needs it to. */
  tellEdit({ final, travelled, paused }) {
    const { recorded, settings, history } = this.live.desk;
    // Text that is still being typed stays a draft until its final edit replaces it.
    if (paused) return this.keep({ changes: history.changes, number: Infinity });
    if (!final && !recorded && !settings.explained) return;
    this.gesture ??= final ? undefined : uniqueName();
    const edit = { changes: history.changes, travelled };
    this.post({ do: "edited", ...edit, gesture: this.gesture });
    if (!final) return;
    this.gesture = undefined;
    this.keep(edit);
  }

  keep(edit) {
    const { original } = this.live.desk.history;
    const turns = original.turns.map((turn) => ({ ...turn, origin: null }));
    this.channel.keep({ ...edit, subject: this.held.subject, original: { ...original, turns } });
  }

  pointing(scene) {
    return { ...this.live.desk.settings, place: this.live.desk.place(scene) };
  }

  drawn(scene) {
    if (this.isAdopting) return;
    const { desk, slides, editor } = this.live;
    const now = this.pointing(scene);
    const changes = Object.entries(now).filter(([name, value]) => !isSame(value, this.told?.[name]));
    // A place means nothing to Python until it has the words that are being typed.
    if (changes.length && !slides && !(editor.draft && !this.gesture)) {
      this.told = now;
      this.post({ do: "pointed", changes: Object.fromEntries(changes), unasked: true });
    }
    if (desk.recorded || slides) this.held.sheet = [desk.cursor.turn, scene.sheet.start];
    this.tellHeld();
    if (this.isBehind && !this.isEditing) queueMicrotask(() => this.adopt());
  }

  tellHeld() {
    if (isSame(this.held, this.toldHeld)) return;
    this.toldHeld = structuredClone(this.held);
    this.post({ do: "holding", held: this.toldHeld, unasked: true });
  }

  get isEditing() {
    const { editor, desk } = this.live;
    return Boolean(editor.draft) || desk.history?.shown !== desk.history?.present;
  }

  receive(component) {
    const { channel, live } = this;
    const [epoch, hadUnsent] = [channel.receipt?.epoch, channel.isBusy];
    this.data = channel.receive(component);
    // A new server has the drafts, but not what was done while those were on their way, nor what is in view.
    const isAhead = epoch !== channel.receipt.epoch && hadUnsent && this.data.subject === this.held.subject;
    const [own, model] = isAhead ? [this.pointing(live.scene()), live.desk.model.name] : [];
    if (isAhead) this.tellEdit({ final: true });
    if (epoch !== channel.receipt.epoch) {
      this.toldHeld = null;
      live.line.isSent = false;
    } else if (channel.isCurrent) this.toldHeld = this.data.held;
    channel.frame.style.setProperty("--height", this.data.height);
    live.theme = channel.theme;
    if (channel.isCurrent) live.waitsFor = null;
    if (channel.isCurrent && live.line.isSent) live.line.type("");
    this.adopt();
    if (isAhead && model === live.desk.model.name) {
      this.point(own);
      live.draw();
    }
  }

  point({ place, ...settings }) {
    const { desk, slides, player } = this.live;
    desk.set(settings);
    if (slides) return;
    desk.goToPlace(place);
    player.stop();
  }

  /** Another model or dialog is taken at once. Any other news waits until Python has all of this view's. */
  adopt() {
    const { data, held, live, channel } = this;
    const { desk } = live;
    const isNewModel = data.model !== held.model && data.contents;
    const isNewSubject = data.subject !== held.subject && data.original && (isNewModel || held.model);
    if (isNewSubject) live.editor.settle();
    const mayAdopt = data.subject === held.subject && channel.isCurrent && !this.isEditing;
    const isNews = (data.versions !== held.versions && data.history) || data.pointed !== this.pointed;
    this.isBehind = isNews && channel.isCurrent && this.isEditing;
    this.isAdopting = true;
    if (isNewModel) live.useModel(data.contents);
    if (isNewModel) held.model = data.model;
    if (isNewSubject) {
      const history = new History(data.original, data);
      history.replace(data.history);
      Object.assign(held, { subject: data.subject, versions: data.versions });
      live.open(history, 0);
    } else if (mayAdopt && data.history && data.versions !== held.versions) {
      desk.history.replace(data.history);
      desk.findCursor();
      held.versions = data.versions;
    }
    if (
      isNewSubject ||
      ((isNewModel || (mayAdopt && data.pointed !== this.pointed)) && data.subject === held.subject)
    ) {
      const atEnd = live.isCall && isNewSubject && { place: { turn: desk.dialog.turns.length - 1 } };
      this.point({ ...data.pointing, ...atEnd });
      this.pointed = data.pointed;
      this.told = live.isCall && isNewSubject ? data.pointing : this.pointing(live.scene());
    }
    this.isAdopting = false;
    if (data.subject === held.subject) {
      const isCurrent = mayAdopt || isNewSubject || (channel.isCurrent && this.gesture);
      if (data.recording && desk.recorded)
        desk.trace.receive(data.recording, isCurrent && data.model === held.model);
      const dismiss = () => {
        this.post({ do: "dismiss" });
        live.marks.message = "";
        live.draw();
      };
      live.marks = { ...data.marks, dismiss };
      live.draw();
    }
    this.tellHeld();
    channel.frame.dataset.busy = !channel.isCurrent && channel.isBusy;
  }

  /** Streamlit may mount it anew when the page around it changes, so the focus carries over. */
  mount(parent) {
    if (this.channel.frame.parentNode === parent) return;
    parent.append(this.channel.frame);
    if (document.activeElement === document.body) this.focused?.focus({ preventScroll: true });
  }

  unmount(parent) {
    if (this.channel.frame.parentNode !== parent) return;
    this.focused = this.live.focused;
    this.live.editor.settle();
    this.live.pause();
    this.channel.close();
  }
}

// Each lasts as long as the tab, with its model, whichever pages are visited.
globalThis.inspectors ??= new Map();

export default function (component) {
  const { inspectors } = globalThis;
  const { parentElement, data } = component;
  if (!inspectors.has(data.view)) inspectors.set(data.view, new Inspector(JSON.parse(data.json)));
  const inspector = inspectors.get(data.view);
  inspector.mount(parentElement);
  inspector.receive(component);
  return () => inspector.unmount(parentElement);
}
