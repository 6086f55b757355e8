// A call as a chat, and beside it why the system said what it did.

import { heardTurns, isSameMove, TURNS_SHOWN } from "../conversation/call.mjs";
import { localVoice } from "../conversation/voice.mjs";
import { formatActs } from "../dialog/acts.mjs";
import { shortened } from "../dialog/errors.mjs";
import { byScore, EPSILON } from "../dialog/words.mjs";
import { h } from "./dom.mjs";
import { historyView } from "./frame.mjs";
import { counted, scoreLabel, sentence, wordLabel } from "./labels.mjs";
import { button, icon, slider } from "./parts.mjs";

const [MOST_STEPS, MOST_RIVALS, FAINT] = [60, 3, 0.02];

export function chatView(live) {
  const { desk, call, line, marks } = live;
  const turns = heardTurns(desk.dialog);
  const [replies, first] = [call.replies(marks.replies), Math.max(turns.length - TURNS_SHOWN, 0)];
  const greeting = call.policy.reply([]);
  const said = ({ prompt, acts }) =>
    prompt || (isSameMove({ acts }, greeting) ? greeting.text : formatActs(acts));
  // Once the call has taken another course, every later reply would differ.
  const parting = replies?.findIndex(
    ({ own }, at) => turns[first + at + 1] && !isSameMove(own, turns[first + at + 1]),
  );
  const exchange = (turn, at) => {
    const [index, reply] = [first + at, replies?.[at]];
    const next = turns[index + 1];
    return [
      callerView(live, turn, index),
      h(
        "li.system",
        { key: index },
        h("p", { dir: "auto" }, next ? said(next) : (reply?.own.text ?? "…")),
        reply?.oneBest && aside("one-best", "With the 1-best tracker", reply.oneBest.text),
        at === parting &&
          aside("now", "Now it would say", reply.own.text, branchButton(live, index, turns.length)),
      ),
    ];
  };
  const latest = turns.length ? replies?.at(-1).own : greeting;
  if (latest) line.announce(turns.length, latest.text);
  return h(
    "section.chat",
    { "aria-label": "The call" },
    h(
      "header",
      null,
      h("h2", null, shortened(desk.dialog.id, 60)),
      h("small", null, call.policy.about),
      historyView(live),
    ),
    h(
      "ol",
      {
        "aria-live": "polite",
        paint: (list) => keepAtEnd(list, `${desk.dialog.id} ${turns.length} ${live.waitsFor} ${!replies}`),
      },
      first > 0 && h("li.earlier", null, `The inspector has the ${counted(first, "earlier turn")}.`),
      h("li.system", { key: "first" }, h("p", { dir: "auto" }, said(desk.dialog.turns[first]))),
      turns.slice(first).map(exchange),
      !turns.length && !live.waitsFor && suggestionsView(live),
      live.waitsFor && h("li.caller.waiting", null, h("p", { dir: "auto" }, live.waitsFor)),
    ),
    barView(live),
  );
}

/** Openings that work for this model: a wish that some venue meets, and one with a rival word. */
function suggestionsView({ call: { policy }, desk, line }) {
  const wish =
    policy.venues[0] ?? new Map([...policy.values].slice(0, 1).map(([slot, values]) => [slot, values[0]]));
  const suggestion = (text) => {
    const onclick = () => {
      line.type(text);
      line.send();
    };
    return button({ key: text, onclick }, text);
  };
  const plain = policy.noun
    ? policy.described(wish)
    : [...policy.values.keys()].map((slot) => wish.get(slot)).join(" ");
  return h(
    "li.caller.suggestions",
    null,
    h("small", null, "Try"),
    [plain.trim(), desk.card.sample].map(suggestion),
  );
}

function keepAtEnd(list, state) {
  if (list.state === state) return;
  list.state = state;
  requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
}

const aside = (look, label, text, ...more) =>
  h("p.instead", { key: look, class: [look], dir: "auto" }, h("small", null, label), text, more);

function branchButton({ editor }, index, count) {
  const onclick = () => editor.apply((dialog) => ({ ...dialog, turns: dialog.turns.slice(0, index + 1) }));
  return button(
    { class: ["link"], onclick },
    `Go on from here, without the ${counted(count - index - 1, "later turn")}`,
  );
}

