// One step from the inside: a row for each hypothesis, with its word and score to edit beside its gates.

import { InputError, quoted } from "../dialog/errors.mjs";
import { strongest } from "../state/columns.mjs";
import { field, rivalField, scoreField, stepField, wordField } from "../state/fields.mjs";
import { canAlter, poolingOf, poolingPicker } from "./altering.mjs";
import { h } from "./dom.mjs";
import { GateCells } from "./gates.mjs";
import { scoreLabel, wordLabel } from "./labels.mjs";
import { button, picker, removeButton, sign, slider, textField } from "./parts.mjs";
import { poolingSentence, whyDropped, writeSentence } from "./story.mjs";

export const MOST_ROWS = 64;
const WEIGHT =
  "Its share of the pooled state: the score after cleaning, or an equal share with average pooling";

export function stepView(live, scene) {
  const { desk, player, editor } = live;
  const { step, column } = scene;
  const cells = new GateCells(live, scene);
  const rows = strongest(scene.rows, desk.allRows ? MOST_ROWS : live.rowsShown, scene.row.key);
  const source = live.canEdit ? (column?.source ?? null) : null;
  const { note } = desk.card.directions[desk.direction];
  const isMean =
    desk.card.interventions !== null && desk.card.poolings[poolingOf(desk)].is_mean && !step?.inexact;
  const pooling = h(
    "p.pooling",
    null,
    h("span", null, step && (isMean ? poolingSentence(step) : "This is no weighted mean of the states")),
    h("small", { title: note }, canAlter(live) && poolingPicker(live), note),
  );
  return h(
    "section.cell",
    {
      key: `${desk.cursor.turn} ${column?.source ?? `token ${desk.cursor.step}`}`,
      "aria-label": "Gates and states of the selected step",
      class: cells.looks,
      style: cells.style,
    },
    h(
      "div.table",
      { "data-follow": scene.row.key },
      h(
        "div.row.headings",
        null,
        leadView(live, scene, source),
        cells.headings(),
        h("b.weight", { title: WEIGHT }, "weight"),
      ),
      rows.map((row) => rowView(live, scene, cells, row, source)),
      h(
        "div.row.pooled",
        null,
        h(
          "div.lead",
          null,
          source !== null && textField(editor, rivalField(live, source), { placeholder: "+ add a word" }),
          rows.length < scene.rows.length && moreButton(live, scene.rows.length - rows.length),
        ),
        step && [pooling, cells.pooled()],
      ),
    ),
    h("p.story", { "aria-live": player.playing ? "off" : "polite" }, storyOf(desk, scene)),
  );
}

function leadView(live, { column, columns }, source) {
  const { editor, desk } = live;
  const pieces = columns.filter((each) => each.source === column?.source);
  let title = column ? "Nothing heard" : "System token";
  if (column && column.source !== null) title = `Step ${column.source + 1}`;
  const insert = (where, at) =>
    textField(editor, stepField(live, `Insert a word ${where}`, at), { placeholder: `+ word ${where}` });
  const order = picker(
    "Order of the units",
    ["grouped by slot", "by number"],
    Number(desk.settings.byNumber),
    (at) => live.set({ byNumber: at > 0 }),
  );
  return h(
    "div.lead",
    null,
    h(
      "div.title",
      null,
      h("h2", null, title),
      source !== null && [
        insert("before", source),
        insert("after", source + 1),
        removeButton(`Remove step ${source + 1}`, () => editor.removeStep(source)),
      ],
    ),
    h(
      "div.units",
      null,
      "Units",
      order,
      textField(editor, unitField(desk), { placeholder: "unit no.", inputmode: "numeric" }),
    ),
    h(
      "div.columns",
      null,
      h(
        "span",
        null,
        "word",
        pieces.length > 1 && `, part ${pieces.indexOf(column) + 1} of ${pieces.length}`,
      ),
      source !== null && h("span", null, "score"),
    ),
  );
}

