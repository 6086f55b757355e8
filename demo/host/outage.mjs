// When the server goes, Streamlit opens a dialog that takes the keyboard, though the inspector still works.
// A line at the foot of the page says so instead.

import { banner } from "../../tracker/live/js/window.mjs";

const CONNECTION_ERROR = "Connection error";
const AWAY = "The app’s server is away. You can go on editing the dialog. The rest waits until it is back.";

const errorDialog = () =>
  [...document.querySelectorAll("[data-testid=stDialog]")].find((each) =>
    each.textContent.startsWith(CONNECTION_ERROR),
  );

export function watchForOutage(reconnected) {
  let [shown, interrupted] = [];
  const watch = new MutationObserver(closeDialog);

  function closeDialog() {
    const close = errorDialog()?.querySelector("button[aria-label=Close]");
    if (!close) return;
    watch.disconnect();
    close.click();
    // At once, since a key can come before any timer, and again after Streamlit has moved the focus itself.
    const refocus = () => interrupted?.focus({ preventScroll: true });
    queueMicrotask(refocus);
    setTimeout(() => {
      refocus();
      interrupted = null;
    });
  }

  // A field would take the loss of its focus for the end of the typing.
  function keepTyping(event) {
    if (errorDialog()?.contains(event.target) !== false) return;
    interrupted = event.composedPath()[0];
    event.stopImmediatePropagation();
    queueMicrotask(closeDialog);
  }

  addEventListener("blur", (event) => event.target === window || keepTyping(event), true);
  addEventListener("message", ({ source, data }) => {
    if (source === window && data?.type === "WEBSOCKET_CONNECTED") {
      shown = shown?.remove();
      watch.disconnect();
      reconnected();
    } else if (source === window && data?.type === "CLIENT_ERROR_DIALOG" && data.error === CONNECTION_ERROR) {
      shown ??= banner(AWAY, "outage");
      watch.observe(document.body, { childList: true, subtree: true });
      closeDialog();
    }
  });
}
