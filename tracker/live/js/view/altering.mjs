// Reaching into the network: a gate held for one word, or another pooling. Both are settings of the desk.

import { h } from "./dom.mjs";
import { counted, wordLabel } from "./labels.mjs";
import { button, picker } from "./parts.mjs";

/** A pooling function of Python's cannot be sent back, and then nothing can be changed here. */
export const canAlter = ({ canEdit, desk }) => canEdit && desk.model.interventions !== null;

export const poolingOf = ({ settings, card }) =>
  settings.interventions.findLast((each) => each.do === "pool")?.how ?? card.pooling;

/** The button of one slot's share of a gate. Each click goes on from free to shut, to open, and to free. */
export function holdProps(live, quantity, slot, word) {
  const { card, settings, direction } = live.desk;
  const [units, { name, groups }] = [card.slots[slot], card.directions[direction]];
  if (!canAlter(live) || !new Map(groups).get(units)?.length) return null;
  const hold = { do: "hold", quantity: quantity.name, value: quantity.shut, units, word: [word] };
  if (card.directions.length > 1) hold.direction = name;
  const isThis = (each) =>
    ["quantity", "units", "word", "direction"].every((field) => `${each[field]}` === `${hold[field]}`);
  const held = settings.interventions.find(isThis);
  const isShut = held?.value === quantity.shut;
  const next = held ? (isShut ? [{ ...hold, value: 1 - quantity.shut }] : []) : [hold];
  const move = held ? (isShut ? "Hold open" : "Let go") : "Hold shut";
  return {
    type: "button",
    tabindex: -1,
    title: `${move} the ${quantity.label} of the ${units} units at “${wordLabel(word)}”`,
    "aria-pressed": String(Boolean(held)),
    "data-slot": units,
    onclick: () =>
      live.set({ interventions: [...settings.interventions.filter((each) => each !== held), ...next] }),
  };
}

export function poolingPicker(live) {
  const { card, settings } = live.desk;
  const names = Object.keys(card.poolings);
  const choose = (at) => {
    const others = settings.interventions.filter((each) => each.do !== "pool");
    live.set({
      interventions: names[at] === card.pooling ? others : [...others, { do: "pool", how: names[at] }],
    });
  };
  const options = Object.values(card.poolings).map(({ label, equation }) => `${label}: ${plain(equation)}`);
  return picker("Pooling", options, names.indexOf(poolingOf(live.desk)), choose);
}

const plain = (equation) =>
  equation
    .replaceAll("_t", "ₜ")
    .replaceAll("_i", "ᵢ")
    .replace(/_\{(.*)\}/, " of the $1");

function described({ do: kind, quantity, value, units, word, how }, card) {
  if (kind !== "hold") return kind === "pool" ? `${how} pooling` : "a patched state";
  const { label = quantity, shut, bars } = card.quantities.find(({ name }) => name === quantity) ?? {};
  const state = (bars && { [shut]: "shut", [1 - shut]: "open" }[value]) || `at ${value}`;
  const on = Array.isArray(units) ? counted(units.length, "unit") : `the ${units} units`;
  const at = word?.map((each) => `“${wordLabel(each)}”`).join(", ");
  return `${label} held ${state}${units ? ` on ${on}` : ""}${at ? ` at ${at}` : ""}`;
}

export function alteredView(live) {
  const { card, settings } = live.desk;
  const changes = card.alterations ?? settings.interventions.map((each) => described(each, card));
  return (
    changes.length > 0 &&
    h(
      "section.altered",
      { role: "status" },
      h("p", null, h("b", null, "Altered model: "), changes.join("; ")),
      canAlter(live) && button({ onclick: () => live.set({ interventions: [] }) }, "Restore"),
    )
  );
}
