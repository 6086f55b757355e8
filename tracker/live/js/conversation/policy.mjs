// The system's next move, from the dialog so far and the beliefs. tracker/conversation/policy.py is the same,
// has the reasons for its rules, and supplies the wording, the venues and the numbers.

import { formatActs } from "../dialog/acts.mjs";
import { bySpelling, Words } from "../dialog/words.mjs";

const NONE = "none";
const act = (name, ...slots) => ({ name, slots });
const request = (slot) => [act("request", [slot, null])];
const same = (left, right) => formatActs(left) === formatActs(right);
const times = (acts, turns) => turns.filter((turn) => same(turn.acts, acts)).length;
const shown = (belief) => (Math.floor(belief * 100) / 100).toFixed(2);
const reply = (acts, text, reason, venue = null) => ({ acts, text, reason, venue });
const [WELCOME, MORE] = [[act("welcomemsg")], [act("reqmore")]];

export class Policy {
  /** Mappings come as lists of pairs, since an object would put keys that are numbers first. */
  constructor(data, ontology, rules) {
    Object.assign(this, data, { ontology, words: new Words(rules) });
    for (const name of ["values", "sentences", "slots", "spoken"]) this[name] = new Map(data[name]);
    this.venues = data.venues.map((venue) => new Map(venue));
    this.columns = [...new Set(this.venues.flatMap((venue) => [...venue.keys()]))];
  }

  /** `beliefsAfter(turn)` gives a list of probabilities for each goal slot, and then one for the requests. */
  reply(turns, beliefsAfter) {
    if (!turns.length) return reply(WELCOME, this.say("welcome"), "the call begins");
    const situation = new Situation(this, turns, beliefsAfter);
    const move = situation.move();
    return situation.words ? move : { ...move, text: `${this.say("unheard")} ${move.text}` };
  }

  say(key, { slot = "", value = "", ...others } = {}) {
    const fields = { ...others, slot: this.slots.get(slot) ?? slot, value: this.spoken.get(value) ?? value };
    const template = this.sentences.get(`${key} ${slot}`) ?? this.sentences.get(key);
    return template.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
  }

  described(venue) {
    const parts = (slots) =>
      slots
        .filter((slot) => venue.has(slot))
        .map((slot) => this.say("part", { slot, value: venue.get(slot) }));
    const after = parts([...this.values.keys()].filter((slot) => !this.before.includes(slot)));
    const text = [...parts(this.before), this.noun, after.join(" and ")].join(" ").trim();
    if (!this.noun) return text || "anything";
    return `${/^(?!eu)[aeiou]/i.test(text) ? "an" : "a"} ${text.replace(/ with$/, "")}`;
  }

  /** Each slot's top value and its belief, in the order of asking. */
  tops(beliefs) {
    return Array.from(this.values.keys(), (slot) => {
      const at = this.ontology.goals.findIndex((each) => each.slot === slot);
      const top = beliefs[at].reduce((best, belief, index, all) => (belief > all[best] ? index : best), 0);
      return { slot, value: this.ontology.goals[at].values[top], belief: beliefs[at][top] };
    });
  }

  heard({ steps }, leastScore = 0) {
    const ranked = (a, b) => b.score - a.score || bySpelling(a.word.toLowerCase(), b.word.toLowerCase());
    const best = steps
      .map(({ arcs }) => [...arcs].sort(ranked)[0])
      .filter(({ score }) => score >= leastScore);
    return this.words.spoken(best.map(({ word }) => word).join(" ")).join(" ");
  }
}