function unitField(desk) {
  const { unit } = desk.settings;
  const edit = (dialog, typed) => {
    const [text, { units }] = [typed.trim(), desk.card];
    if (text && !(/^\d+$/.test(text) && text >= 1 && text <= units))
      throw new InputError(`the units are numbered from 1 to ${units}, so there is no unit ${quoted(text)}`);
    desk.set({ unit: text ? text - 1 : null });
    return dialog;
  };
  return field(desk, "Unit", null, { value: unit === null ? "" : String(unit + 1), edit });
}

function storyOf({ card, cleaner, direction }, { sheet, step, row, slot }) {
  if (row.hypothesis === null)
    return `“${wordLabel(row.word)}” never reaches the model: it is ${whyDropped(row, cleaner)}.`;
  const gates = step.passes[direction].rows[row.hypothesis];
  if (!gates)
    return sheet.isPending ? "Tracking…" : "A recording has the gates of the step’s strongest words only.";
  const unknown = row.known ? "" : " The model does not know it, so it reads <unk>.";
  return writeSentence(row.word, gates, slot, card) + unknown;
}

function moreButton(live, hidden) {
  const count = hidden.toLocaleString("en");
  if (live.desk.allRows || live.rowsShown === MOST_ROWS) return h("i", null, `and ${count} more`);
  return button({ class: ["quiet"], onclick: () => live.showAllRows() }, `Show ${count} more`);
}

function rowView(live, scene, cells, row, source) {
  const { desk } = live;
  const gates = cells.pass?.rows[row.hypothesis];
  const weight = poolingOf(desk) === "max" ? undefined : scene.step?.hypotheses[row.hypothesis]?.weight;
  const isSelected = row.key === scene.row.key;
  const select = () => !isSelected && scene.column && live.select(scene.column, row);
  return h(
    "div.row.hypothesis",
    {
      key: row.key,
      class: [isSelected && "selected"],
      "data-word": row.word,
      "data-here": isSelected,
      onclick: select,
      onfocusin: select,
    },
    h(
      "div.lead",
      null,
      source === null || row.fixed
        ? h("span.word", { dir: "auto" }, wordLabel(row.word))
        : controls(live, row, source),
    ),
    gates
      ? cells.hypothesis(gates, row, scene.row.key)
      : h("i.absent", null, row.hypothesis === null && `not read: ${whyDropped(row, desk.cleaner)}`),
    h("span.weight", { "data-weight": weight }, weight === undefined ? "–" : scoreLabel(weight)),
  );
}

function controls(live, row, source) {
  const { editor, desk } = live;
  const name = wordLabel(row.word);
  const parts = row.arcs.slice(0, 8).map((arc) => desk.turn.steps[source].arcs[arc]);
  if (row.missing) parts.push({ word: "missing mass", score: row.missing });
  const merged = parts.map(({ word, score }) => `${wordLabel(word)} ${scoreLabel(score)}`).join(", ");
  const slide = (final) => (event) => {
    // A slide is applied to the step as it was, so it needs the row as it was.
    const first = event.target.slidFrom ?? row;
    event.target.slidFrom = final ? null : first;
    editor.setScore(source, first, Number(event.target.value), { final });
  };
  return [
    removeButton(`Remove ${name}`, () => editor.removeRow(source, row)),
    h(
      "span.spelling",
      null,
      textField(editor, wordField(live, source, row, name), { class: ["word"], dir: "auto" }),
      (parts.length > 1 || row.missing > 0) && sign("Σ", `Read as one word: ${merged}`),
      !row.known && sign("?", "unknown to the model", "unknown"),
    ),
    slider(`Score of ${name}`, Number(row.score.toFixed(2)), 1, 0.01, {
      oninput: slide(false),
      onchange: slide(true),
    }),
    textField(editor, scoreField(live, source, row, name), { class: ["score"], inputmode: "decimal" }),
  ];
}
