// The dialog file, version 2, as tracker/formats/dialog_file.py writes it.

import { formatActs } from "./acts.mjs";

const json = JSON.stringify;

// Written by hand, since an object would put words such as "7" first, and lose one called "__proto__".
const objectText = (pairs) => `{${pairs.map(([key, value]) => `${json(key)}: ${json(value)}`).join(", ")}}`;

function turnText({ acts, prompt, steps, transcript, goals, requests }) {
  const cnet = steps.map(({ arcs }) => `\n      ${objectText(arcs.map(({ word, score }) => [word, score]))}`);
  const times = steps.map((step) => step.times);
  const members = {
    system: objectText([["acts", formatActs(acts)], ...(prompt ? [["text", prompt]] : [])]),
    cnet: `[${cnet.join(",")}\n    ]`,
    times: times.some(Boolean) && json(times),
    transcript: transcript !== null && json(transcript),
    goals: goals && objectText(goals),
    requests: requests && json(requests),
  };
  const stated = Object.entries(members).filter(([, text]) => text);
  return `\n    {${stated.map(([key, text]) => `"${key}": ${text}`).join(",\n     ")}}`;
}

export function dialogFile({ id, source, turns }, model, { cleaning, interventions }) {
  const { threshold, remove_interjections, fill_missing } = cleaning;
  const tracker = json({ model, threshold, remove_interjections, fill_missing, interventions });
  const dialog = `{"id": ${json(id)}, "source": ${json(source)}, "turns": [${turns.map(turnText).join(",")}\n  ]}`;
  return `{"format": "cnet-dialogs", "version": 2,\n "tracker": ${tracker}, "dialogs": [\n  ${dialog}\n]}\n`;
}
