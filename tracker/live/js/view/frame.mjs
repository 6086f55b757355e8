// Around the picture: the title and its tools, the cleaning, the row of panels, the notes and the notices.

import { formatActs } from "../dialog/acts.mjs";
import { quoted, shortened } from "../dialog/errors.mjs";
import { foreignGoals, goldGoals } from "../dialog/labels.mjs";
import { EPSILON } from "../dialog/words.mjs";
import { h } from "./dom.mjs";
import { counted, sentence } from "./labels.mjs";
import { button, icon, picker, slider } from "./parts.mjs";

const LONGEST_TITLE = 120;
const LONGEST_SOURCE = 600;
const CREDIT = "The method is Jagfeld and Vu’s cnet-GRU (2017), arXiv:1707.05853.";

const titleOf = ({ id }) => shortened(id, LONGEST_TITLE) || "A dialog";

const tool = (label, onclick, isOff = false) =>
  button(
    { key: label, "aria-label": label, title: label, "aria-disabled": isOff && "true", onclick },
    icon(label.toLowerCase()),
    h("span.long", null, label),
  );

/** The stand-alone page's own. `page` has its `histories`, and what its buttons do. */
export function headerView(live, page) {
  const { histories } = page;
  const seen = new Map();
  const titles = histories.map((each) => {
    const title = (each.isOriginal ? "" : "✎ ") + titleOf(each.present);
    seen.set(title, (seen.get(title) ?? 0) + 1);
    return seen.get(title) > 1 ? `${title} (${seen.get(title)})` : title;
  });
  const chosen = histories.indexOf(live.desk.history);
  return [
    h(
      "header.top",
      null,
      logo(),
      histories.length > 1
        ? [h("h1.brand", null, "cnet-tracker"), picker("Dialog", titles, chosen, page.open)]
        : h("h1", { dir: "auto" }, titles[0]),
      h(
        "div.tools",
        null,
        live.canEdit &&
          (live.isCall ? tool("Inspect", () => live.actions.inspect()) : tool("Call", page.call)),
        live.canEdit && tool("New", live.isCall ? live.actions.newCall : page.startBlank),
        tool("Save", page.save),
        button(
          {
            "aria-label": "Switch between light and dark",
            title: "Light or dark",
            onclick: page.switchTheme,
          },
          icon("theme"),
        ),
      ),
    ),
    h(
      "p.purpose",
      null,
      "This page shows how a dialog state tracker works out what a caller wants, from all the words that a speech recogniser thinks it heard. ",
      h(
        "b",
        null,
        live.isCall && "Say what you want, as you would on the phone.",
        !live.isCall &&
          live.canEdit &&
          "Drag a word sideways or type a sentence, and watch the beliefs follow.",
        !live.canEdit && "Press Play to watch it read.",
      ),
    ),
  ];
}

export function historyView({ editor, desk: { history } }, ...more) {
  return h(
    "div.tools",
    null,
    more,
    tool("Undo", () => editor.travel("undo"), !history.past.length),
    tool("Redo", () => editor.travel("redo"), !history.future.length),
    tool("Reset", () => editor.reset(), history.isOriginal),
  );
}

export function sourceView({ desk }) {
  const { source } = desk.history.described(desk.dialog);
  return h("p.source", { dir: "auto" }, shortened(source, LONGEST_SOURCE));
}

export function cleaningView(live) {
  const { cleaning, allGhosts } = live.desk.settings;
  const { thresholds } = live.desk.rules;
  const gaps = thresholds.map((each) => Math.abs(each - cleaning.threshold));
  const clean = (changes) => live.set({ cleaning: { ...cleaning, ...changes } });
  const box = (label, title, checked, set) =>
    h(
      "label",
      { title },
      h("input", { type: "checkbox", checked, onchange: ({ target }) => set(target.checked) }),
      label,
    );
  const rule = (name, label, title) => box(label, title, cleaning[name], (isOn) => clean({ [name]: isOn }));
  return h(
    "div.cleaning",
    null,
    h(
      "label.pruning",
      { title: "Words that score less than this never reach the model" },
      "Prune below",
      h("b", null, cleaning.threshold),
      slider("Pruning threshold", gaps.indexOf(Math.min(...gaps)), thresholds.length - 1, 1, {
        "aria-valuetext": cleaning.threshold,
        oninput: ({ target }) => clean({ threshold: thresholds[target.value] }),
      }),
    ),
    h(
      "details",
      null,
      h("summary", null, "Cleaning"),
      box("Show all dropped arcs", "Even the faintest, and steps with no word", allGhosts, (isOn) =>
        live.set({ allGhosts: isOn }),
      ),
      rule("remove_interjections", "Read interjections as ε", "Such as uh, um and oh"),
      rule("fill_missing", "Give missing mass to ε", "Without this, a lone doubtful word becomes certain"),
    ),
  );
}

