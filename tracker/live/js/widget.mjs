// The anywidget. It draws in a shadow root, so that the notebook's styles and its own stay apart.

import { Live } from "./live.mjs";
import { themeAround } from "./view/theme.mjs";

function render({ model, el }) {
  const host = el.appendChild(document.createElement("div"));
  // Keys pressed here must not run JupyterLab's commands.
  host.dataset.lmSuppressShortcuts = "true";
  const shadow = host.attachShadow({ mode: "open" });
  shadow.appendChild(document.createElement("style")).textContent = model.get("_style");
  const onEdit = (dialog) => {
    model.set("dialog", dialog);
    model.save_changes();
  };
  const contents = { ...JSON.parse(model.get("_contents")), dialogs: [model.get("dialog")] };
  const live = new Live(shadow, contents, { host: "widget", theme: themeAround(document.body), onEdit });
  const showDialog = () => live.replaceDialog(model.get("dialog"));
  model.on("change:dialog", showDialog);

  const watchers = [
    new MutationObserver(() => live.setTheme(themeAround(el))),
    new ResizeObserver(() => live.setTheme(themeAround(el))),
  ];
  watchers[0].observe(document.body, { attributes: true });
  watchers[1].observe(host);
  return () => {
    for (const watcher of watchers) watcher.disconnect();
    model.off("change:dialog", showDialog);
    live.remove();
  };
}

export default { render };
