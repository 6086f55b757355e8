// The player's buttons and its scrubber.

import { h } from "./dom.mjs";
import { directionView } from "./frame.mjs";
import { button, icon } from "./parts.mjs";

export const BUTTONS = [
  ["previousTurn", "Previous turn", "j"],
  ["back", "Previous step", ","],
  ["toggle", "Play", "k"],
  ["forward", "Next step", "."],
  ["nextTurn", "Next turn", "l"],
];
const MOST_TURN_MARKS = 100;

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
    live.slides && desk.card.directions.length > 1 && directionView(live),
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
