// The player's buttons, its scrubber and its keys.

import { h } from "./dom.mjs";
import { button, icon } from "./parts.mjs";

const BUTTONS = [
  ["previousTurn", "Previous turn", "j"],
  ["back", "Previous step", ","],
  ["toggle", "Play", "k"],
  ["forward", "Next step", "."],
  ["nextTurn", "Next turn", "l"],
];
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
const MOST_TURN_MARKS = 100;
const TYPED_IN =
  "input:not([type=range]), textarea, [contenteditable], [role=dialog], [role=listbox], [role=menu]";
// A picker keeps the focus after a choice, but nobody means to type into it then.
const CLOSED_PICKER = "[role=combobox][aria-expanded=false]:not([role=dialog] *)";

/** Fields, sliders and buttons keep the keys that they use. */
export function pressKey(live, event) {
  const [[target], key] = [event.composedPath(), event.key?.toLowerCase()];
  const isIn = (selector) => target.closest?.(selector) && !target.matches(CLOSED_PICKER);
  if (event.altKey || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey) {
    const isTyping = isIn(TYPED_IN) && (live.editor.draft || !live.root.contains(target));
    if (isTyping || !live.canEdit || !["z", "y"].includes(key)) return;
    live.editor.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  } else {
    const isFree = !live.slides && !isIn(key === " " ? "button, a, summary, select" : "input, select");
    const action = OWN_KEYS.get(key) ?? (isFree && SLIDE_KEYS.get(key));
    if (!action || isIn(TYPED_IN)) return;
    live.player[action]();
  }
  event.preventDefault();
  event.stopPropagation();
}

export function transportView(live) {
  const { player, desk } = live;
  const { borders, position, length, playing, speed } = player;
  const count = `${(position + 1).toLocaleString("en")} of ${length.toLocaleString("en")}`;
  const move = ([action, name, key]) => {
    const label = action === "toggle" && playing ? "Pause" : name;
    const named = { "aria-label": label, "aria-keyshortcuts": key, title: `${label} (${key.toUpperCase()})` };
    return button(
      { ...named, class: [action], onclick: () => player[action]() },
      icon(action === "toggle" ? label.toLowerCase() : action),
      h("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
    );
  };
  const scrub = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const wanted = Math.round(((clientX - left) / width) * (length - 1));
    if (wanted !== position || playing || !desk.follows) player.stopAt(wanted);
  };
  const along = (place) => `${((100 * place) / Math.max(length - 1, 1)).toFixed(2)}%`;
  const marks = borders.length > MOST_TURN_MARKS ? [] : borders.slice(1, -1);
  return h(
    "footer.transport",
    null,
    BUTTONS.map(move),
    h(
      "div.scrubber",
      {
        role: "slider",
        tabindex: 0,
        "aria-label": "Step of the dialog",
        "aria-valuemin": 1,
        "aria-valuemax": length,
        "aria-valuenow": position + 1,
        "aria-valuetext": `${count}, in turn ${desk.cursor.turn + 1}`,
        style: `--done:${along(position)}`,
        onpointerdown: (event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        },
        onpointermove: (event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event),
      },
      h(
        "div.marks",
        null,
        marks.map((start) => h("i", { style: `left:${along(start - 0.5)}` })),
      ),
      h("div.thumb"),
    ),
    h("span.count", { style: `min-width:${2 * length.toLocaleString("en").length + 3}ch` }, count),
    desk.card.directions.length > 1 &&
      button(
        { class: ["worded"], title: "Direction of the pass shown", onclick: () => live.turnAround() },
        desk.card.directions[desk.direction].name,
        h("span.long", null, " pass"),
      ),
    button(
      {
        class: ["worded"],
        "aria-label": `Speed: ${speed}×`,
        title: "Speed",
        onclick: () => player.changeSpeed(),
      },
      `${speed}×`,
    ),
  );
}
