// Puts the policy's twin where its parity test can call it.

import { Policy } from "../../../tracker/live/js/conversation/policy.mjs";
import { formatActs } from "../../../tracker/live/js/dialog/acts.mjs";

globalThis.replies = (json) => {
  const { data, ontology, rules, turns, beliefs } = JSON.parse(json);
  const policy = new Policy(data, ontology, rules);
  return turns.map((_, at) => {
    const { acts, text, reason, venue } = policy.reply(turns.slice(0, at + 1), (turn) => beliefs[turn]);
    return [formatActs(acts), text, reason, venue && Object.fromEntries(venue)];
  });
};
