// A cnet on one line: `how about (thai 0.6 | italian 0.3 | <eps> 0.1) food`.
// tracker/formats/core/notation.py is the same.

import { total } from "./cleaning.mjs";
import { InputError, quoted } from "./errors.mjs";
import { matchAt, STRING, unquoted } from "./scanning.mjs";
import { EPSILON, visible } from "./words.mjs";

const DIGIT = String.raw`\p{Nd}`;
const NUMBER = `[-+−]?(?:${DIGIT}+(?:[.,]${DIGIT}*)?|[.,]${DIGIT}+)(?:e[-+]?${DIGIT}+)?`;
const NUMBER_OR_NOT_FINITE = `(?:${NUMBER}|[-+]?(?:nan|inf|infinity))`;
const END = String.raw`(?=$|[\s|;]|[,/](?!${DIGIT}))`;
const WORD = String.raw`[^\s()|]+(?:\(${DIGIT}+\)(?![^\s()|])|(?<=[:;]-?)[()]+(?![^\s]))?`;
// A look-ahead and its back-reference match once, where backtracking over quotes would take exponential time.
const BRACKETS = String.raw`\((?=(?<step>(?:${STRING}|[^()]|\(${DIGIT}+\))*))\k<step>\)`;

const sticky = (source) => new RegExp(source, "iuy");
const PIECE = sticky(String.raw`\s*(?:${BRACKETS}|(?<word>${STRING}(?!\S)|${WORD}))`);
const SCORE = sticky(String.raw`\s*(?:[:=]\s*)?(${NUMBER_OR_NOT_FINITE}(?:\s?%)?)${END}\s*([|;,/])?`);
const RIVAL = sticky(String.raw`\s*(${STRING}|[^\s|;]+?(?=[:=]\s*${NUMBER}%?${END})|[^\s|;]+)`);
const SEPARATOR = sticky(String.raw`\s*(?:[|;]|$)`);
const NUMERIC = sticky(`${NUMBER_OR_NOT_FINITE}%?$`);
const DAMAGED_SCORE = /^0?[.,]\p{Nd}/u;
const FRACTION = /[.,%]/;
const EMPTY_WORDS = ["", "ε", "!null", "*delete*", EPSILON];

export function parseCnet(typed) {
  const [text, steps] = [visible(typed).trim(), []];
  for (let at = 0; at < text.length; ) {
    const piece = matchAt(PIECE, text, at);
    if (!piece) throw new InputError(whyUnread(text.slice(at).trim()));
    at += piece[0].length;
    const { word, step } = piece.groups;
    steps.push(...spread(word ? [{ words: [word], score: 1 }] : rivalsIn(step.trim())));
  }
  return steps;
}

/** A number with a decimal point or comma. `60%` is 0.6. */
export function parseScore(text) {
  const plain = text.normalize("NFKC").trim();
  const digits = plain.replace(/\s?%$/, "").replace(",", ".").replace("−", "-");
  if (!digits || !Number.isFinite(Number(digits))) throw new InputError(`${quoted(text)} is not a number`);
  return plain.endsWith("%") ? Number((digits / 100).toPrecision(15)) : Number(digits) + 0;
}

export function parseWord(text) {
  const word = EMPTY_WORDS.includes(text.toLowerCase()) ? EPSILON : unquoted(text);
  return word.trim() ? word : EPSILON;
}

function whyUnread(rest) {
  if (rest[0] === "(")
    return `the bracket in ${quoted(rest)} is not closed before the next one or the line's end`;
  if (rest[0] === ")") return `the bracket in ${quoted(rest)} closes nothing`;
  return `rival words go in brackets, like (thai 0.6 | italian 0.4), unlike ${quoted(rest)}`;
}

/** Each is some words and a score. A number before more words is a score only if it is a fraction. */
function rivalsIn(text) {
  const rivals = [];
  let words = [];
  for (let at = 0; at < text.length; ) {
    const score = words.length ? matchAt(SCORE, text, at) : null;
    const isScore = score && (score[2] || at + score[0].length === text.length || FRACTION.test(score[1]));
    const end = isScore ? score : matchAt(SEPARATOR, text, at);
    const match = end ?? matchAt(RIVAL, text, at);
    if (end) rivals.push(isScore ? { words, score: parseScore(score[1]) } : unscored(words));
    words = end ? [] : [...words, match[1]];
    at += match[0].length;
  }
  return words.length || text.endsWith("|") || !text ? [...rivals, unscored(words)] : rivals;
}

function unscored(words) {
  if (words.length && matchAt(NUMERIC, words[0], 0) && FRACTION.test(words[0])) {
    throw new InputError(`the score ${quoted(words[0])} has no word before it`);
  }
  const damaged = words.find((word) => DAMAGED_SCORE.test(word));
  if (damaged) throw new InputError(`${quoted(damaged)} is not a score; as a word, it goes in double quotes`);
  return { words, score: null };
}

/** Rivals with no score share what is left. A rival of several words takes several steps. */
function spread(rivals) {
  const left = Math.max(0, 1 - total(rivals.map(({ score }) => score ?? 0)));
  const share = Number((left / Math.max(rivals.filter(({ score }) => score === null).length, 1)).toFixed(12));
  const length = Math.max(1, ...rivals.map(({ words }) => words.length));
  return Array.from({ length }, (_, index) => {
    const scores = new Map();
    for (const { words, score } of rivals) {
      if (score < 0) throw new InputError(`the probability ${score} is negative`);
      const word = parseWord(words[index] ?? "");
      scores.set(word, (scores.get(word) ?? 0) + (score ?? share));
    }
    return { arcs: Array.from(scores, ([word, score]) => ({ word, score })), times: null };
  });
}
