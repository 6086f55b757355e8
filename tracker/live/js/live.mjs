// The inspector, for any host: the app, a slide, a notebook or the stand-alone page.

import { Call } from "./conversation/call.mjs";
import { Desk } from "./state/desk.mjs";
import { Editor } from "./state/editor.mjs";
import { Line } from "./state/line.mjs";
import { Player } from "./state/player.mjs";
import { alteredView } from "./view/altering.mjs";
import { beliefsView } from "./view/beliefs.mjs";
import { chatView, reasonView } from "./view/chat.mjs";
import { h, patch } from "./view/dom.mjs";
import { follow } from "./view/focus.mjs";
import { cleaningView, headerView, notesView, noticesView, sourceView, tabsView } from "./view/frame.mjs";
import { graphView } from "./view/graph.mjs";
import { pressKey } from "./view/keys.mjs";
import { MOST_ROWS, stepView } from "./view/step.mjs";
import { slotInQuestion } from "./view/story.mjs";
import { transportView } from "./view/transport.mjs";
import { exchangeView, turnsView } from "./view/turns.mjs";

// A dialog opens on the most telling step of its first turns.
const TURNS_SEARCHED = 3;
const ROOMY_PX = 800;
const WIDE_PX = 960;
const WHY_PANEL = "Why";
const ignore = () => {};

export class Live {
  listening = new AbortController();
  desk = new Desk();
  /** What only Python knows: panels, notes, wrong (turns), colouring, and a message with its `dismiss`. */
  marks = {};