/** Which panel is open, and whose gates are shown. */
export function tabsView(live) {
  const { card, settings } = live.desk;
  const tab = (panel) => {
    const isOpen = panel === settings.panel;
    const props = {
      "aria-pressed": String(isOpen),
      tabindex: isOpen ? 0 : -1,
      onclick: () => live.set({ panel }),
    };
    return button({ key: panel, ...props }, panel ?? "Gates and editing");
  };
  const members = card.members.map(({ label }, index) => `Member ${index + 1}: ${label}`);
  return h(
    "div.tabs",
    null,
    h("nav", { "aria-label": "Panels", "data-rove": true }, [null, ...(live.marks.panels ?? [])].map(tab)),
    members.length > 1 &&
      live.canEdit &&
      picker("Member whose gates are shown", members, settings.member, (member) => live.set({ member })),
    card.directions.length > 1 && directionView(live),
  );
}

export const directionView = (live) =>
  h(
    "span",
    null,
    picker("Direction", ["→ forward", "← backward"], live.desk.direction, (direction) =>
      live.set({ direction }),
    ),
  );

/** What qualifies the beliefs. A slide names its model itself, so there only an ensemble needs a note. */
export function notesView({ desk, marks, slides, canEdit, page }, { columns }) {
  const { card, turn, settings, cleaner } = desk;
  const ensemble =
    card.members.length > 1 &&
    `Beliefs are the mean of ${card.members.length} members, and gates are those of member ${settings.member + 1}.`;
  if (slides) return ensemble && h("small.notes", null, ensemble);
  const read = columns.flatMap(({ rows }) => rows).filter(({ hypothesis }) => hypothesis !== null);
  const [unknown, filled] = [read.filter(({ known }) => !known), read.filter(({ missing }) => missing > 0)];
  const words = read.filter(({ word }) => word !== EPSILON);
  const unread = cleaner.unreadActs(turn);
  const before = desk.history.past.at(-1)?.turns;
  const { goals, transcript } =
    (before?.length === desk.dialog.turns.length && before[desk.cursor.turn]) || {};
  const foreign = settings.labelling ? foreignGoals(turn, card.ontology) : [];
  const notes = [
    foreign.length &&
      h("b", null, `The model has no output for ${shortened(foreign.join(", "), 80)}. Tuning would add it.`),
    (goals || transcript) &&
      !(turn.goals || turn.transcript) &&
      "This turn’s labels went with its old words. Undo brings both back.",
    turn.goals &&
      !goldGoals(desk.dialog, turn, card.ontology) &&
      "This dialog’s gold labels are for other slots than the model’s, so they are not shown.",
    unread.length &&
      `Not read: ${shortened(formatActs(unread), 120)}. This model takes goals from the user alone.`,
    turn.prompt &&
      !turn.acts.length &&
      !settings.cleaning.system_words &&
      "This model ignores the system’s words. It reads only the acts.",
    turn.steps.length &&
      filled.length &&
      `In ${counted(filled.length, "step")} the scores sum to less than 1, and ε gets the rest.`,
    unknown.length &&
      `Unknown to the model: ${unknown.length} of this turn’s ${counted(words.length, "word")}.`,
    ...(marks.notes ?? []),
    ensemble,
    !canEdit &&
      `This is a recording, so it cannot be edited. Scores under ${settings.cleaning.threshold} are pruned.`,
  ];
  return h(
    "ul.notes",
    null,
    notes.map((note) => Boolean(note) && h("li", null, note)),
    h("li.model", null, h("b", null, shortened(card.name, 60)), ` ${shortened(card.about, LONGEST_SOURCE)}`),
    page && canEdit && h("li", null, "Your edits stay in this browser. ", forgetButton(page)),
    page?.isIntroduced && h("li", null, CREDIT),
  );
}

const forgetButton = ({ forget }) =>
  button(
    { class: ["link"], onclick: () => confirm("Erase all your edits to this page?") && forget() },
    "Forget them",
  );

/** They lie over the view, so that nothing moves under a pointer. Refused text is quoted, wherever its field is. */
export function noticesView({ desk, editor, marks }) {
  const placeOf = (key, dialog) => {
    const [subject, turn, , label] = JSON.parse(key);
    return `${label}, turn ${turn + 1}${subject === desk.history.subject ? "" : ` of ${quoted(dialog)}`}`;
  };
  const notice = (key, text, label, onclick) =>
    h(
      "div",
      { key },
      h("p", { role: "alert" }, text),
      button({ "aria-label": label, title: label, onclick }, "×"),
    );
  return h(
    "div.notices",
    null,
    marks.message && notice("message", marks.message, "Dismiss", marks.dismiss),
    Array.from(editor.refused, ([key, { text, reason, where }]) => {
      const said = key
        ? `${placeOf(key, where)}: ${quoted(text)} was not applied. ${sentence(reason)}`
        : sentence(reason);
      return notice(key, said, key ? "Discard that text" : "Dismiss", () => editor.discard(key));
    }),
  );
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
