// The cnet of one turn, and under each step its write to each slot. Dragging an arc changes its score.

import { EPSILON } from "../dialog/words.mjs";
import { byScore, strongest } from "../state/columns.mjs";
import { h } from "./dom.mjs";
import { leadingOf, NONE, percent, scoreLabel, wordLabel } from "./labels.mjs";
import { overviewView } from "./overview.mjs";
import { button, meter, readingText } from "./parts.mjs";
import { readoutsAlong, whyDropped } from "./story.mjs";

const MOST_GOALS = 5;
const GOALS_ON_A_SLIDE = 3;
// A goal's read-out is named from this write on, even where it stays as it was.
const WRITTEN = 0.4;
const FEWEST_LINES = 3;
// A bidirectional model reruns every prefix for its read-outs, at a cost that grows as the square.
const MOST_RERUN_STEPS = 30;
// The share of a step's width that a score's knob travels, and the least that a whole drag takes, in pixels.
const TRACK = 0.72;
const SHORTEST_DRAG = 120;
const SLACK = 4;

export function graphView(live, scene) {
  const { desk, player } = live;
  const { card, cursor, trace } = desk;
  const { sheet, columns, isLastSheet } = scene;
  const isCostly = desk.tracker && card.reruns && trace.sizes[cursor.turn] > MOST_RERUN_STEPS;
  const readouts = isCostly ? [] : readoutsAlong(sheet, card);
  const named = ({ step, index }) => namedReadings(desk, step, step && readouts[index - sheet.start]);
  const slots = shownSlots(sheet.beliefs, card, scene.slot, live.slides ? GOALS_ON_A_SLIDE : MOST_GOALS);
  const lines = Math.min(Math.max(FEWEST_LINES, ...columns.map(({ rows }) => rows.length)), live.rowsShown);
  const more = (step, label) =>
    button(
      { key: label, class: ["more"], onclick: () => player.stopAt(player.borders[cursor.turn] + step) },
      label,
    );
  const slotButton = (slot) =>
    button(
      {
        key: slot,
        "aria-pressed": String(slot === scene.slot),
        title: `Read the states as ${card.slots[slot]}`,
        onclick: () => live.readAs(slot),
      },
      wordLabel(card.slots[slot]),
    );
  return h(
    "section.graph",
    { "aria-label": `The cnet of turn ${cursor.turn + 1}`, style: `--lines:${lines}` },
    overviewView(live, scene, (column) => named(column).filter(Boolean)),
    h("div.slots", null, h("span.caption", null, "writes to"), slots.map(slotButton)),
    h(
      "div.steps",
      { key: cursor.turn, "data-follow": `${sheet.start} ${cursor.step} ${cursor.source}` },
      sheet.start > 0 && more(sheet.start - 1, "Earlier steps"),
      columns.map((column, at) => {
        const key = `${column.source} ${at - columns.findIndex(({ source }) => source === column.source)}`;
        return columnView(live, scene, column, key, lines, writesView(desk, column, slots, named(column)));
      }),
      !isLastSheet && more(sheet.start + sheet.steps.length, "Later steps"),
    ),
  );
}

/** Of too many goal slots, the one in question and those with a value are kept. The requests come last. */
function shownSlots(beliefs, card, first, most) {
  const leading = leadingOf(beliefs, card);
  const rank = (slot) => (slot === first ? 0 : leading[slot].value === NONE ? 2 : 1);
  const all = card.slots.map((_, slot) => slot);
  const goals = all.slice(0, card.ontology.goals.length).sort((a, b) => rank(a) - rank(b));
  return all.filter((slot) => !goals.slice(most).includes(slot));
}

