// The tracker's beliefs: each goal's leading values, and the requests.

import { goldGoals } from "../dialog/labels.mjs";
import { meanOf } from "../model/tracker.mjs";
import { h } from "./dom.mjs";
import { beliefLabel, HELD, NONE, wordLabel } from "./labels.mjs";
import { icon, key, meter } from "./parts.mjs";

const MOST_REQUESTS = 12;
// A smaller move than this would put a tick on the end of its bar.
const VISIBLE_CHANGE = 0.005;

const highest = (values) => values.reduce((top, value, at) => (value > values[top] ? at : top), 0);

export function beliefsView(live, { sheet }) {
  const { card, cursor, trace, turn, dialog, follows } = live.desk;
  const { goals, requests } = card.ontology;
  const isFinal = !follows || cursor.step === trace.sizes[cursor.turn] - 1;
  const readout = isFinal ? null : sheet.steps[cursor.step - sheet.start]?.readout;
  const listed = isFinal ? sheet.beliefs : readout?.beliefs;
  if (!listed) return h("section.beliefs", null, h("h2", null, "Tracking…"));
  const title =
    live.isCall && !turn.steps.length ? "Beliefs so far" : `Beliefs after turn ${cursor.turn + 1}`;
  const interim = readout?.step === cursor.step ? "If the turn ended here" : "At the last sampled step";
  const marks = isFinal && {
    ...sheet,
    mean: meanOf(sheet.members),
    gold: goldGoals(dialog, turn, card.ontology),
    ...(live.isCall && { baseline: null }),
  };
  const bars = [
    ...goals.map((_, slot) => goalBars(live.desk, slot, listed[slot], marks)),
    requests.length ? requestBars(live.desk, listed.at(-1), sheet, marks) : [],
  ];
  const all = bars.flat();
  const stop = all.find(({ isExplained }) => isExplained) ?? all[0];
  const drawn = (bar, rank) => beliefBar(live, bar, rank, bar === stop);
  const goal = ({ slot }, index) => {
    const [top] = bars[index];
    const isWrong = marks?.gold && marks.gold[index] !== top.value;
    const verdict = isWrong ? h("em.against", null, "✗ wrong") : !top.leads && h("em", null, "unsure");
    return h(
      "div.goal",
      { key: slot },
      h("h3", { dir: "auto" }, wordLabel(slot), verdict),
      bars[index].map(drawn),
    );
  };
  const leaders = goals.map(
    ({ slot }, index) => `${slot}: ${bars[index][0].leads ? bars[index][0].value : "unsure"}`,
  );
  return h(
    "section.beliefs",
    { "aria-label": "Beliefs", "data-rove": true },
    h(
      "header",
      null,
      h("h2", null, isFinal ? title : interim),
      live.explains && h("small", null, "click one to ask why"),
    ),
    h("p.unseen", { role: "status" }, !live.player.playing && leaders.join(", ")),
    h("div.goals", null, goals.map(goal)),
    requests.length > 0 &&
      h(
        "div.requests",
        { class: [bars.at(-1).some(({ leads }) => leads) && "asked"] },
        h("h3", null, "requests"),
        bars.at(-1).map(drawn),
      ),
    h(
      "p.key",
      null,
      key("held", "belief of .5 or more"),
      marks?.baseline && key("tick", "before your changes"),
      marks?.members?.length > 1 && key("whisker", "members’ range"),
      marks?.gold && key("right", "gold label", icon("right")),
    ),
  );
}

function marked({ members, baseline }, slot, at) {
  const spread = members.map((each) => each[slot][at]);
  return { before: baseline?.[slot][at], low: Math.min(...spread), high: Math.max(...spread) };
}

/** The leaders make room for the explained value, the gold one, and the one that led before the edits. */
function goalBars({ card, settings: { explained } }, index, listed, marks) {
  const { slot, values } = card.ontology.goals[index];
  const isExplained = (value) => explained?.slot === slot && explained.value === value;
  const bar = ([value, belief], rank) => ({
    slot,
    value,
    belief,
    leads: rank === 0 && belief >= HELD,
    isExplained: isExplained(value),
    isGold: marks?.gold?.[index] === value,
    ...(marks && marked(marks, index, values.indexOf(value))),
  });
  if (!marks) return listed.map(bar);
  const wanted = [
    values.find(isExplained),
    marks.gold?.[index],
    marks.baseline && values[highest(marks.baseline[index])],
  ];
  const pinned = new Set([listed[0][0], ...wanted.filter((value) => values.includes(value))]);
  const shown = [...new Set([...pinned, ...listed.map(([value]) => value)])].slice(
    0,
    Math.max(listed.length, pinned.size),
  );
  return shown
    .map((value) => [value, marks.mean[index][values.indexOf(value)]])
    .sort((a, b) => b[1] - a[1])
    .map(bar);
}

/** Of too many, those that lead after the turn are kept, so that rows stay put while it plays. */
function requestBars({ card, turn, settings: { explained } }, listed, sheet, marks) {
  const ranked = [...(sheet.beliefs?.at(-1) ?? listed)].sort((a, b) => b[1] - a[1]);
  const kept = new Set(ranked.slice(0, MOST_REQUESTS).map(([slot]) => slot));
  const bar = ([slot, belief], at) => ({
    slot,
    value: null,
    belief,
    leads: belief >= HELD,
    isExplained: explained?.slot === slot && explained.value === null,
    isGold: marks && turn.requests?.some((each) => each.toLowerCase() === slot.toLowerCase()),
    ...(marks && marked(marks, card.ontology.goals.length, at)),
  });
  return listed.map(bar).filter(({ slot }) => kept.has(slot));
}

function beliefBar(
  live,
  { slot, value, belief, leads, isExplained, isGold, before, low, high },
  rank,
  isStop,
) {
  const [hasTick, hasWhisker] = [Math.abs(before - belief) >= VISIBLE_CHANGE, high - low >= VISIBLE_CHANGE];
  const facts = [
    `${slot} ${value ?? "requested"}: ${belief.toFixed(3)}`,
    hasWhisker && `members from ${low.toFixed(2)} to ${high.toFixed(2)}`,
    hasTick && `${before.toFixed(3)} before the changes`,
    isGold && "the gold label",
  ];
  const asks = live.explains && {
    type: "button",
    tabindex: isStop ? 0 : -1,
    "aria-pressed": String(isExplained),
    onclick: () => live.explain(isExplained ? null : { slot, value }),
  };
  return h(
    asks ? "button.belief" : "div.belief",
    {
      key: rank,
      class: [leads && "leads", value === NONE && "nothing"],
      title: facts.filter(Boolean).join("; "),
      "data-slot": slot,
      "data-value": value ?? "",
      "data-belief": belief,
      ...asks,
    },
    h("span.name", { dir: "auto" }, isGold && icon("right"), wordLabel(value ?? slot)),
    meter(
      belief,
      hasTick && h("i.tick", { style: `--at:${before.toFixed(3)}` }),
      hasWhisker && h("i.whisker", { style: `--at:${low.toFixed(3)};--to:${high.toFixed(3)}` }),
    ),
    h("span.number", null, beliefLabel(belief)),
  );
}
