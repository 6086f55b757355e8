// The live page's view inside the app. Streamlit calls the default export on every change of data or theme.

import { Live } from "../../tracker/live/js/live.mjs";
import { themeAround } from "../../tracker/live/js/view/theme.mjs";

const TELL_AGAIN_MS = 4000;
const REMOUNT_MS = 1500;

class Link {
  /** What this browser holds and wants, as player.py's `_Told` has it. */
  told = { showing: "", version: "", edit: null, sheet: null, turn: 0 };

  constructor(parent) {
    this.box = parent.appendChild(document.createElement("div"));
    this.box.style.color = "var(--st-text-color)";
    // When the page around it changes, Streamlit may mount it anew. The place and any edit carry over.
    const last = globalThis.lastPlayerLink;
    if (last && !(performance.now() - last.removedAt > REMOUNT_MS)) {
      Object.assign(this, { subject: last.subject, place: last.live?.desk });
      this.told.edit = last.told.edit;
    }
    globalThis.lastPlayerLink = this;
  }

  /** An edit or a wish for a sheet is told again until it is answered. */
  tell(changes) {
    Object.assign(this.told, changes);
    this.send("told", { ...this.told, attempt: performance.now() });
    clearTimeout(this.timer);
    if (this.told.edit || this.told.sheet !== null)
      this.timer = setTimeout(() => this.tell({}), TELL_AGAIN_MS);
  }

  receive({ showing, subject, contents, version, dialog, sheets, edit, height, slides }) {
    const { told } = this;
    const before = JSON.stringify(told);
    this.box.style.setProperty("--height", height);
    if (told.edit?.name === edit) told.edit = null;
    if (showing !== told.showing) {
      // The server took this view for an earlier one, which had the contents.
      if (!contents) return this.tell({ showing: "" });
      Object.assign(told, { showing, version: "", sheet: null });
      this.open(subject, contents, dialog, slides);
    }
    if (!told.edit) {
      if (dialog && version !== told.version) this.live.replaceDialog(dialog);
      told.version = version;
    }
    if (sheets) {
      if (told.sheet in sheets) told.sheet = null;
      this.live.desk.recorded.receive(sheets);
      this.live.draw();
    }
    this.live.setTheme(themeAround(this.box));
    if (JSON.stringify(told) !== before) this.tell({});
  }

  /** Under another model, the same dialog keeps its place. */
  open(subject, contents, dialog, slides) {
    const last = subject === this.subject && (this.live?.desk ?? this.place);
    const latest = this.told.edit?.subject === subject && contents.weights ? this.told.edit.dialog : dialog;
    const soon = (changes) => queueMicrotask(() => this.tell(changes));
    this.live?.remove();
    Object.assign(this, { subject, place: null });
    this.live = new Live(this.box, contents, {
      host: slides ? "slides" : "app",
      theme: themeAround(this.box),
      onEdit: (edited) =>
        this.tell({ edit: { name: String(Math.random()), subject, dialog: edited }, version: "" }),
      onTurn: (turn) => slides && turn !== this.told.turn && soon({ turn }),
      request: (sheet) => queueMicrotask(() => this.ask(sheet)),
    });
    if (latest) this.live.replaceDialog(latest);
    if (last) this.live.resume(last);
    else this.live.openDialog(0);
  }

  ask(sheet) {
    if (this.told.sheet === null && !this.live.desk.recorded.texts.has(sheet)) this.tell({ sheet });
  }

  remove() {
    this.removedAt = performance.now();
    clearTimeout(this.timer);
    this.live?.remove();
    this.box.remove();
  }
}

export default function ({ parentElement: parent, data, setStateValue }) {
  parent.link ??= new Link(parent);
  parent.link.send = setStateValue;
  parent.link.receive(JSON.parse(data.json));
  return () => {
    parent.link?.remove();
    parent.link = null;
  };
}
