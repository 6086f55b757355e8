// System acts as text: `canthelp(food=modern european) request(food)`. tracker/dialog/acts.py is the same.

import { InputError, quoted } from "./errors.mjs";
import { matchAt, STRING, unquoted } from "./scanning.mjs";

const ACT = new RegExp(String.raw`([^\s(),;="]+)\s*\(((?:${STRING}|[^()"])*)\)[\s,;]*`, "uy");
const ARGUMENT = new RegExp(
  String.raw`\s*(${STRING}\s*|[^=,"\s][^=,"]*)(?:=\s*(${STRING}|[^=,"]*))?\s*(?:,|$)`,
  "uy",
);
const PLAIN_VALUE = /^[^\s(),="]+(?: [^\s(),="]+)*$/u;

export function parseActs(text) {
  const advice = "is not a system act; write acts like request(food) or expl-conf(area=north)";
  return matchesThrough(ACT, text, advice).map(([, name, slots]) => ({ name, slots: parseSlots(slots) }));
}

export function formatActs(acts) {
  const spelt = (text) => (PLAIN_VALUE.test(text) && !text.includes("\0") ? text : JSON.stringify(text));
  const formatSlot = ([slot, value]) => {
    const name = slot.toLowerCase() === "slot" && value ? JSON.stringify(slot) : spelt(slot);
    return value === null ? name : `${name}=${spelt(value)}`;
  };
  return acts.map(({ name, slots }) => `${name}(${slots.map(formatSlot).join(", ")})`).join(" ");
}

function parseSlots(text) {
  const advice = "is not a slot or slot=value; put commas between slots";
  return matchesThrough(ARGUMENT, text, advice).map((match) => {
    const [slot, value] = [match[1].trim(), match[2] === undefined ? null : unquoted(match[2].trim())];
    // DSTC2 writes a request as request(slot=food).
    return slot.toLowerCase() === "slot" && value ? [value, null] : [unquoted(slot), value];
  });
}

function matchesThrough(pattern, typed, advice) {
  const [text, matches] = [typed.trim(), []];
  for (let at = 0; at < text.length; at += matches.at(-1)[0].length) {
    const match = matchAt(pattern, text, at);
    if (!match) throw new InputError(`${quoted(text.slice(at))} ${advice}`);
    matches.push(match);
  }
  return matches;
}
