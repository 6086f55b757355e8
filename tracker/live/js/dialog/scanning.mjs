// What the notation and the acts have in common.

import { InputError, quoted } from "./errors.mjs";

export const STRING = String.raw`(?<!\\)"(?:[^"\\]|\\.)*"`;
const WHOLE_STRING = new RegExp(`^${STRING}$`, "u");

/** `pattern` must be sticky. */
export function matchAt(pattern, text, position) {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function unquoted(text) {
  if (!WHOLE_STRING.test(text)) return text;
  try {
    const value = JSON.parse(text.replaceAll("\t", "\\t"));
    if (!/\p{Surrogate}/u.test(value)) return value;
  } catch {
    // Refused below, like half of a surrogate pair.
  }
  throw new InputError(`${quoted(text)} has a bad backslash escape`);
}
