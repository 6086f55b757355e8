// Every step of a turn that is too long for its graph.

import { byScore } from "../dialog/words.mjs";
import { h } from "./dom.mjs";
import { wordLabel } from "./labels.mjs";

// As many steps as fit without scrolling.
const STEPS_IN_VIEW = { narrow: 4, roomy: 7 };
const NOTABLE_DOUBT = 0.005;

/** `written(column)` gives the readings of the slots that the column's step wrote. */
export function overviewView(live, scene, written) {
  if (live.slides || scene.columns.length <= STEPS_IN_VIEW[live.shape[0]]) return null;
  const place = (column) => {
    const rows = [...column.rows].sort(byScore);
    const doubt = column.step ? 1 - rows[0].score : 0;
    const names = written(column).flatMap(({ name, isHeld }) => (isHeld ? name : []));
    const words = rows.slice(0, 3).map(({ word }) => wordLabel(word));
    return h(
      "div.place",
      {
        class: [column === scene.column && "now", names.length > 0 && "written"],
        style: `--doubt:${doubt < NOTABLE_DOUBT ? 0 : (0.15 + 0.85 * Math.min(1, 2 * doubt)).toFixed(2)}`,
        title: `Step ${column.source + 1}: ${words.join(" | ")}`,
        onclick: () => live.select(column),
      },
      names.length > 0 && h("span", { dir: "auto" }, names.join(", ")),
    );
  };
  return h(
    "div.overview",
    { "aria-hidden": "true" },
    h("span.key", null, h("i.rivals"), "rivals", h("i.pin"), "writes"),
    scene.columns.map(place),
  );
}
