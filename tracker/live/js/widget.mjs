// The anywidget. It draws in a shadow root, so that the notebook's styles and its own stay apart.

import { Live } from "./live.mjs";
import { History } from "./state/history.mjs";
import { themeAround } from "./view/theme.mjs";

function render({ model, el }) {
  const host = el.appendChild(document.createElement("div"));
  const shadow = host.attachShadow({ mode: "open" });
  shadow.appendChild(document.createElement("style")).textContent = model.get("_style");
  let [told, asked] = [null, {}];

  function edited({ final }) {
    if (!final) return;
    told = JSON.stringify(live.desk.history.changes);
    model.set("_changes", told);
    model.save_changes();
  }

  /** Where the browser cannot run the model, it asks Python for the sheet in view. */
  function drawn({ sheet: { start, isPending } }) {
    const { dialog, history, cursor, settings } = live.desk;
    const { cleaning, member, interventions } = settings;
    const question = { sheet: [cursor.turn, start], cleaning, member, interventions };
    if (!isPending || (asked.text === JSON.stringify(question) && asked.dialog === dialog)) return;
    asked = { text: JSON.stringify(question), dialog, name: Math.random() };
    model.send({ ...question, name: asked.name, changes: history.changes });
  }

  /** A dialog that Python assigns is the new original, which Reset leads to. */
  function open() {
    const history = new History(JSON.parse(model.get("_original")));
    told = model.get("_changes");
    if (told) history.takeChanges(JSON.parse(told));
    live.open(history);
  }

  const live = new Live({ host: "widget", theme: themeAround(document.body), edited, drawn });
  shadow.append(live.root);
  const events = {
    "change:_contents": () => live.useModel(JSON.parse(model.get("_contents"))),
    "change:_original": open,
    "change:_changes": () => model.get("_changes") === told || open(),
    "msg:custom": ({ name, recording }) => {
      live.desk.recorded &&
        live.desk.trace.receive(recording, name === asked.name && live.desk.dialog === asked.dialog);
      live.draw();
    },
  };
  for (const [name, handle] of Object.entries(events)) model.on(name, handle);
  events["change:_contents"]();
  open();

  // Keys pressed here must not run JupyterLab's commands, but for saving.
  const listening = new AbortController();
  const suppress = ({ key, ctrlKey, metaKey }) => {
    const isSaving = key === "s" && (ctrlKey || metaKey);
    if (isSaving) live.editor.settle();
    host.toggleAttribute("data-lm-suppress-shortcuts", !isSaving);
  };
  addEventListener("keydown", suppress, { capture: true, signal: listening.signal });

  const watchers = [
    new MutationObserver(() => live.setTheme(themeAround(el))),
    new ResizeObserver(() => live.setTheme(themeAround(el))),
  ];
  watchers[0].observe(document.body, { attributes: true });
  watchers[1].observe(host);
  return () => {
    listening.abort();
    for (const watcher of watchers) watcher.disconnect();
    for (const [name, handle] of Object.entries(events)) model.off(name, handle);
    live.remove();
  };
}

export default { render };
