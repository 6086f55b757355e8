// Around the picture: the title and its tools, the few lines on the method, and the notes.

import { shortened } from "../dialog/errors.mjs";
import { h } from "./dom.mjs";
import { sentence } from "./labels.mjs";
import { button, icon } from "./parts.mjs";

const LONGEST_TITLE = 120;
const LONGEST_SOURCE = 600;
const METHOD = [
  ["A recogniser is unsure.", "Its confusion network lists rival words at each step, with scores."],
  ["The tracker reads them all.", "Each word opens its own gates, and their states are pooled."],
  ["Try it.", "Drag a word sideways, or type a sentence. The model runs in this page."],
];
const CREDIT = "The method is Jagfeld and Vu’s cnet-GRU (2017), arXiv:1707.05853.";

const titleOf = ({ id }) => shortened(id, LONGEST_TITLE) || "A dialog";

export function headerView(live) {
  const { histories, history } = live.desk;
  const picker = () =>
    h(
      "select",
      {
        "aria-label": "Dialog",
        value: histories.indexOf(history),
        onchange: ({ target }) => live.openDialog(target.selectedIndex),
      },
      histories.map(({ original }, index) => h("option", { value: index }, titleOf(original))),
    );
  return h(
    "header.top",
    null,
    logo(),
    histories.length > 1
      ? [h("h1.brand", null, "cnet-tracker"), picker()]
      : h("h1", { dir: "auto" }, titleOf(history.original)),
    toolsView(live),
  );
}

export function toolsView(live) {
  const { editor, desk } = live;
  const { past, future, original, present } = desk.history;
  const tool = (label, onclick, isOff = false) =>
    button(
      { key: label, "aria-label": label, title: label, "aria-disabled": isOff && "true", onclick },
      icon(label.toLowerCase()),
      h("span.long", null, label),
    );
  return h(
    "div.tools",
    null,
    live.canEdit && [
      tool("Undo", () => editor.travel("undo"), !past.length),
      tool("Redo", () => editor.travel("redo"), !future.length),
      tool("Reset", () => editor.reset(), present === original),
    ],
    live.standsAlone && [
      tool("Save", () => live.save()),
      button(
        {
          "aria-label": "Switch between light and dark",
          title: "Light or dark",
          onclick: () => live.switchTheme(),
        },
        icon("theme"),
      ),
    ],
  );
}

export function methodView() {
  return h(
    "ol.method",
    null,
    METHOD.map(([lead, rest]) => h("li", null, h("b", null, lead), ` ${rest}`)),
  );
}

export function sourceView(live) {
  const { source } = live.savedDialog();
  return source && h("p.source", { dir: "auto" }, shortened(source, LONGEST_SOURCE));
}

/** A slide names its model itself, so there only an ensemble needs a note. */
export function modelView({ desk, introduced, slides }) {
  const { name, description, members, member, cleaning, directions } = desk.card;
  const facts = [
    description && sentence(shortened(description, LONGEST_SOURCE)),
    members > 1 && `Beliefs are the mean of ${members} members, and gates are those of member ${member + 1}.`,
    `Scores under ${cleaning.threshold} are pruned.`,
    directions[desk.direction].note,
    desk.recorded && "This is a recording, so it cannot be edited.",
    introduced && CREDIT,
  ];
  if (slides) return members > 1 && h("small.model", null, facts.slice(0, 2).join(" "));
  return h("p.model", null, h("b", null, shortened(name, 60)), ` ${facts.filter(Boolean).join(" ")}`);
}

function logo() {
  return h(
    "svg.logo",
    { viewBox: "0 0 40 40", "aria-hidden": "true" },
    h("path", { d: "M5 20C10 5 30 5 35 20", "stroke-width": 4.5 }),
    h("path", { d: "M5 20H35", "stroke-width": 2.5 }),
    h("path", { d: "M5 20C10 35 30 35 35 20", "stroke-width": 2, "stroke-dasharray": "4 3" }),
    [5, 35].map((cx) => h("circle", { cx, cy: 20, r: 4 })),
  );
}
