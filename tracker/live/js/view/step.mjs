// One step from the inside: a row for each hypothesis, and a column for each quantity that the cell has.

import { parseScore } from "../dialog/notation.mjs";
import { EPSILON } from "../dialog/words.mjs";
import { strongest } from "../state/columns.mjs";
import { h } from "./dom.mjs";
import { beliefLabel, readingOf, scoreLabel, wordLabel } from "./labels.mjs";
import { button, meter, readingText, refusal, removeButton, textField } from "./parts.mjs";
import { poolingSentence, whyDropped, writeSentence } from "./story.mjs";
import { scales, strip } from "./strips.mjs";

const MOST_ROWS = 64;

export function stepView(live, scene) {
  const { desk, player, editor } = live;
  const { card, cursor } = desk;
  const { step, column } = scene;
  const pass = step?.passes[desk.direction];
  const rows = strongest(scene.rows, desk.allRows ? MOST_ROWS : live.rowsShown, scene.row.key);
  const source = live.canEdit ? (column?.source ?? null) : null;
  const widths = card.quantities.map(({ bars }) => (bars ? "var(--with-bars)" : "var(--plain)"));
  const blocks = card.directions[desk.direction].blocks.length;
  return h(
    "section.cell",
    {
      key: `${cursor.turn} ${column?.source ?? `token ${cursor.step}`}`,
      "aria-label": "Gates and states of the selected step",
      class: [card.quantities.length > 4 && "crowded"],
      style: `--quantities:${widths.join(" ")};--blocks:${blocks}`,
    },
    h(
      "header",
      null,
      h("h2", null, titleOf(scene)),
      h("p.story", { "aria-live": player.playing ? "off" : "polite" }, storyOf(desk, scene)),
    ),
    h(
      "div.table",
      null,
      headings(live, scene, source),
      h(
        "div.row.before",
        null,
        h("div.lead"),
        pass && carriedCells(live, scene, "before this step", pass.previous, pass.before),
      ),
      rows.map((row) => rowView(live, scene, row, source)),
      h(
        "div.row.pooled",
        null,
        h(
          "div.lead",
          null,
          source !== null &&
            textField(editor, editor.rivalField(source), "Add a rival word", {
              placeholder: "+ add a rival",
            }),
          rows.length < scene.rows.length && moreButton(live, scene.rows.length - rows.length),
        ),
        pass && carriedCells(live, scene, poolingSentence(step), pass.pooled, pass.after),
      ),
    ),
    refusal(editor, (name) => !["system", "utterance"].includes(name)),
    h("footer", null, source !== null && stepFields(editor, source), pass && scales(card, live.theme)),
  );
}

function titleOf({ column }) {
  if (!column) return "System token";
  return column.source === null ? "Nothing heard" : `Step ${column.source + 1}`;
}

function storyOf({ card, cleaner, direction }, { step, row, slot }) {
  if (row.hypothesis === null)
    return `“${wordLabel(row.word)}” never reaches the model: it is ${whyDropped(row, cleaner)}.`;
  const gates = step.passes[direction].rows[row.hypothesis];
  if (!gates) return "This recording has the gates of the step’s strongest words only.";
  const unknown = row.known ? "" : " The model does not know it, so it reads <unk>.";
  return writeSentence(row.word, gates, slot, card) + unknown;
}

function moreButton(live, hidden) {
  if (live.desk.allRows) return h("i", null, `and ${hidden.toLocaleString("en")} more`);
  return button(
    { class: ["quiet"], onclick: () => live.showAllRows() },
    `Show ${hidden.toLocaleString("en")} more`,
  );
}

function stepFields(editor, source) {
  return h(
    "div.inserts",
    null,
    textField(editor, editor.stepField("before", source), "Insert a word before", {
      placeholder: "+ word before",
    }),
    textField(editor, editor.stepField("after", source + 1), "Insert a word after", {
      placeholder: "+ word after",
    }),
  );
}

function blockLabels({ desk }, { slot }) {
  const label = (block, index) =>
    h(
      "span",
      { class: [index === slot && "asked"], title: `${block.label}: ${block.size} units` },
      h("span.long", null, block.label),
      h("span.short", null, block.short),
    );
  return h("div.blocks.labels", null, desk.card.directions[desk.direction].blocks.map(label));
}

const caption = ({ label, symbol, role, bars }) =>
  h("span.caption", null, h("b", null, `${label} ${symbol}`), `${bars ? ":" : ""} ${role}`);