class Situation {
  constructor(policy, turns, beliefsAfter) {
    Object.assign(this, { policy, turns, beliefs: beliefsAfter(turns.length - 1), venues: policy.venues });
    this.say = policy.say.bind(policy);
    this.words = policy.heard(turns.at(-1));
    this.goals = policy.tops(this.beliefs);
    const before = turns.length > 1 ? policy.tops(beliefsAfter(turns.length - 2)) : [];
    const was = (slot) => before.find((each) => each.slot === slot)?.value ?? NONE;
    this.changed = this.goals.some(({ slot, value }) => value !== was(slot));
    this.named = this.goals.filter(({ value }) => value !== NONE && value !== "dontcare");
    this.wish = this.named.map(({ slot, value }) => [slot, value]);
    this.wantsMore = this.wish.some(([slot, value]) => value !== was(slot));
    this.withdrawn = this.goals.filter(({ slot, value }) => value === NONE && was(slot) !== NONE);
    const order = new Map([
      ["name", this.wish.map(([, value]) => value).join(", ") || "anything"],
      ...this.wish,
    ]);
    const fits = (venue) => this.wish.every(([slot, value]) => venue.get(slot) === value);
    this.fitting = (this.venues.length ? this.venues : [order]).filter(fits);
    const offers = turns.flatMap(({ acts }) => acts).filter(({ name }) => name === "offer");
    this.offered = offers.map(({ slots }) => new Map(slots).get("name"));
    this.standing = this.fitting.find((venue) => venue.get("name") === this.offered.at(-1));
  }

  move() {
    const [{ standing, say, turns }, last] = [this, this.turns.at(-1)];
    if (this.says("restart")) return reply(WELCOME, say("restart"), "the caller asked to start again");
    const asked = standing ? this.asked() : [];
    if (asked.length) return this.answer(standing, asked);
    const declines = same(last.acts, MORE) && !this.changed && (this.says("bye") || this.says("no"));
    if (declines || (this.says("bye", this.policy.clearlyHeard) && !this.wantsMore))
      return reply([act("bye")], say("bye"), "the caller is done");
    const mayRepeat = last.prompt && !this.changed && times(last.acts, turns.slice(-2)) < 2;
    if (mayRepeat && this.says("repeat"))
      return reply(last.acts, last.prompt, "the caller asked to hear it again");
    const [question, result] = [this.question(), this.result()];
    if (question || times(result.acts, turns.slice(-2)) < 2) return question ?? result;
    const requests = ({ slot }) => times(request(slot), turns);
    const [{ slot }] = [...this.goals].sort((a, b) => requests(a) - requests(b) || a.belief - b.belief);
    return reply(request(slot), say("request", { slot }), `the call has stalled, so ${slot} may be wrong`);
  }

  result() {
    const { standing, say } = this;
    if (!this.fitting.length) return this.refusal();
    if (!standing || this.changed) {
      const slot = this.goals.find((goal) => same(this.turns.at(-1).acts, request(goal.slot)))?.slot;
      const unlike = standing && this.fitting.find((venue) => venue.get(slot) !== standing.get(slot));
      return this.offer(unlike ?? standing ?? this.fitting[0], "");
    }
    if (!this.venues.length || this.says("thanks") || this.says("bye"))
      return reply(MORE, say("more"), "the caller has asked for nothing new");
    if (this.says("another") || this.says("no")) {
      const fresh = this.fitting.find((venue) => !this.offered.includes(venue.get("name")));
      return fresh ? this.offer(fresh, "the caller wants another, and ") : this.refusal(standing.get("name"));
    }
    return this.offering(standing, "stuck", "no goal changed, and nothing was asked");
  }

  asked() {
    const { columns, ontology, values, words } = this.policy;
    const isOther = (column) =>
      column !== "name" && !ontology.requests.includes(column) && !values.has(column);
    const isNamed = (column) => ` ${this.words} `.includes(` ${words.spoken(column).join(" ") || "?"} `);
    const tracked = ontology.requests.filter((_, at) => this.beliefs.at(-1)[at] >= 0.5);
    return [...tracked, ...columns.filter(isOther).filter(isNamed)];
  }

  answer(venue, asked) {
    const name = venue.get("name");
    const informs = asked.map((slot) => act("inform", [slot, venue.get(slot) ?? null]));
    const told = (slot) =>
      this.say(venue.has(slot) ? "detail" : "unknown", { slot, value: venue.get(slot), name });
    const reason = `the caller asked for ${asked.join(", ")}`;
    return reply([act("offer", ["name", name]), ...informs], asked.map(told).join(" "), reason, venue);
  }

