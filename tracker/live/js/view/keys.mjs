// The view's keys. Fields, sliders and buttons keep those that they use.

import { acceptBeliefs } from "../state/labelling.mjs";
import { rove } from "./focus.mjs";
import { BUTTONS } from "./transport.mjs";

const OWN_KEYS = new Map(BUTTONS.map(([action, , key]) => [key, action]));
// Among slides, these belong to the talk.
const SLIDE_KEYS = new Map([
  [" ", "toggle"],
  ["arrowleft", "back"],
  ["arrowright", "forward"],
  ["pageup", "previousTurn"],
  ["pagedown", "nextTurn"],
  ["home", "toStart"],
  ["end", "toEnd"],
]);
const LABEL_KEYS = new Map([
  ["a", acceptBeliefs],
  ["n", (live) => live.marks.review && live.actions.review()],
]);
const TYPED_IN =
  "input:not([type=range], [type=checkbox]), textarea, [contenteditable], [role=listbox], [role=menu]";
// A picker keeps the focus after a choice, but nobody means to type into it then.
const CLOSED_PICKER = "[role=combobox][aria-expanded=false]:not([role=dialog] *)";

export function pressKey(live, event) {
  const [[target], key] = [event.composedPath(), event.key?.toLowerCase()];
  const isIn = (selector) => target.closest?.(selector) && !target.matches(CLOSED_PICKER);
  const isInside = live.root.contains(target);
  if (event.altKey || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey) {
    const isTyping = isIn(TYPED_IN) && (live.editor.draft || !isInside);
    if (isTyping || !live.canEdit || !["z", "y"].includes(key)) return;
    live.editor.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  } else if (!isInside || live.slides || !roves(target, event.key)) {
    const isOurs = isInside || target.contains?.(live.root.getRootNode().host ?? live.root);
    const isFree =
      isOurs && !live.slides && !isIn(key === " " ? "button, a, summary, select, input" : "input, select");
    const action = OWN_KEYS.get(key) ?? (isFree && SLIDE_KEYS.get(key));
    const label = live.desk.settings.labelling && LABEL_KEYS.get(key);
    if (!(action || label) || live.isCall || isIn(`${TYPED_IN}, [role=dialog]`)) return;
    if (label) label(live);
    else live.player[action]();
  }
  event.preventDefault();
  event.stopPropagation();
}

function roves(target, key) {
  const group = target.closest("[data-rove]");
  return group && rove(target, group.querySelectorAll("button"), key);
}
