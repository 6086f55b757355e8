// The whole view, for any host: the stand-alone page, a notebook or the app.

import { dialogFile } from "./dialog/file.mjs";
import { Desk } from "./state/desk.mjs";
import { Editor } from "./state/editor.mjs";
import { Player } from "./state/player.mjs";
import { beliefsView } from "./view/beliefs.mjs";
import { h, patch } from "./view/dom.mjs";
import { headerView, methodView, modelView, sourceView, toolsView } from "./view/frame.mjs";
import { graphView } from "./view/graph.mjs";
import { stepView } from "./view/step.mjs";
import { slotInQuestion } from "./view/story.mjs";
import { pressKey, transportView } from "./view/transport.mjs";
import { exchangeView, turnsView } from "./view/turns.mjs";

// A dialog opens on the most telling step of its first turns.
const TURNS_SEARCHED = 3;
const ROOMY_PX = 800;
const WIDE_PX = 1100;
const ignore = () => {};

export class Live {
  listening = new AbortController();

  /**
   * `host` is "page", "widget", "app" or "slides". `onEdit` gets the dialog after each edit, `onTurn`
   * the index of the turn in view, and `request` the index of a recorded sheet that has not arrived.
   */
  constructor(parent, contents, { host, theme, onEdit = ignore, onTurn = ignore, request = ignore }) {
    Object.assign(this, { host, theme, onTurn, looks: contents.looks, introduced: contents.introduced });
    this.standsAlone = host === "page";
    this.slides = host === "slides";
    this.rowsShown = this.slides ? 3 : 4;
    this.desk = new Desk(contents, request);
    this.canEdit = Boolean(this.desk.tracker) && !this.slides;
    this.player = new Player(this.desk, () => {
      this.editor.draft = null;
      this.draw();
    });
    this.editor = new Editor(this.desk, {
      changed: () => this.pause(),
      committed: () => onEdit(plain(this.desk.dialog)),
    });
    this.root = parent.appendChild(document.createElement("div"));
    Object.assign(this.root, { className: `live-box ${host}`, tabIndex: -1 });
    const keys = host === "widget" ? this.root : document;
    keys.addEventListener("keydown", (event) => pressKey(this, event), {
      signal: this.listening.signal,
      capture: true,
    });
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.reshape()));
    this.resizing.observe(this.root);
    this.shape = this.measure();
    this.openDialog(0);
  }

  /** What cannot be edited opens at its start, ready to play. */
  openDialog(index) {
    const { desk } = this;
    desk.history = desk.histories[index];
    this.editor.draft = null;
    if (!this.canEdit) return this.player.stopAt(0);
    const interests = desk.dialog.turns.slice(0, TURNS_SEARCHED).map((_, turn) => desk.openTurn(turn));
    this.openTurn(interests.indexOf(Math.max(...interests)));
  }

  /** The host has changed the dialog. That is one more version, unless its turns are this view's own. */
  replaceDialog(dialog) {
    const before = this.desk.dialog;
    const { id, source } = dialog;
    if (dialogFile(dialog) === dialogFile({ ...this.desk.history.present, id, source })) {
      Object.assign(this.desk.history.present, { id, source });
      return this.draw();
    }
    this.desk.history.commit(dialog);
    this.editor.draft = null;
    this.editor.show(before.turns);
    this.pause();
  }

  /** Takes up the place of another view of the same dialog, whose model may read other steps. */
  resume({ cursor, follows }) {
    const { desk } = this;
    const turn = Math.min(cursor.turn, desk.trace.sizes.length - 1);
    desk.goTo({ ...cursor, turn, step: Math.min(cursor.step, desk.trace.sizes[turn] - 1) });
    if (desk.tracker) desk.findCursor();
    desk.follows = follows;
    this.draw();
  }

  openTurn(index) {
    this.editor.draft = null;
    this.desk.follows = false;
    this.desk.openTurn(index);
    this.pause();
  }

  select({ index, source }, row) {
    const { desk } = this;
    const isSameRow = source === desk.cursor.source && row?.key === desk.cursor.row;
    if (!isSameRow) desk.slot = null;
    if (source !== desk.cursor.source && !["system", "utterance"].includes(this.editor.draft?.name))
      this.editor.draft = null;
    desk.goTo({ step: index ?? desk.cursor.step, source, row: row?.key ?? null });
    desk.follows &&= !this.canEdit;
    this.pause();
  }

  addTurn() {
    this.editor.addTurn();
    this.root.querySelector(".utterance").focus();
  }

  readAs(slot) {
    this.desk.slot = slot;
    this.draw();
  }

  showAllRows() {
    this.desk.allRows = true;
    this.draw();
  }

  turnAround() {
    this.desk.direction = 1 - this.desk.direction;
    this.draw();
  }

  setTheme(theme) {
    if (theme === this.theme) return;
    this.theme = theme;
    this.draw();
  }

  switchTheme() {
    this.setTheme(this.theme === "dark" ? "light" : "dark");
  }

  /** An example's description gives advice about its words, which stops being true when they change. */
  savedDialog() {
    const { original, present } = this.desk.history;
    const words = ({ turns }) =>
      turns.flatMap(({ steps }) => steps.flatMap(({ arcs }) => arcs.map(({ word }) => word)));
    const isReworded = this.introduced && String(words(original)) !== String(words(present));
    return isReworded ? { ...present, source: `Edited from the example “${original.id}”.` } : present;
  }

  save() {
    const dialog = this.savedDialog();
    const href = URL.createObjectURL(new Blob([dialogFile(dialog)], { type: "application/json" }));
    const stem = dialog.id
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .slice(0, 60)
      .trim()
      .replaceAll(" ", "-");
    Object.assign(document.createElement("a"), { href, download: `${stem || "dialog"}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  pause() {
    this.player.stop();
    this.draw();
  }

  /** Removing a focused field makes it blur, which may edit and draw again: that waits its turn. */
  draw() {
    if (this.isDrawing) return queueMicrotask(() => this.draw());
    const hadFocus = this.root.matches(":focus-within");
    this.isDrawing = true;
    try {
      patch(this.root, [this.view()]);
    } finally {
      this.isDrawing = false;
    }
    if (hadFocus && !this.root.matches(":focus-within")) {
      const heir = !this.desk.follows && this.root.querySelector(".hypothesis.selected .slider");
      (heir || this.root).focus({ preventScroll: true });
    }
    for (const box of this.root.querySelectorAll("[data-follow]")) follow(box);
    this.onTurn(this.desk.cursor.turn);
  }

  reshape() {
    if (this.width === this.root.offsetWidth) return;
    this.width = this.root.offsetWidth;
    this.shape = this.measure();
    for (const box of this.root.querySelectorAll("[data-follow]")) box.followed = null;
    this.draw();
  }

  /** The classes that layout.css goes by. */
  measure() {
    const width = this.root.offsetWidth || WIDE_PX;
    const isWide = width >= (this.slides ? ROOMY_PX : WIDE_PX);
    return [width >= ROOMY_PX ? "roomy" : "narrow", isWide ? "wide" : "stacked"];
  }

  view() {
    const { desk, player } = this;
    const scene = desk.scene();
    if (scene) {
      const { step, row } = scene;
      scene.slot =
        desk.slot ?? (step ? slotInQuestion(step, desk.direction, row.hypothesis, desk.card) : null);
    }
    const colours = Object.entries(this.looks.themes[this.theme]).map(
      ([name, colour]) => `--${name}:${colour}`,
    );
    return h(
      "div.live",
      {
        class: [...this.shape, player.arrival > 0 && "arriving", this.canEdit && "editable"],
        style: `${colours.join(";")};color-scheme:${this.theme};--font:${this.looks.font};--arrival:${player.arrival}ms`,
        "aria-busy": String(!scene),
        "data-turn": desk.cursor.turn,
        "data-step": desk.cursor.step,
      },
      this.standsAlone ? headerView(this) : this.canEdit && toolsView(this),
      this.introduced && methodView(),
      !this.slides && h("div.side", null, turnsView(this), sourceView(this)),
      exchangeView(this, scene),
      scene && [graphView(this, scene), stepView(this, scene)],
      h("aside", null, scene && beliefsView(this, scene), modelView(this)),
      transportView(this),
    );
  }

  remove() {
    this.player.stop();
    this.listening.abort();
    this.resizing.disconnect();
    this.root.remove();
  }
}

/** Without the marks that only the view needs. */
const plain = (dialog) =>
  JSON.parse(JSON.stringify(dialog, (key, value) => (key === "rank" ? undefined : value)));

/** A box scrolls to its `data-here` child whenever its `data-follow` changes, and otherwise stays put. */
function follow(box) {
  if (box.followed === box.dataset.follow) return;
  box.followed = box.dataset.follow;
  const here = box.querySelector("[data-here]")?.getBoundingClientRect();
  const room = box.getBoundingClientRect();
  if (!here) return;
  if (here.left < room.left || here.right > room.right)
    box.scrollLeft += (here.left + here.right - room.left - room.right) / 2;
  if (here.top < room.top || here.bottom > room.bottom)
    box.scrollTop += (here.top + here.bottom - room.top - room.bottom) / 2;
}