  question() {
    const { policy, turns, say } = this;
    const run = turns.slice(
      turns.findLastIndex(({ acts }) => !["request", "expl-conf"].includes(acts[0]?.name)) + 1,
    );
    const about = run.flatMap(({ acts }) => acts).flatMap(({ slots }) => slots.map(([slot]) => slot));
    const open = this.goals.filter(
      ({ slot }) => about.filter((each) => each === slot).length < policy.mostQuestions,
    );
    const mayRequest = (slot) => times(request(slot), run) < policy.mostRequests;
    for (const { slot, value, belief } of open) {
      const [why, acts] = [`${slot} = ${value} is only ${shown(belief)}`, [act("expl-conf", [slot, value])]];
      if (value === NONE || belief > policy.confirmBelow) continue;
      if (belief < 0.5 && mayRequest(slot)) return reply(request(slot), say("request", { slot }), why);
      if (!times(acts, turns))
        return reply(acts, say(value === "dontcare" ? "any" : "confirm", { slot, value }), why);
    }
    for (const { slot, value } of open.filter((goal) => !this.standing || this.withdrawn.includes(goal))) {
      const matters = !this.venues.length || new Set(this.fitting.map((venue) => venue.get(slot))).size > 1;
      if (value === NONE && matters && mayRequest(slot))
        return reply(request(slot), say("request", { slot }), `${slot} is missing`);
    }
    return null;
  }

  offer(venue, why) {
    const goals = this.named.map(
      ({ slot, value, belief }) => `${slot} = ${value} at ${shown(belief + 0.005)}`,
    );
    return this.offering(
      venue,
      this.venues.length ? "offer" : "order",
      `${why}it fits ${goals.join(", ") || "any wish"}`,
    );
  }

  offering(venue, sentence, reason) {
    const [name, slots] = [
      venue.get("name"),
      this.goals.map(({ slot }) => slot).filter((slot) => venue.has(slot)),
    ];
    const acts = [
      act("offer", ["name", name]),
      ...slots.map((slot) => act("inform", [slot, venue.get(slot)])),
    ];
    return reply(acts, this.say(sentence, { name, venue: this.policy.described(venue) }), reason, venue);
  }

  /** `name` is of the one venue that there is. */
  refusal(name) {
    const described = (pairs) => this.policy.described(new Map(pairs));
    const acts = [act("canthelp", ...this.wish)];
    const change = this.nearest(
      this.turns.filter((turn) => turn.acts.some((each) => same([each], acts))).length,
    );
    if (name) acts.push(act("canthelp.exception", ["name", name]));
    if (change) acts.push(act("expl-conf", ...change));
    const told = [
      this.say(name ? "no other" : "none", { wish: described(this.wish), name }),
      change ? this.say("nearest", { venue: described([...this.wish, ...change]) }) : this.say("change"),
    ];
    const goals = this.wish.map((pair) => pair.join(" = ")).join(", ") || "any wish";
    return reply(acts, told.join(" "), `no ${name ? "other " : ""}venue fits ${goals}`);
  }

  nearest(tries) {
    const changes = this.venues.map((venue) =>
      this.wish.filter(([slot, value]) => venue.get(slot) !== value).map(([slot]) => [slot, venue.get(slot)]),
    );
    const isKnown = ([slot, value]) => this.policy.values.get(slot).includes(value);
    const given = (change) =>
      this.wish.map(([slot]) => Number(change.some(([each]) => each === slot))).join("");
    const known = changes.filter((change) => change.length && change.every(isKnown));
    known.sort((a, b) => a.length - b.length || bySpelling(given(a), given(b)));
    return known.find((each) => tries === 0 || (tries === 1 && `${each}` !== `${known[0]}`));
  }

  says(cue, leastScore = 0) {
    return new RegExp(this.policy.cues[cue]).test(this.policy.heard(this.turns.at(-1), leastScore));
  }
}