function headings(live, scene, source) {
  const heading = (quantity) =>
    h(
      "div.quantity",
      { title: quantity.meaning, class: [quantity.bars && "with-bars"] },
      caption(quantity),
      blockLabels(live, scene),
    );
  return h(
    "div.row.headings",
    null,
    h(
      "div.lead",
      null,
      h("span", null, "word"),
      h("span", null, source !== null && "score"),
      h("span", null, "weight"),
    ),
    live.desk.card.quantities.map(heading),
  );
}

function rowView(live, scene, row, source) {
  const { desk } = live;
  const gates = scene.step?.passes[desk.direction].rows[row.hypothesis];
  const weight = scene.step?.hypotheses[row.hypothesis]?.weight;
  const select = () => row.key !== scene.row.key && scene.column && live.select(scene.column, row);
  const cell = (quantity, index) =>
    quantityCell(
      live,
      scene,
      quantity,
      gates.activations[index],
      gates[quantity.bars],
      gates[quantity.reads],
    );
  return h(
    "div.row.hypothesis",
    {
      key: row.key,
      class: [row.key === scene.row.key && "selected"],
      "data-word": row.word,
      onclick: select,
      onfocusin: select,
    },
    h(
      "div.lead",
      null,
      source === null || row.fixed
        ? h("span.word", { dir: "auto" }, wordLabel(row.word))
        : controls(live, row, source),
      h("span.number.weight", null, weight === undefined ? "–" : scoreLabel(weight)),
    ),
    gates
      ? desk.card.quantities.map(cell)
      : h("i.absent", null, row.hypothesis === null && `not read: ${whyDropped(row, desk.cleaner)}`),
  );
}

function controls({ editor, desk }, row, source) {
  const spellings = row.arcs.map((arc) => desk.turn.steps[source].arcs[arc].word);
  const spelling = row.word === EPSILON ? "ε" : spellings.length === 1 ? spellings[0] : row.word;
  const name = wordLabel(row.word);
  const slide =
    (final) =>
    ({ target }) =>
      editor.setScore(source, slid(row, target, final), parseScore(target.value), { final });
  return [
    removeButton(`Remove ${name}`, () => editor.removeRow(source, row)),
    textField(editor, editor.wordField(source, row, spelling), `Word ${name}`, {
      class: ["word"],
      dir: "auto",
      title: spellings.length > 1 && `Read as one word: ${spellings.slice(0, 8).map(wordLabel).join(", ")}`,
    }),
    h("input.slider", {
      type: "range",
      min: 0,
      max: 1,
      step: 0.01,
      value: Number(row.score.toFixed(2)),
      style: `--share:${row.score.toFixed(2)}`,
      "aria-label": `Score of ${name}`,
      oninput: slide(false),
      onchange: slide(true),
    }),
  ];
}

/** A slide is applied to the step as it was, so it needs the row as it was. */
function slid(row, slider, final) {
  const first = slider.slidFrom ?? row;
  slider.slidFrom = final ? null : first;
  return first;
}

function quantityCell(live, scene, quantity, values, bars, reading) {
  const { card, direction } = live.desk;
  const bar = (share, slot) =>
    h(
      "span.bar",
      { class: [slot === scene.slot ? "asked" : slot >= card.ontology.goals.length && "grey"] },
      meter(share),
      h("span.number", null, beliefLabel(share)),
    );
  const isGoal = scene.slot < card.ontology.goals.length;
  return h(
    "div.quantity",
    {
      class: [quantity.bars && "with-bars"],
      style: `--place:${card.quantities.indexOf(quantity) / card.quantities.length}`,
    },
    caption(quantity),
    bars && [blockLabels(live, scene), h("div.blocks", null, bars.map(bar))],
    reading && readingText(readingOf(reading[scene.slot], isGoal), wordLabel(card.slots[scene.slot])),
    strip(values, quantity, card.directions[direction].order, live.theme),
  );
}

function carriedCells(live, scene, label, vectors, reading) {
  const carried = live.desk.card.quantities.slice(-vectors.length);
  return [
    h("p.pooling", { style: `--carried:${vectors.length}` }, label),
    carried.map((quantity, index) =>
      quantityCell(
        live,
        scene,
        { ...quantity, label: `pooled ${quantity.label}` },
        vectors[index],
        null,
        quantity.reads && reading,
      ),
    ),
  ];
}
