// The list of turns, and what the system and the user said in the one in view.

import { formatActs } from "../dialog/acts.mjs";
import { shortened } from "../dialog/errors.mjs";
import { EPSILON } from "../dialog/words.mjs";
import { byScore } from "../state/columns.mjs";
import { h } from "./dom.mjs";
import { wordLabel } from "./labels.mjs";
import { button, refusal, removeButton, textField } from "./parts.mjs";

const TURNS_EACH_WAY = 40;
const LONGEST_QUOTE = 200;
const bestPaths = new WeakMap();

function bestPath(turn, cleaner) {
  if (!bestPaths.has(turn)) {
    const words = turn.steps
      .slice(0, LONGEST_QUOTE)
      .map(({ arcs }) => cleaner.pruned(arcs).sort(byScore)[0]?.word);
    bestPaths.set(turn, shortened(words.filter((word) => word && word !== EPSILON).join(" "), LONGEST_QUOTE));
  }
  return bestPaths.get(turn);
}

export function turnsView(live) {
  const { desk } = live;
  const { dialog, cursor } = desk;
  const first = Math.max(cursor.turn - TURNS_EACH_WAY, 0);
  const entry = (turn, at) => {
    const [index, words] = [first + at, bestPath(turn, desk.cleaner)];
    const isHere = index === cursor.turn;
    return button(
      {
        key: index,
        "aria-current": isHere && "true",
        "data-here": isHere,
        onclick: () => live.openTurn(index),
      },
      h("span.number", null, index + 1),
      h("span", { dir: "auto", class: [!words && "silent"] }, words || "nothing heard"),
    );
  };
  return h(
    "nav.turns",
    { "aria-label": "Turns" },
    h("h2", null, "Turns"),
    h(
      "div.list",
      { "data-follow": cursor.turn },
      dialog.turns.slice(first, cursor.turn + TURNS_EACH_WAY).map(entry),
    ),
    live.canEdit &&
      h(
        "div.actions",
        null,
        button({ class: ["quiet"], "aria-label": "Add turn", onclick: () => live.addTurn() }, "+ Add turn"),
        dialog.turns.length > 1 && removeButton("Remove turn", () => live.editor.removeTurn()),
      ),
  );
}

export function exchangeView(live, scene) {
  const { desk, editor } = live;
  const { turn, cursor, dialog } = desk;
  const quote = (text) =>
    h("q", { dir: "auto", title: shortened(text, 5 * LONGEST_QUOTE) }, shortened(text, LONGEST_QUOTE));
  const token = (step, at) => {
    const index = scene.sheet.start + at;
    const isHere = !scene.column && index === cursor.step;
    const looks = ["token", isHere && "now", desk.follows && index > cursor.step && "later"];
    const onclick = () => live.select({ index, source: null });
    return (
      step.part === "system" &&
      button(
        { key: index, class: looks, tabindex: -1, "data-here": isHere, "data-step": index, onclick },
        wordLabel(step.hypotheses[0].word),
      )
    );
  };
  const tokens = h(
    "div.tokens",
    { "data-follow": `${cursor.turn} ${cursor.step}`, title: formatActs(turn.acts) },
    scene?.sheet.steps.map(token),
  );
  const transcript = turn.transcript && h("p.transcript", null, "transcript ", quote(turn.transcript));
  const line = (label, field, placeholder, beside) =>
    h(
      "div.line",
      { key: `${label} ${cursor.turn}` },
      h(
        "label",
        null,
        h("b", null, label),
        textField(editor, field, label, { placeholder, class: [field.name] }),
      ),
      beside,
    );
  const fields = () => [
    line("System", editor.systemField(), "request(food)", tokens),
    line("Utterance", editor.utteranceField(), `type your own: ${desk.card.sample}`, transcript),
    refusal(editor, (name) => ["system", "utterance"].includes(name)),
  ];
  return h(
    "section.exchange",
    null,
    h(
      "header",
      null,
      h("h2", null, `Turn ${cursor.turn + 1} of ${dialog.turns.length}`),
      turn.prompt && h("p.prompt", null, quote(turn.prompt)),
    ),
    live.canEdit ? fields() : h("div.line.fixed", null, h("b", null, "System"), tokens, transcript),
  );
}