/** Its cnet in small: a column for each step. */
function callerView(live, turn, index) {
  const word = ({ word, score }, rank, all) =>
    h(
      "span",
      { class: [rank > 0 && "rival"], dir: "auto" },
      wordLabel(word),
      (all.length > 1 || score < 1 - FAINT) && h("small", null, scoreLabel(score)),
    );
  const steps = turn.steps
    .map(({ arcs }) =>
      [...arcs]
        .sort(byScore)
        .filter(({ score }, rank) => !rank || score >= FAINT)
        .slice(0, MOST_RIVALS),
    )
    .filter((arcs) => arcs.some((arc) => arc.word !== EPSILON));
  return h(
    "li.caller",
    { key: index },
    button(
      {
        class: ["link"],
        "aria-label": `Inspect turn ${index + 1}`,
        onclick: () => live.actions.inspect(index),
      },
      icon("inspect"),
      "Inspect",
    ),
    button(
      {
        class: ["heard"],
        "aria-pressed": String(index === live.desk.cursor.turn),
        title: turn.transcript,
        onclick: () => live.openTurn(index),
      },
      steps.slice(0, MOST_STEPS).map((arcs) => h("span.rivals", null, arcs.map(word))),
      steps.length > MOST_STEPS && "…",
      !steps.length && h("i", null, "nothing heard"),
    ),
  );
}

function barView(live) {
  const { line, actions, desk, marks } = live;
  const change = (changes) => {
    Object.assign(line, changes);
    live.draw();
  };
  const noise = slider("Noise", line.noise, 0.6, 0.1, {
    oninput: ({ target }) => change({ noise: Number(target.value) }),
  });
  const isRecording = Boolean(line.recording?.stop);
  const aloud = h("input", {
    type: "checkbox",
    checked: line.isAloud,
    onchange: ({ target }) => {
      change({ isAloud: target.checked && Boolean(localVoice()), announced: null });
      if (!localVoice()) line.refuse("this browser has no English voice of its own");
    },
  });
  return h(
    "div.say",
    null,
    h("input.said", {
      type: "text",
      "aria-label": "Say something",
      placeholder: `Type what you want, or with rivals: ${desk.card.sample}`,
      dir: "auto",
      autocomplete: "off",
      enterkeyhint: "send",
      value: line.text,
      oninput: ({ target }) => line.type(target.value),
      onkeydown: ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) line.send();
      },
    }),
    actions.hear &&
      button(
        { class: ["microphone"], "aria-pressed": String(isRecording), onclick: () => line.listen() },
        icon("microphone"),
        isRecording ? "Stop" : "Record",
      ),
    button({ class: ["send"], onclick: () => line.send() }, "Send"),
    h(
      "div.options",
      null,
      actions.say &&
        h(
          "label.noise",
          { title: "Simulated word errors in what you type" },
          "Noise",
          noise,
          h("b", null, `${Math.round(100 * line.noise)}%`),
        ),
      h("label", null, aloud, "Speak the replies"),
      marks.listener && h("small", { title: marks.listener }, marks.listener),
    ),
  );
}

export function reasonView(live) {
  const { desk, call, marks } = live;
  const [turns, replies] = [heardTurns(desk.dialog), call.replies(marks.replies)];
  const own = turns.length
    ? replies?.at(Math.min(desk.cursor.turn - turns.length, -1))?.own
    : call.policy.reply([]);
  const below = desk.settings.confirmBelow ?? call.policy.confirmBelow;
  return h(
    "section.reason",
    null,
    h("h2", null, "Why the system says that"),
    h("p", null, own && sentence(own.reason)),
    h("small", null, own && shortened(formatActs(own.acts), 160)),
    h(
      "label",
      null,
      "Confirm unless surer than",
      h("b", null, below.toFixed(2)),
      slider("Confirm unless surer than", below, 1, 0.01, {
        oninput: ({ target }) => live.set({ confirmBelow: Number(target.value) }),
      }),
    ),
  );
}
