// The cnet of one turn, and under each step its write to each slot. Dragging an arc changes its score.

import { referencePath } from "../dialog/labels.mjs";
import { byScore, EPSILON } from "../dialog/words.mjs";
import { strongest } from "../state/columns.mjs";
import { h } from "./dom.mjs";
import { drag, nudged } from "./drag.mjs";
import { leadingOf, NONE, percent, scoreLabel, signedLabel, wordLabel } from "./labels.mjs";
import { overviewView } from "./overview.mjs";
import { button, icon, key, meter, readingText } from "./parts.mjs";
import { readoutsAlong, whyDropped } from "./story.mjs";

const MOST_GOALS = 5;
const GOALS_ON_A_SLIDE = 3;
// A goal's read-out is named from this write on, even where it stays as it was.
const WRITTEN = 0.4;
// Up to this many arcs stand evenly around the nodes. Any more hang below.
const CENTRED_LINES = 3;
// A bidirectional model reruns every prefix for its read-outs, at a cost that grows as the square.
const MOST_RERUN_STEPS = 30;
const NOTABLE_CONTRIBUTION = 0.05;

const sideOf = (amount) => Math.abs(amount) >= NOTABLE_CONTRIBUTION && (amount > 0 ? "for" : "against");

export const contributionView = (amount, digits = 2) =>
  amount !== undefined &&
  h("span.contribution", { class: [sideOf(amount)], "data-amount": amount }, signedLabel(amount, digits));

export function graphView(live, scene) {
  const { desk, player } = live;
  const { card, cursor, trace } = desk;
  const { sheet, columns, isLastSheet } = scene;
  const isCostly = desk.tracker && card.reruns && trace.sizes[cursor.turn] > MOST_RERUN_STEPS;
  const readouts = isCostly ? [] : readoutsAlong(sheet, card);
  const named = ({ step, index }) => namedReadings(desk, step, step && readouts[index - sheet.start]);
  const slots = shownSlots(sheet.beliefs, card, scene.slot, live.slides ? GOALS_ON_A_SLIDE : MOST_GOALS);
  const lines = Math.min(Math.max(CENTRED_LINES, ...columns.map(({ rows }) => rows.length)), live.rowsShown);
  const reference = referencePath(desk.turn, desk.cleaner.words);
  const more = (step, label) =>
    button(
      { key: label, class: ["more"], onclick: () => player.stopAt(player.borders[cursor.turn] + step) },
      label,
    );
  const slotButton = (slot) =>
    button(
      {
        key: slot,
        tabindex: -1,
        "aria-pressed": String(slot === scene.slot),
        title: `Read the states as ${card.slots[slot]}`,
        onclick: () => live.set({ slot }),
      },
      wordLabel(card.slots[slot]),
    );
  const column = (each, at) => {
    const piece = at - columns.findIndex(({ source }) => source === each.source);
    const place = {
      key: `${each.source} ${piece}`,
      lines,
      said: reference[each.source],
      isStop: each === (scene.column ?? columns[0]),
    };
    return columnView(live, scene, each, place, writesView(desk, each, slots, named(each)));
  };
  return h(
    "section.graph",
    {
      "aria-label": `The cnet of turn ${cursor.turn + 1}`,
      style: `--lines:${lines};--steps:${columns.length};--slots:${slots.length}`,
    },
    overviewView(live, scene, (column) => named(column).filter(Boolean)),
    h(
      "div.room",
      null,
      h(
        "div.steps",
        {
          key: cursor.turn,
          "data-rove": true,
          "data-follow": `${sheet.start} ${cursor.step} ${cursor.source} ${scene.row.key}`,
        },
        h("div.slots", null, h("div", null, h("span.caption", null, "writes to"), slots.map(slotButton))),
        sheet.start > 0 && more(sheet.start - 1, "Earlier steps"),
        columns.map(column),
        !isLastSheet && more(sheet.start + sheet.steps.length, "Later steps"),
      ),
    ),
    keyView(
      live,
      columns.flatMap(({ rows }) => rows),
      reference,
    ),
  );
}

/** It lists only what is in the picture. */
function keyView({ colouring, canEdit }, rows, reference) {
  return h(
    "p.key",
    null,
    colouring ? [key("for", "+ for"), key("against", "− against")] : key("best", "best path"),
    rows.some(({ word, hypothesis }) => word === EPSILON && hypothesis !== null) &&
      key("empty", "ε, no word"),
    rows.some(({ hypothesis }) => hypothesis === null) && key("ghost", "dropped"),
    rows.some(({ known }) => !known) && key("unknown", "unknown word", "?"),
    reference.length > 0 && key("right", "in the transcript", icon("right")),
    !colouring && key("written", "share written → what the slot then reads"),
    h(
      "span.hint",
      { title: colouring?.label },
      colouring?.label ?? (canEdit && "Drag a word to change its score."),
    ),
  );
}