function columnView(live, scene, column, key, lines, writes) {
  const { desk } = live;
  const isSelected = column === scene.column;
  const rows = strongest(column.rows, lines, isSelected ? scene.row.key : null);
  const best = column.rows.filter(({ hypothesis }) => hypothesis !== null).sort(byScore)[0];
  const hidden = column.rows.length - rows.length;
  const isLater = desk.follows && column.index > desk.cursor.step;
  const heightOf = (at) => (lines - rows.length) / 2 + at + 1;
  const look = (row) => [
    row === best && "best",
    row.word === EPSILON && "empty",
    row.hypothesis === null && "ghost",
    isSelected && row.key === scene.row.key && "selected",
  ];
  const line = (row, at) => {
    const [y, middle] = [heightOf(at), lines / 2 + 0.5];
    const d = `M0 ${middle}C7 ${middle} 2 ${y} 14 ${y}H86C98 ${y} 93 ${middle} 100 ${middle}`;
    return h("path", { key: row.key, d, class: look(row), style: `--score:${row.score.toFixed(3)}` });
  };
  return h(
    "div.step",
    {
      key,
      class: [isSelected && "now", isLater && "later"],
      "data-step": column.index,
      "data-here": isSelected,
      onclick: ({ target }) => target.closest(".arc") || live.select(column),
    },
    h(
      "div.title",
      null,
      column.source === null ? "nothing heard" : column.source + 1,
      hidden > 0 && h("small", null, ` · ${hidden} more`),
    ),
    h(
      "div.arcs",
      null,
      h(
        "svg",
        { viewBox: `0 0 100 ${lines}`, preserveAspectRatio: "none", "aria-hidden": "true" },
        rows.map(line),
      ),
      rows.map((row) => arcView(live, column, row, look(row))),
    ),
    writes,
  );
}

function arcView(live, column, row, look) {
  const isDraggable = live.canEdit && !row.fixed;
  return h(
    "div.arc",
    {
      key: row.key,
      class: [...look, isDraggable && "draggable", column.rows.length > 1 && "contested"],
      style: `--score:${row.score.toFixed(3)}`,
      "data-word": row.word,
      title: row.hypothesis === null && `Not read: ${whyDropped(row, live.desk.cleaner)}`,
      onpointerdown: isDraggable ? (event) => drag(live, column, row, event) : null,
      onclick: () => live.select(column, row),
    },
    h("span.word", { dir: "auto", "data-text": wordLabel(row.word) }, wordLabel(row.word)),
    !row.known && h("span.unknown", { title: "The model does not know this word" }, "?"),
    h("span.number", null, scoreLabel(row.score)),
  );
}

/** The arc may be redrawn or dropped on the way, so the root follows the pointer. */
function drag(live, column, row, start) {
  if (start.button !== 0 || !start.isPrimary) return;
  const width = Math.max(TRACK * start.currentTarget.closest(".step").offsetWidth, SHORTEST_DRAG);
  const listening = new AbortController();
  let score = null;
  const on = (type, handle) =>
    live.root.ownerDocument.addEventListener(
      type,
      (event) => event.pointerId === start.pointerId && handle(event),
      {
        signal: listening.signal,
        capture: true,
      },
    );
  on("pointermove", ({ clientX }) => {
    if (score === null) {
      if (Math.abs(clientX - start.clientX) < SLACK) return;
      live.root.setPointerCapture(start.pointerId);
      live.select(column, row);
    }
    score = Math.round(100 * Math.min(Math.max(row.score + (clientX - start.clientX) / width, 0), 1)) / 100;
    live.editor.setScore(column.source, row, score, { final: false });
  });
  on("pointerup", () => {
    listening.abort();
    if (score !== null) live.editor.setScore(column.source, row, score, { final: true });
  });
  // The browser took the touch for scrolling.
  on("pointercancel", () => {
    listening.abort();
    if (score !== null) live.editor.cancel();
  });
}

/** For each slot, its read-out if the step wrote or changed it. */
function namedReadings({ card, direction }, step, readout) {
  const isWritten = (slot) => slot < card.ontology.goals.length && step.writes[direction][slot] >= WRITTEN;
  return (readout ?? []).map((reading, slot) => (reading.isChanged || isWritten(slot)) && reading);
}

function writesView({ card, direction }, { step }, slots, readings) {
  if (!step) return h("div.writes", null, h("i", null, "not read"));
  const line = (slot) => {
    const [share, reading] = [step.writes[direction][slot], readings[slot]];
    const isGoal = slot < card.ontology.goals.length;
    // The requests' units turn over at most words, so their bar stays grey until it tells.
    const look = reading && reading.value !== NONE ? "moved" : !isGoal && "grey";
    return h(
      "div",
      { key: slot, class: [look], title: `Writes ${percent(share)} to ${card.slots[slot]}` },
      meter(share),
      reading && readingText({ ...reading, name: `→ ${reading.name}` }),
    );
  };
  return h("div.writes", null, slots.map(line));
}