  /**
   * `host` is "page", "widget", "app" or "slides", and only a page has `page`: see frame.mjs. `edited` is called
   * when the dialog shown changes, and `drawn` with the scene after each redraw. Call `useModel`, then `open`.
   *
   * While `isCall`, it shows the dialog as a chat. Its `actions` are the host's: inspect(turn) and newCall(), and
   * where there is a Python, say(text, noise), hear(sound) and review(). A host that keeps work gives `drafts`.
   */
  constructor({ host, theme, page, isCall = false, actions = {}, edited = ignore, drawn = ignore, drafts }) {
    Object.assign(this, { host, theme, page, isCall, actions, drawn, slides: host === "slides" });
    this.line = new Line(this);
    this.editor = new Editor(this.desk, { changed: () => this.pause(), edited, drafts: drafts ?? new Map() });
    this.player = new Player(this.desk, { settle: () => this.editor.settle(), redraw: () => this.draw() });
    this.root = Object.assign(document.createElement("div"), { className: `live-box ${host}`, tabIndex: -1 });
    const on = (target, type, handle) =>
      target.addEventListener(type, (event) => this.root.isConnected && this.desk.history && handle(event), {
        signal: this.listening.signal,
        capture: true,
      });
    on(host === "widget" ? this.root : document, "keydown", (event) => pressKey(this, event));
    // In Safari a field keeps the focus when a button is tapped.
    on(document, "pointerdown", (event) => event.composedPath()[0] === this.focused || this.editor.settle());
    on(window, "pagehide", () => this.editor.settle());
    on(document, "visibilitychange", () => this.editor.settle());
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.reshape()));
    this.resizing.observe(this.root);
  }

  get focused() {
    return this.root.getRootNode().activeElement;
  }

  /** Without weights, only a host with Python behind it can trace an edit. */
  get canEdit() {
    return !this.slides && Boolean(this.desk.tracker || !this.page);
  }

  get explains() {
    return this.marks.panels?.includes(WHY_PANEL);
  }

  get rowsShown() {
    return this.slides ? 3 : this.shape.includes("wide") ? MOST_ROWS : 4;
  }

  get colouring() {
    const { colouring } = this.marks;
    return colouring?.turn === this.desk.cursor.turn && this.desk.settings.explained ? colouring : null;
  }

  contribution(step, word) {
    return this.colouring?.values[`${step} ${word}`];
  }

  useModel(contents) {
    this.looks = contents.looks;
    this.desk.useModel(contents);
    this.call = new Call(this.desk, contents);
  }

  /** What cannot be edited opens at its start, ready to play. */
  open(history, turn) {
    const { desk } = this;
    this.editor.settle();
    desk.history = history;
    desk.cursor = { turn: 0, step: 0, source: null, row: null };
    if (!this.canEdit) return this.player.stopAt(0);
    const interests = desk.dialog.turns
      .slice(0, turn === undefined ? TURNS_SEARCHED : 0)
      .map((_, each) => desk.openTurn(each));
    this.openTurn(turn ?? interests.indexOf(Math.max(...interests)));
  }

  openTurn(index) {
    this.editor.settle();
    this.desk.openTurn(index);
    this.pause();
  }

  select({ index, source }, row) {
    const { desk } = this;
    if (source !== desk.cursor.source || row?.key !== desk.cursor.row) desk.settings.slot = null;
    desk.goTo({ step: index ?? desk.cursor.step, source, row: row?.key ?? null });
    desk.findCursor();
    desk.follows &&= !this.canEdit;
    this.pause();
  }

  set(changes) {
    this.desk.set(changes);
    this.draw();
  }

  explain(explained) {
    const { panel } = this.desk.settings;
    this.set({ explained, slot: null, panel: explained ? WHY_PANEL : panel === WHY_PANEL ? null : panel });
  }

  /** The system's acts are those that the policy would choose. */
  addTurn() {
    this.editor.settle();
    const { dialog, cursor } = this.desk;
    const reply = this.call.replyAfter(dialog.turns.slice(0, cursor.turn + 1)) ?? this.marks.nextMove;
    this.editor.addTurn(reply && { acts: reply.acts, prompt: reply.text });
    this.root.querySelector(".utterance").focus();
  }

  focusScore() {
    (
      this.root.querySelector(".hypothesis.selected .slider") ?? this.root.querySelector(".arc.selected")
    )?.focus();
  }

  showAllRows() {
    this.desk.allRows = true;
    this.draw();
  }

  setTheme(theme) {
    if (theme === this.theme) return;
    this.theme = theme;
    this.draw();
  }

  pause() {
    this.player.stop();
    this.draw();
  }

  /** Removing a focused field makes it blur, which may edit and draw again: that waits its turn. */
  draw() {
    if (!this.desk.history) return;
    if (this.isDrawing) return queueMicrotask(() => this.draw());
    const [hadFocus, scene] = [this.root.matches(":focus-within"), this.scene()];
    this.shape ??= this.measure();
    this.isDrawing = true;
    try {
      patch(this.root, [this.view(scene)]);
    } finally {
      this.isDrawing = false;
    }
    if (hadFocus && !this.root.matches(":focus-within")) {
      const heir = !this.desk.follows && this.root.querySelector(".hypothesis.selected .slider");
      (heir || this.root).focus({ preventScroll: true });
    }
    follow(this.root);
    if (this.editor.draft) this.focused?.scrollIntoView({ block: "nearest" });
    this.drawn(scene);
  }

  reshape() {
    if (this.width === this.root.offsetWidth || !this.root.offsetWidth) return;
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

  /** The slot in question is the one picked, or else the explained belief's, or else the one that the word moves. */
  scene() {
    const { card, settings, direction } = this.desk;
    const scene = this.desk.scene();
    const { explained } = settings;
    const asked =
      explained && (explained.value === null ? card.slots.length - 1 : card.slots.indexOf(explained.slot));
    const slot =
      settings.slot ??
      asked ??
      (scene.step ? slotInQuestion(scene.step, direction, scene.row.hypothesis, card) : 0);
    return { ...scene, slot: slot in card.slots ? slot : 0 };
  }

  view(scene) {
    const { desk, player } = this;
    const colours = Object.entries(this.looks.themes[this.theme]).map(
      ([name, colour]) => `--${name}:${colour}`,
    );
    const hasPanel = this.marks.panels?.includes(desk.settings.panel);
    return h(
      "div.live",
      {
        class: [
          ...this.shape,
          player.arrival > 0 && "arriving",
          this.canEdit && "editable",
          hasPanel && "with-panel",
          this.isCall && "calling",
        ],
        style: `${colours.join(";")};color-scheme:${this.theme};--font:${this.looks.font};--arrival:${player.arrival}ms`,
        "aria-busy": String(Boolean(scene.sheet.isPending)),
        "data-turn": desk.cursor.turn,
        "data-step": desk.cursor.step,
      },
      this.page && headerView(this, this.page),
      this.isCall ? this.chatParts(scene) : this.inspectorParts(scene, hasPanel),
      noticesView(this),
    );
  }

  inspectorParts(scene, hasPanel) {
    const { slides } = this;
    return [
      !slides && h("div.side", null, turnsView(this), sourceView(this), this.canEdit && cleaningView(this)),
      exchangeView(this, scene),
      graphView(this, scene),
      !slides && tabsView(this),
      !hasPanel && stepView(this, scene),
      h("aside", null, this.findings(scene), !slides && transportView(this)),
      slides && transportView(this),
    ];
  }

  chatParts(scene) {
    return [chatView(this), h("aside", null, this.findings(scene), reasonView(this))];
  }

  findings(scene) {
    return h(
      "div.scroll",
      null,
      alteredView(this),
      beliefsView(this, scene),
      !this.marks.isBrief && notesView(this, scene),
    );
  }

  remove() {
    this.player.stop();
    this.listening.abort();
    this.resizing.disconnect();
    this.root.remove();
  }
}
