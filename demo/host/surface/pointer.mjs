// Clicks, inputs and drags become commands.

import { uniqueName } from "../../../tracker/live/js/state/store.mjs";
import { drag, isContested } from "../../../tracker/live/js/view/drag.mjs";

const overridesOf = (element) => JSON.parse(element.closest("[data-with]")?.dataset.with ?? "{}");
export const commandOf = (element) => ({ ...JSON.parse(element.dataset.do), ...overridesOf(element) });

// The turn is noted at once, as the arc may be redrawn or gone before a drag ends.
export const rescoring = (arc) => ({
  do: "score",
  turn: Number(arc.closest("[data-turn]")?.dataset.turn),
  ...JSON.parse(arc.dataset.drag),
});

// touch-action does not apply inside an SVG, so a sideways touch on an arc stops the scrolling itself.
function holdTouch({ target, touches }) {
  if (touches.length > 1 || !target.closest("[data-drag]") || !isContested(target)) return;
  const [{ clientX, clientY }, listening] = [touches[0], new AbortController()];
  let sideways;
  const onMove = (event) => {
    sideways ??= Math.abs(event.touches[0].clientX - clientX) >= Math.abs(event.touches[0].clientY - clientY);
    if (sideways && event.cancelable) event.preventDefault();
  };
  target.addEventListener("touchmove", onMove, { passive: false, signal: listening.signal });
  for (const ending of ["touchend", "touchcancel"])
    target.addEventListener(ending, () => listening.abort(), { signal: listening.signal });
}

export function listenToPointer(surface) {
  const { root } = surface;
  let removed = false;

  root.addEventListener("touchstart", holdTouch, { passive: false });
  root.addEventListener("mousedown", (event) => removed && event.detail > 1 && event.preventDefault());

  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-do]");
    // The second half of a double click would land on whatever took the place of what was removed.
    if (removed && event.detail > 1) return;
    removed = Boolean(target && commandOf(target).do.startsWith("remove"));
    if (!target || target.matches("input, select, textarea")) return;
    // Undo still looks disabled while the first edit is on its way.
    if (target.ariaDisabled === "true" && !surface.channel.isBusy) return;
    surface.send(target, {});
  });

  root.addEventListener("input", ({ target }) => {
    surface.typing = target.type === "range" ? null : target;
    if (surface.typing) return;
    surface.gesture ??= uniqueName();
    surface.send(target, { value: target.value, gesture: surface.gesture });
  });

  root.addEventListener("change", ({ target }) => {
    if (!["range", "textarea"].includes(target.type)) surface.commit(target);
  });

  // A text area is sent as it is typed, with the line that the cursor is in, and the browser keeps it meanwhile.
  for (const type of ["input", "keyup", "click"])
    root.addEventListener(type, ({ target }) => {
      if (target.type !== "textarea") return;
      const line = target.value.slice(0, target.selectionStart).split("\n").length;
      if (type === "input" || line !== target.line)
        surface.send(target, { text: target.value, line, gesture: "typing" });
      if (type === "input") surface.channel.keep({ subject: target.dataset.subject, text: target.value });
      target.line = line;
    });

  root.addEventListener("focusout", () => {
    surface.gesture = null;
  });

  root.addEventListener("pointerdown", (event) => {
    surface.gesture = null;
    const arc = event.target.closest("[data-drag]");
    if (!arc) return;
    const command = { ...rescoring(arc), gesture: uniqueName() };
    drag(root, arc, event, {
      from: Number(arc.dataset.score),
      move: (score) => surface.post({ ...command, value: String(score) }),
      cancel: () => surface.post({ ...command, value: null }),
    });
  });
}
