// Changing a score on its arc, by pointer or by key. The arcs that Python draws follow the same rules.

// The share of a step's width that a score's knob travels, and the least that a whole drag takes, in pixels.
const TRACK = 0.72;
const SHORTEST_DRAG = 120;
const SLACK = 4;
const SCORE_KEYS = new Map([
  ["+", 0.05],
  ["=", 0.05],
  ["-", -0.05],
]);

const rounded = (score) => Math.round(100 * Math.min(Math.max(score, 0), 1)) / 100;

/** A finger on a word with no rivals scrolls. */
export const isContested = (arc) => arc.closest(".step")?.querySelectorAll(".arc").length > 1;

/** The score after a key, or null if that key changes none. */
export const nudged = (score, { key, ctrlKey, metaKey }) =>
  SCORE_KEYS.has(key) && !ctrlKey && !metaKey ? rounded(score + SCORE_KEYS.get(key)) : null;

/** The arc may be redrawn or dropped on the way, so `root` follows the pointer. */
export function drag(root, arc, start, { from, begin, move, cancel }) {
  const scrolls = start.pointerType !== "mouse" && !isContested(arc);
  if (start.button !== 0 || !start.isPrimary || scrolls || !arc.isConnected) return;
  const width = Math.max(TRACK * arc.closest(".step").getBoundingClientRect().width, SHORTEST_DRAG);
  const listening = new AbortController();
  let score = null;
  const on = (type, handle) =>
    root.ownerDocument.addEventListener(
      type,
      (event) => event.pointerId === start.pointerId && handle(event),
      {
        signal: listening.signal,
        capture: true,
      },
    );
  on("pointermove", ({ clientX }) => {
    if (score === null) {
      if (Math.abs(clientX - start.clientX) < SLACK) return;
      root.setPointerCapture(start.pointerId);
      begin?.();
    }
    const before = score;
    score = rounded(from + (clientX - start.clientX) / width);
    if (score !== before) move(score, { final: false });
  });
  on("pointerup", () => {
    listening.abort();
    if (score !== null) move(score, { final: true });
  });
  // The browser took the touch for scrolling.
  on("pointercancel", () => {
    listening.abort();
    if (score !== null) cancel();
  });
}
