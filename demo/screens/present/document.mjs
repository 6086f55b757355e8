// An exported talk. Its slides are all in the page, and it stands in for the server's few commands.

import { Live } from "../../../tracker/live/js/live.mjs";
import { Drafts } from "../../../tracker/live/js/state/drafts.mjs";
import { isCall, Shelf } from "../../../tracker/live/js/state/shelf.mjs";
import { shrinkToFit } from "../../host/shrinking.mjs";
import { listenToTalk } from "../../host/talk_keys.mjs";

const contents = JSON.parse(document.getElementById("contents").textContent);
const { slides, models, theme, minutes } = contents;
const root = document.querySelector("main");
const [sheets, marks] = [".sheet", ".progress button"].map((selector) => [
  ...root.querySelectorAll(selector),
]);
const keys = root.querySelector(".keys");
const views = [];
let current = 0;

const presenter = listenToTalk(
  () => root,
  () => ({ ...slides[current], minutes, next: sheets[current + 1]?.querySelector(".slide").innerHTML }),
);

/** Only the view of the slide on screen is in the page, so only it hears the keys. */
function show(index) {
  if (!slides[index]) return;
  views[current]?.live.editor.settle();
  views[current]?.live.pause();
  views[current]?.box.remove();
  [current, keys.hidden] = [index, true];
  sheets.forEach((sheet, at) => {
    sheet.classList.toggle("current", at === index);
    marks[at].classList.toggle("past", at < index);
    marks[at].ariaCurrent = at === index ? "step" : null;
  });
  if (views[index]) sheets[index].append(views[index].box);
  history.replaceState(null, "", `#${slides[index].place}`);
  presenter.follow();
}

const indexOf = (place) => slides.findIndex((each) => each.place === place);
const COMMANDS = new Map([
  ["move_slide", (by) => show(current + by)],
  ["go_to_slide", (place) => show(indexOf(place))],
  ["overlay", (name) => keys.toggleAttribute("hidden", !name || !keys.hidden)],
]);

/** In a shadow root, so that the slides' styles and its own stay apart. */
function liveView({ kind, model, dialog, settings, place }, sheet, shelf) {
  const open = (history, asCall, turn = history.present.turns.length - 1) => {
    live.isCall = asCall;
    live.open(history, turn);
  };
  const actions = {
    inspect: (turn) => open(live.desk.history, false, turn),
    backToCall: () => open(live.desk.history, true),
    newCall: () => open(shelf.blank("Call"), true),
  };
  const live = new Live({
    host: kind === "player" ? "slides" : "app",
    theme,
    actions: kind === "call" ? actions : {},
    edited: ({ final, paused }) => (final || paused) && shelf.keep(live.desk),
    drafts: new Drafts(shelf.store, sheets.indexOf(sheet)),
  });
  const box = Object.assign(document.createElement("div"), { className: "view" });
  const style = Object.assign(document.createElement("style"), { textContent: contents.style });
  box.attachShadow({ mode: "open" }).append(style, live.root);
  box.style.setProperty("--height", `calc(100vh - ${sheet.querySelector(".prose[hidden]") ? 7 : 9.8}rem)`);
  live.marks.isBrief = kind === "call";
  live.useModel(models[model]);
  live.desk.set(settings);
  const history = shelf.histories[dialog];
  if (kind === "call") open(isCall(history) ? shelf.latestCall() : history, true);
  else open(history, false, Math.min(place.turn, history.present.turns.length - 1));
  if (kind === "inspector" && history.isOriginal) live.desk.goToPlace(place);
  live.draw();
  return { live, box };
}

root.addEventListener("click", ({ target }) => {
  const command = JSON.parse(target.closest("[data-do]")?.dataset.do ?? "{}");
  COMMANDS.get(command.do)?.(command.value);
});
addEventListener("hashchange", () => show(indexOf(location.hash.slice(1))));
addEventListener("resize", () => shrinkToFit(root));
for (const [event, isPrinting] of Object.entries({ beforeprint: true, afterprint: false }))
  addEventListener(event, () => {
    document.documentElement.classList.toggle("printing", isPrinting);
    shrinkToFit(root);
  });

show(Math.max(indexOf(location.hash.slice(1) || new URLSearchParams(location.search).get("scene")), 0));
shrinkToFit(root);
if (contents.dialogs.length) {
  const shelf = new Shelf({ ...contents, rules: Object.values(models)[0].rules });
  await shelf.fill();
  slides.forEach(({ view }, at) => {
    views[at] = view && liveView(view, sheets[at], shelf);
  });
  show(current);
}
root.dataset.busy = false;
