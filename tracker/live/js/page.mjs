// The stand-alone page. Unless it was given a theme, it has the visitor's. With #call it opens on a call.

import { dialogFile } from "./dialog/file.mjs";
import { Live } from "./live.mjs";
import { Drafts } from "./state/drafts.mjs";
import { isCall, Shelf } from "./state/shelf.mjs";
import { saveJson } from "./window.mjs";

const contents = JSON.parse(document.getElementById("contents").textContent);
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => contents.theme ?? (dark.matches ? "dark" : "light");
const shelf = new Shelf(contents);
const { notes, last = shelf.histories[0] } = contents.recording ? {} : await shelf.fill();

/** An example makes its point in its last turn, and a call goes on from there. */
function show(history, asCall, turn = history.turn) {
  const last = history.present.turns.length - 1;
  live.isCall = asCall && live.canEdit;
  shelf.look(history);
  live.open(
    history,
    live.isCall ? last : (turn ?? (history.isExample ? last : (contents.turn ?? undefined))),
  );
}

function start(history, asCall) {
  show(history, asCall);
  live.root.querySelector(".utterance, .said")?.focus();
}

const page = {
  isIntroduced: contents.introduced,
  histories: shelf.histories,
  open: (index) => show(shelf.histories[index], live.isCall),
  startBlank: () => start(shelf.blank("My dialog"), false),
  call: () => start(isCall(live.desk.history) ? live.desk.history : shelf.latestCall(), true),
  forget: () => shelf.store.forget(),
  switchTheme: () => live.setTheme(live.theme === "dark" ? "light" : "dark"),

  save() {
    const { history, card, settings, cleaner } = live.desk;
    // A gate that is held for a deleted word would name it.
    const read = history.present.turns
      .flatMap((turn) => cleaner.turn(turn))
      .flatMap((step) => step.hypotheses);
    const isRead = (held) => read.some(({ word }) => word === held);
    const interventions = settings.interventions
      .map((each) => ({ ...each, word: each.word?.filter(isRead) }))
      .filter(({ word }) => word?.length !== 0);
    const stem = history.present.id.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "dialog";
    saveJson(stem.slice(0, 60), dialogFile(history.present, card.name, { ...settings, interventions }));
  },
};

const live = new Live({
  host: "page",
  theme: theme(),
  page,
  drafts: new Drafts(shelf.store, "page"),
  actions: {
    inspect: (turn) => show(live.desk.history, false, turn ?? live.desk.cursor.turn),
    newCall: () => start(shelf.blank("Call"), true),
  },
  edited: ({ final, paused }) => (final || paused) && shelf.keep(live.desk),
  drawn() {
    live.desk.history.turn = live.desk.cursor.turn;
    shelf.keepSetup(live.desk.settings);
  },
});
document.body.append(live.root);
live.useModel(contents);
shelf.restoreSetup(live.desk, () => live.useModel(contents));
if (contents.recording) {
  live.desk.history = shelf.histories[0];
  live.desk.trace.receive(contents.recording, true);
}
live.marks = { notes };
if (location.hash === "#call" && !isCall(last)) show(shelf.latestCall(), true);
else show(last, isCall(last));
dark.addEventListener("change", () => live.setTheme(theme()));
