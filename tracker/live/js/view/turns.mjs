// The list of turns, and what the system and the user said in the one in view.

import { formatActs } from "../dialog/acts.mjs";
import { shortened } from "../dialog/errors.mjs";
import { byScore, EPSILON } from "../dialog/words.mjs";
import { systemField, utteranceField } from "../state/fields.mjs";
import { acceptBeliefs, labelFields } from "../state/labelling.mjs";
import { h } from "./dom.mjs";
import { historyView } from "./frame.mjs";
import { contributionView } from "./graph.mjs";
import { wordLabel } from "./labels.mjs";
import { button, icon, removeButton, sign, textField } from "./parts.mjs";

const TURNS_EACH_WAY = 40;
const LONGEST_QUOTE = 200;

/** The strongest word of each step, as the source spells it. */
function bestPath(turn, cleaner) {
  cleaner.bestPaths ??= new WeakMap();
  if (!cleaner.bestPaths.has(turn)) {
    const words = turn.steps.slice(0, LONGEST_QUOTE).flatMap(({ arcs }) => {
      const [best] = cleaner.pruned(arcs).sort(byScore);
      return !best || best.word === EPSILON ? [] : best.arcs.map((arc) => arcs[arc]).sort(byScore)[0].word;
    });
    cleaner.bestPaths.set(turn, shortened(words.join(" "), LONGEST_QUOTE));
  }
  return cleaner.bestPaths.get(turn);
}

export function turnsView(live) {
  const { desk, marks } = live;
  const { dialog, cursor } = desk;
  const last = dialog.turns.length - 1;
  const entry = (turn, index) => {
    if (index && index < last && Math.abs(index - cursor.turn) > TURNS_EACH_WAY) return null;
    const [isHere, words] = [index === cursor.turn, bestPath(turn, desk.cleaner)];
    return button(
      {
        key: index,
        tabindex: isHere ? 0 : -1,
        "aria-current": isHere && "true",
        "data-here": isHere,
        onclick: () => live.openTurn(index),
      },
      h("span.number", null, index + 1),
      h("span.words", { dir: "auto", class: [!words && "silent"] }, words || "nothing heard"),
      contributionView(marks.colouring?.totals[index], 1),
      desk.history.isEdited(turn) && sign("✎", "edited"),
      marks.wrong?.includes(index) && sign("✗", "a goal differs from its gold label", "against"),
    );
  };
  return h(
    "nav.turns",
    { "aria-label": "Turns" },
    h("h2", null, "Turns"),
    h("div.list", { "data-rove": true, "data-follow": cursor.turn }, dialog.turns.map(entry)),
    live.canEdit &&
      h(
        "div.actions",
        null,
        button({ class: ["quiet"], "aria-label": "Add turn", onclick: () => live.addTurn() }, "+ Add turn"),
        last > 0 && removeButton("Remove turn", () => live.editor.removeTurn()),
      ),
  );
}

function labelsView(live) {
  const { review } = live.marks;
  // A and N come next, and must not become part of a label.
  const fields = labelFields(live).map((field) =>
    textField(
      live.editor,
      { ...field, givesKeysBack: true },
      { key: field.label, placeholder: field.label.toLowerCase(), dir: "auto" },
    ),
  );
  const keyed = (label, key, title, onclick) =>
    button({ key, title, "aria-keyshortcuts": key, onclick }, label, h("kbd", null, key));
  return h(
    "div.line.gold-labels",
    null,
    h("b", null, "Labels"),
    fields,
    keyed("Accept", "A", "Take the tracker’s beliefs as the labels", () => acceptBeliefs(live)),
    review && keyed("Next", "N", review, () => live.actions.review()),
  );
}

export function exchangeView(live, scene) {
  const { desk, editor } = live;
  const { turn, cursor, dialog } = desk;
  const quote = (text) =>
    h("q", { dir: "auto", title: shortened(text, 5 * LONGEST_QUOTE) }, shortened(text, LONGEST_QUOTE));
  const token = ({ part, hypotheses: [{ word }] }, at) => {
    if (part !== "system") return null;
    const index = scene.sheet.start + at;
    const isHere = !scene.column && index === cursor.step;
    return button(
      {
        key: index,
        class: ["token", isHere && "now", desk.follows && index > cursor.step && "later"],
        tabindex: isHere || (scene.column && !at) ? 0 : -1,
        "data-here": isHere,
        "data-step": index,
        onclick: () => live.select({ index, source: null }),
      },
      wordLabel(word),
      contributionView(live.contribution(index, word), 1),
    );
  };
  const unread = (act) =>
    h("s.token.unread", { title: "This model does not read this act" }, shortened(formatActs([act]), 40));
  const tokens = h(
    "div.tokens",
    { "data-rove": true, "data-follow": `${cursor.turn} ${cursor.step}` },
    scene.sheet.steps.map(token),
    desk.cleaner.unreadActs(turn).slice(0, LONGEST_QUOTE).map(unread),
  );
  const transcript =
    turn.transcript !== null &&
    h("p.transcript", null, h("small", null, "transcript "), quote(turn.transcript));
  const line = (label, field, placeholder, beside) =>
    h(
      "div.line",
      { key: label },
      h(
        "label",
        null,
        h("b", null, label),
        textField(editor, field, { placeholder, dir: "auto", class: [field.label.toLowerCase()] }),
      ),
      beside,
    );
  const readsWords = desk.settings.cleaning.system_words;
  const [{ labelling }, { backToCall }] = [desk.settings, live.actions];
  const labelsButton = button(
    {
      "aria-pressed": String(labelling),
      title: "Edit the gold labels",
      onclick: () => live.set({ labelling: !labelling }),
    },
    icon("right"),
    h("span.long", null, "Labels"),
  );
  return h(
    "section.exchange",
    null,
    h(
      "header",
      null,
      h("h2", null, `Turn ${cursor.turn + 1} of ${dialog.turns.length}`),
      h("p.prompt", null, turn.prompt && !(readsWords && live.canEdit) && quote(turn.prompt)),
      live.canEdit &&
        historyView(live, backToCall && button({ onclick: backToCall }, icon("call"), "Call"), labelsButton),
    ),
    live.canEdit
      ? [
          line(
            "System",
            systemField(live),
            readsWords ? "what the system says" : "acts, such as request(food)",
            tokens,
          ),
          line(
            "User",
            utteranceField(live),
            `type, or with rivals: ${desk.card.sample}`,
            !labelling && transcript,
          ),
          labelling && labelsView(live),
        ]
      : h("div.line.fixed", null, h("b", null, "System"), tokens, transcript),
  );
}
