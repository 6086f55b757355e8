// A turn's labels as fields of fields.mjs: its goals, requests and transcript.

import { withTurn } from "../dialog/edits.mjs";
import { InputError, quoted } from "../dialog/errors.mjs";
import { visible } from "../dialog/words.mjs";
import { field } from "./fields.mjs";

const NONE = "none";

const tidy = (text) => visible(text).trim().replace(/\s+/g, " ").toLowerCase();
const listed = (text) => text.split(/[,;]/).map(tidy).filter(Boolean);

/** "food=thai, area=north", with or without commas. Nothing means unlabelled, and "none" that there is no goal. */
function parseGoals(text) {
  const parts = listed(text.replace(/\s*[=:]\s*/g, "=").replace(/\s(?=[^\s=]+=)/g, ","));
  if (!parts.length) return null;
  const goals = new Map();
  for (const part of parts.filter((each) => each !== NONE)) {
    const [slot, value, ...more] = part.split("=");
    if (!slot || !value || more.length) throw new InputError(`${quoted(part)} is not a goal like food=thai`);
    if (goals.has(slot)) throw new InputError(`${quoted(slot)} has two values`);
    goals.set(slot, value);
  }
  return [...goals].filter(([, value]) => value !== NONE);
}

/** A changed goal carries forward, up to the first labelled turn that had changed that goal itself. */
export function withGoals(dialog, index, goals) {
  const before = new Map(dialog.turns.slice(0, index + 1).findLast((turn) => turn.goals)?.goals);
  const now = new Map(goals ?? before);
  let changed = [...new Set([...before.keys(), ...now.keys()])].filter(
    (slot) => before.get(slot) !== now.get(slot),
  );
  const carried = (turn) => {
    const own = new Map(turn.goals);
    changed = changed.filter((slot) => own.get(slot) === before.get(slot));
    for (const slot of changed) now.has(slot) ? own.set(slot, now.get(slot)) : own.delete(slot);
    return changed.length ? { ...turn, goals: [...own] } : turn;
  };
  const turns = dialog.turns.map((turn, at) => (at > index && turn.goals ? carried(turn) : turn));
  return withTurn({ ...dialog, turns }, index, { goals });
}

export function labelFields({ desk }) {
  const [{ goals, requests, transcript }, { turn }] = [desk.turn, desk.cursor];
  const spelt = (items) => (items ? items.join(", ") || NONE : "");
  const parseRequests = (text) =>
    tidy(text) ? [...new Set(listed(text))].filter((each) => each !== NONE) : null;
  return [
    field(desk, "Goals", null, {
      value: spelt(goals?.map((pair) => pair.join("="))),
      edit: (dialog, text) => withGoals(dialog, turn, parseGoals(text)),
    }),
    field(desk, "Requests", null, {
      value: spelt(requests),
      edit: (dialog, text) => withTurn(dialog, turn, { requests: parseRequests(text) }),
    }),
    field(desk, "Transcript", null, {
      value: transcript ?? "",
      edit: (dialog, text) => withTurn(dialog, turn, { transcript: visible(text).trim() || null }),
    }),
  ];
}

/** The tracker's beliefs become the labels. Those of slots that it does not track stay. */
export function acceptBeliefs({ desk, editor }) {
  editor.settle();
  const { sheet } = desk.scene();
  if (sheet.isPending) return;
  const { goals: slots, requests } = desk.card.ontology;
  const others = (desk.turn.goals ?? []).filter(([name]) => !slots.some(({ slot }) => slot === name));
  const goals = slots
    .map(({ slot }, at) => [slot, sheet.beliefs[at][0][0]])
    .filter(([, value]) => value !== NONE);
  const asked = requests.length ? sheet.beliefs.at(-1).filter(([, belief]) => belief >= 0.5) : null;
  const { turn } = desk.cursor;
  editor.apply((dialog) =>
    withTurn(
      withGoals(dialog, turn, [...goals, ...others]),
      turn,
      asked && { requests: asked.map(([name]) => name) },
    ),
  );
}
