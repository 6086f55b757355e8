// A row of tabs, or a group marked data-rove, is one tab stop, and the arrow keys move about inside it.

import { nudged } from "../../../tracker/live/js/view/drag.mjs";
import { rove } from "../../../tracker/live/js/view/focus.mjs";
import { commandOf, rescoring } from "./pointer.mjs";

const GROUPS = "[data-rove], .tabs nav";
const ROVING = "[data-do][tabindex], nav > button";

export function listenToKeys(surface) {
  surface.root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const group = target.closest(GROUPS);
    if (target.type === "text") {
      if (key === "Escape") surface.restore(target);
    } else if (group && rove(target, group.querySelectorAll(ROVING), key)) {
      event.preventDefault();
    } else if (target.dataset.drag && nudged(0, event) !== null) {
      // Quick presses add up, though the arc on screen has yet to follow.
      const from = surface.channel.holds(target) ? target.nudgedTo : null;
      target.nudgedTo = nudged(from ?? Number(target.dataset.score), event);
      surface.post({ ...rescoring(target), value: String(target.nudgedTo) }, target);
    } else if (target instanceof SVGElement && target.dataset.do && (key === "Enter" || key === " ")) {
      surface.send(target);
      event.preventDefault();
    }
  });

  const onShortcut = (event) => {
    const field = event.composedPath()[0];
    // Text that is still being typed has the browser's own undo.
    const inText = surface.root.contains(field)
      ? field === surface.typing
      : field.matches?.("textarea, input");
    if (!(event.ctrlKey || event.metaKey) || inText) return;
    const keys = `${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
    const button = surface.root.querySelector(`[data-shortcut~="${CSS.escape(keys)}"]`);
    if (!button) return;
    event.preventDefault();
    surface.send(button);
  };
  document.addEventListener("keydown", onShortcut, { signal: surface.listening.signal });
}

// Finds, after a redraw, where the focus goes if its element has gone: to one like it, or else to its region.
export function heirOf(element, root) {
  const region = [...root.children].find((each) => each.contains(element));
  if (!region) return () => null;
  const kindOf = (each) => each.nodeName + each.type + (each.dataset.do ? commandOf(each).do : "");
  const kind = kindOf(element);
  const alike = () => [...region.querySelectorAll(element.localName)].filter((each) => kindOf(each) === kind);
  const place = element.localName === "button" ? alike().indexOf(element) : 0;
  const stop = "button:not([tabindex='-1']), input, [tabindex='0']";
  return () => alike()[place] ?? alike().at(-1) ?? (region.isConnected ? region : root).querySelector(stop);
}

export function placeTabStops(root) {
  for (const group of root.querySelectorAll(GROUPS)) {
    const members = [...group.querySelectorAll(ROVING)];
    const stop =
      members.findLast((each) => each.matches("[aria-pressed=true], [aria-current=true]")) ?? members[0];
    for (const each of group.querySelectorAll('[tabindex="0"], nav > button')) each.tabIndex = -1;
    if (stop) stop.tabIndex = 0;
  }
}
