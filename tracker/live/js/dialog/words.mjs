// How a recogniser's spelling of a word becomes the model's. tracker/dialog/words.py is the same, and
// supplies the lists and patterns.

export const EPSILON = "<eps>";
export const UNKNOWN = "<unk>";

// What Python counts as white space, which is not quite JavaScript's \s.
export const SPACES = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const WORD_RUN = new RegExp(`[^${SPACES}]+`, "gu");
const INNER_TEXT = new RegExp(`[^${SPACES}](?:.*[^${SPACES}])?`, "su");

const INVISIBLE =
  /\u034f|[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0]|(?<![\u0590-\u{10ffff}])[\u200c-\u200d]|(?<=[A-Za-z])[\ufe00-\ufe0f]/gu;

export const visible = (text) => text.replace(INVISIBLE, "");
export const splitWords = (text) => text.match(WORD_RUN) ?? [];
export const stripped = (text) => text.match(INNER_TEXT)?.[0] ?? "";

export class Words {
  normalised = new Map();

  constructor(rules) {
    this.interjections = new Set(rules.interjections);
    this.unknown = new Set(rules.unknown);
    this.nonWord = new RegExp(`^(?:${rules.nonWord})$`, "u");
    this.variantSuffix = new RegExp(rules.variantSuffix, "u");
    this.joint = new RegExp(rules.joint, "u");
    this.mostParts = rules.mostParts;
  }

  normalise(spelling, removeInterjections = true) {
    if (!this.normalised.has(spelling)) this.normalised.set(spelling, this.withInterjections(spelling));
    const word = this.normalised.get(spelling);
    return removeInterjections && this.interjections.has(word) ? EPSILON : word;
  }

  withInterjections(spelling) {
    const word = stripped(visible(spelling).normalize("NFKC")).toLowerCase().replace(this.variantSuffix, "");
    if (this.unknown.has(word)) return UNKNOWN;
    if (this.nonWord.test(word)) return EPSILON;
    return word.replace(/\p{P}/gu, "") || EPSILON;
  }

  /** The words that hyphens or slashes join. Empty for a word that is not such a compound. */
  parts(spelling, removeInterjections) {
    const pieces = spelling.normalize("NFKC").split(this.joint);
    if (pieces.length === 1 || this.normalise(spelling, removeInterjections) === EPSILON) return [];
    const words = pieces
      .map((piece) => this.normalise(piece, removeInterjections))
      .filter((word) => word !== EPSILON);
    return words.length <= this.mostParts ? words : [];
  }

  spoken(text) {
    return splitWords(text)
      .map((word) => this.normalise(word))
      .filter((word) => word !== EPSILON);
  }
}

/** Python's order of strings, which is by code point. */
export function bySpelling(left, right) {
  const [a, b] = [left, right].map((text) => Array.from(text, (letter) => letter.codePointAt(0)));
  const at = a.findIndex((code, index) => code !== b[index]);
  return at < 0 ? a.length - b.length : a[at] - (b[at] ?? -1);
}

export const byScore = (a, b) => b.score - a.score || bySpelling(a.word, b.word);