/** Of too many goal slots, the one in question and those with a value are kept. The requests come last. */
function shownSlots(beliefs, card, first, most) {
  const leading = beliefs ? leadingOf(beliefs, card) : [];
  const rank = (slot) => (slot === first ? 0 : leading[slot]?.value === NONE ? 2 : 1);
  const all = card.slots.map((_, slot) => slot);
  const goals = all.slice(0, card.ontology.goals.length).sort((a, b) => rank(a) - rank(b));
  return all.filter((slot) => !goals.slice(most).includes(slot));
}

function columnView(live, scene, column, { key, lines, said, isStop }, writes) {
  const { desk } = live;
  const isSelected = column === scene.column;
  const rows = strongest(column.rows, lines, isSelected ? scene.row.key : null);
  const best = column.rows.filter(({ hypothesis }) => hypothesis !== null).sort(byScore)[0];
  const hidden = column.rows.length - rows.length;
  const [top, middle] = [Math.max(CENTRED_LINES - rows.length, 0) / 2, (CENTRED_LINES + 1) / 2];
  const times = desk.turn.steps[column.source]?.times;
  const arcs = rows.map((row, at) => {
    const amount = row.hypothesis === null ? undefined : live.contribution(column.index, row.word);
    const isHere = isSelected && row.key === scene.row.key;
    const look = [
      row === best && "best",
      row.word === EPSILON && "empty",
      row.hypothesis === null && "ghost",
      isHere && "selected",
      sideOf(amount),
    ];
    const y = top + at + 1;
    const d = `M0 ${middle}C7 ${middle} 2 ${y} 14 ${y}H86C98 ${y} 93 ${middle} 100 ${middle}`;
    const marks = {
      look,
      amount,
      isHere,
      isSaid: row.arcs.includes(said),
      isStop: isSelected ? isHere : isStop && !at,
    };
    return [
      h("path", {
        key: row.key,
        d,
        class: look,
        "stroke-width": `${(0.08 + 0.24 * row.score).toFixed(3)}em`,
      }),
      arcView(live, column, row, marks),
    ];
  });
  return h(
    "div.step",
    {
      key,
      class: [isSelected && "now", desk.follows && column.index > desk.cursor.step && "later"],
      "data-step": column.index,
      onclick: ({ target }) => target.closest(".arc") || live.select(column),
    },
    h(
      "div.title",
      null,
      column.source === null ? "nothing heard" : column.source + 1,
      times && h("small", null, ` · ${times[0].toFixed(2)}–${times[1].toFixed(2)} s`),
      hidden > 0 && h("small", null, ` · ${hidden} more`),
    ),
    h(
      "div.arcs",
      { style: `--top:${top}` },
      h(
        "svg",
        { viewBox: `0 0 100 ${lines}`, preserveAspectRatio: "none", "aria-hidden": "true" },
        arcs.map(([line]) => line),
      ),
      arcs.map(([, label]) => label),
    ),
    writes,
  );
}

function arcView(live, column, row, { look, amount, isHere, isSaid, isStop }) {
  const isDraggable = live.canEdit && !row.fixed;
  const move = (score, how) => live.editor.setScore(column.source, row, score, how);
  const onpointerdown = (event) =>
    drag(live.root, event.currentTarget, event, {
      from: row.score,
      begin: () => live.select(column, row),
      move,
      cancel: () => live.editor.cancel(),
    });
  const onkeydown = (event) => {
    const score = nudged(row.score, event);
    if (score !== null) move(score, { final: true });
  };
  return button(
    {
      key: row.key,
      class: ["arc", ...look, isDraggable && "draggable", column.rows.length > 1 && "contested"],
      style: `--score:${row.score.toFixed(3)}`,
      tabindex: isStop && !live.slides ? 0 : -1,
      "aria-pressed": String(isHere),
      "data-word": row.word,
      "data-here": isHere,
      title: row.hypothesis === null && `Not read: ${whyDropped(row, live.desk.cleaner)}`,
      ...(isDraggable && { onpointerdown, onkeydown }),
      onclick: ({ detail }) => (isHere && !detail ? live.focusScore() : live.select(column, row)),
    },
    isSaid && icon("right"),
    h("span.word", { dir: "auto", "data-text": wordLabel(row.word) }, wordLabel(row.word)),
    !row.known && h("span.unknown", { title: "The model does not know this word" }, "?"),
    h("span.number", null, scoreLabel(row.score)),
    contributionView(amount),
  );
}

/** For each slot, its read-out if the step wrote or changed it. */
function namedReadings({ card, direction }, step, readout) {
  const isWritten = (slot) => slot < card.ontology.goals.length && step.writes[direction][slot] >= WRITTEN;
  return (readout ?? []).map((reading, slot) => (reading.isChanged || isWritten(slot)) && reading);
}

function writesView({ card, direction }, { step }, slots, readings) {
  if (!step?.writes[direction]) return h("div.writes", null, h("i", null, step ? "…" : "not read"));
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
