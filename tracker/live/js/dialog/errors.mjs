// The one error that users are meant to see.

export class InputError extends Error {}

export function shortened(text, length) {
  const letters = [...text];
  return letters.length <= length ? text : `${letters.slice(0, length - 1).join("")}…`;
}

export const quoted = (text) => `“${shortened(text, 40)}”`;

/** `limit` is a [most, what] pair from tracker/limits.py. */
export function checkLimit([most, what], count) {
  if (count > most) throw new InputError(`too large: the limit is ${most.toLocaleString("en")} ${what}`);
}
