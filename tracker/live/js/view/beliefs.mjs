// The tracker's beliefs: each goal's leading values, and the requests.

import { h } from "./dom.mjs";
import { beliefLabel, HELD, NONE, wordLabel } from "./labels.mjs";
import { icon, meter } from "./parts.mjs";

const MOST_REQUESTS = 12;

export function beliefsView({ desk }, { sheet }) {
  const { card, cursor, trace, turn } = desk;
  const isFinal = !desk.follows || cursor.step === trace.sizes[cursor.turn] - 1;
  const readout = isFinal ? null : sheet.steps[cursor.step - sheet.start].readout;
  const beliefs = readout?.beliefs ?? sheet.beliefs;
  const interim = readout?.step === cursor.step ? "If the turn ended here" : "At the last sampled step";
  const labels = isFinal && turn.goals && new Map(turn.goals);
  const goals = card.ontology.goals.map(({ slot }, index) =>
    goalView(slot, beliefs[index], labels && (labels.get(slot) ?? NONE)),
  );
  return h(
    "section.beliefs",
    { "aria-label": "Beliefs" },
    h("h2", null, isFinal ? `Beliefs after turn ${cursor.turn + 1}` : interim),
    h("div.goals", null, goals),
    beliefs.length > goals.length && requestsView(beliefs.at(-1), sheet.beliefs.at(-1)),
  );
}

function goalView(slot, values, label) {
  const isSure = values[0][1] >= HELD;
  const bar = ([value, belief], rank) =>
    beliefBar({
      slot,
      value,
      belief,
      rank,
      name: value,
      leads: rank === 0 && isSure,
      isRight: value === label,
    });
  return h(
    "div.goal",
    { key: slot },
    h("h3", { dir: "auto" }, wordLabel(slot), !isSure && h("em", null, "unsure")),
    values.map(bar),
  );
}

/** Of too many, those that lead after the turn are kept, so that rows stay put while it plays. */
function requestsView(requests, final) {
  const kept = new Set(
    [...final]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_REQUESTS)
      .map(([slot]) => slot),
  );
  const bar = ([slot, belief]) =>
    beliefBar({ slot, value: "", belief, rank: slot, name: slot, leads: belief > HELD });
  return h(
    "div.requests",
    { class: [requests.some(([, belief]) => belief > HELD) && "asked"] },
    h("h3", null, "requests"),
    requests.filter(([slot]) => kept.has(slot)).map(bar),
  );
}

function beliefBar({ slot, value, belief, rank, name, leads, isRight }) {
  return h(
    "div.belief",
    {
      key: rank,
      class: [leads && "leads", value === NONE && "nothing"],
      "data-slot": slot,
      "data-value": value,
      "data-belief": belief,
    },
    h(
      "span.name",
      { dir: "auto", title: isRight ? `${name}, as the turn’s label has it` : name },
      isRight && icon("right"),
      wordLabel(name),
    ),
    meter(belief),
    h("span.number", null, beliefLabel(belief)),
  );
}
