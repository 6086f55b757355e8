// Changing a score on its arc, by pointer or by key.

// The share of a step's width that a score's knob travels, and the least that a whole drag takes, in pixels.
const TRACK = 0.72;
const SHORTEST_DRAG = 120;
const SLACK = 4;
export const SCORE_KEYS = new Map([
  ["+", 0.05],
  ["=", 0.05],
  ["-", -0.05],
]);

const rounded = (score) => Math.round(100 * Math.min(Math.max(score, 0), 1)) / 100;

export function nudge(live, column, row, { key, ctrlKey, metaKey }) {
  if (SCORE_KEYS.has(key) && !ctrlKey && !metaKey)
    live.editor.setScore(column.source, row, rounded(row.score + SCORE_KEYS.get(key)), { final: true });
}

/** The arc may be redrawn or dropped on the way, so the root follows the pointer. */
export function drag(live, column, row, start) {
  const step = start.currentTarget.closest(".step");
  // A finger on a word with no rivals scrolls.
  const scrolls = start.pointerType !== "mouse" && column.rows.length === 1;
  if (start.button !== 0 || !start.isPrimary || scrolls || !step?.isConnected) return;
  const width = Math.max(TRACK * step.offsetWidth, SHORTEST_DRAG);
  const listening = new AbortController();
  let score = null;
  const on = (type, handle) =>
    live.root.ownerDocument.addEventListener(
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
      live.root.setPointerCapture(start.pointerId);
      live.select(column, row);
    }
    const before = score;
    score = rounded(row.score + (clientX - start.clientX) / width);
    if (score !== before) live.editor.setScore(column.source, row, score, { final: false });
  });
  on("pointerup", () => {
    listening.abort();
    if (score !== null) live.editor.setScore(column.source, row, score, { final: true });
  });
  // The browser took the touch for scrolling.
  on("pointercancel", () => {
    listening.abort();
    if (score !== null) live.editor.cancel();
  });
}
