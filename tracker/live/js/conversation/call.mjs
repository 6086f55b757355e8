// The desk's dialog as a call: what the system says after each turn, and what a 1-best tracker would have it say.

import { formatActs } from "../dialog/acts.mjs";
import { withNewTurn } from "../dialog/edits.mjs";
import { Tracker } from "../model/tracker.mjs";
import { Policy } from "./policy.mjs";

/** Each reply reads the whole call, so a long one shows only its end. demo/workspace/calls.py has the same. */
export const TURNS_SHOWN = 40;

export const isSameMove = (a, b) => formatActs(a.acts) === formatActs(b.acts);

/** A last turn with no words is the one that the caller is about to fill. */
export const heardTurns = ({ turns }) => (turns.at(-1).steps.length ? turns : turns.slice(0, -1));

export class Call {
  constructor(desk, contents) {
    Object.assign(this, {
      desk,
      contents,
      policy: new Policy(contents.policy, contents.card.ontology, contents.rules),
    });
  }

  /** Without weights, Python has to reply. */
  replyAfter(turns, tracker = this.desk.tracker) {
    this.policy.confirmBelow = this.desk.settings.confirmBelow ?? this.contents.policy.confirmBelow;
    return tracker && this.policy.reply(turns, (index) => tracker.beliefsAfter(turns, index));
  }

  get oneBest() {
    const { card, weights } = this.contents.oneBest ?? this.contents;
    const { cleaning } = this.desk.settings;
    if (cleaning.best_path_only) return null;
    this.rival ??= new Tracker(card, weights, this.contents.rules);
    if (this.cleaning !== cleaning) this.rival.clean({ ...cleaning, best_path_only: true });
    this.cleaning = cleaning;
    return this.rival;
  }

  /** For each of the last turns, `own` and any `oneBest` that differs. `known` is what Python sent, if it has to. */
  replies(known) {
    const { dialog, tracker, settings, trace } = this.desk;
    const turns = heardTurns(dialog);
    if (!tracker) return known?.turns === turns.length ? known.replies : null;
    if (this.made?.trace !== trace || this.made.below !== settings.confirmBelow) {
      const replies = turns.slice(-TURNS_SHOWN).map((_, at, last) => {
        const soFar = turns.slice(0, turns.length - last.length + at + 1);
        const [own, other] = [this.replyAfter(soFar), this.replyAfter(soFar, this.oneBest)];
        return { own, oneBest: other && !isSameMove(own, other) ? other : null };
      });
      this.made = { trace, below: settings.confirmBelow, replies };
    }
    return this.made.replies;
  }

  /** The dialog with one more turn. One that was waiting for its words keeps its acts. */
  withSaid(dialog, steps) {
    const turns = heardTurns(dialog);
    const [waiting, { acts, text }] = [dialog.turns[turns.length], this.replyAfter(turns)];
    const isKept = waiting?.acts.length && !isSameMove(waiting, { acts });
    const said = isKept ? { acts: waiting.acts, prompt: waiting.prompt } : { acts, prompt: text };
    return withNewTurn({ ...dialog, turns }, turns.length, { ...said, steps });
  }
}
