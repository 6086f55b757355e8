// The presenter's keys. A key presses the slide's button that names it in data-keys.
// In the app they are heard on every page, so that I also leads back from the inspector.

import { Presenter } from "./presenter.mjs";

const TOOLS_SHOWN_MS = 2500;
const PAGE_KEYS = ["pageup", "pagedown"];
const MOVING_KEYS = [...PAGE_KEYS, "arrowleft", "arrowright", "arrowup", "arrowdown"];
const REPEATING_KEYS = [...MOVING_KEYS, "+", "=", "-", "_"];

/** The first match in a shadow root under `within`. */
export const inShadow = (within, selector) =>
  Array.from(document.querySelectorAll(`${within} *`), (each) =>
    each.shadowRoot?.querySelector(selector),
  ).find(Boolean);

/** `talk()` finds the slides' surface, if it is on the page. Returns the presenter's window, for `prompt`. */
export function listenToTalk(talk, prompt) {
  const presenter = new Presenter(talk, prompt);
  const isText = (field) =>
    field.matches?.("textarea, select, input:not([type=range], [type=checkbox], [type=radio])");
  const downloadButton = () => document.querySelector(".st-key-talk_download [data-testid=stPopoverButton]");

  // Page Up and Page Down always move the talk, and so do the arrows unless the focused control needs them.
  function belongsTo(field, key) {
    if (PAGE_KEYS.includes(key)) return false;
    if (isText(field)) return field.value !== "" || !MOVING_KEYS.includes(key);
    if (field.type === "range") return key === "arrowup" || key === "arrowdown";
    if (field.closest?.("[role=radiogroup]")) return key.startsWith("arrow") || key === "space";
    return key === "space" && field.matches?.(":is(button, input, a):focus-visible");
  }

  function nudge(button) {
    const slider = button.parentElement.querySelector("input");
    slider.stepUp(Number(button.dataset.nudge));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function act(root, key) {
    const field = key === "t" && inShadow("body", ".said");
    const button = [...root.querySelectorAll("[data-keys]")].find((each) =>
      each.dataset.keys.split(" ").includes(key),
    );
    if (field) field.focus();
    else if (key === "s") downloadButton()?.click();
    else if (button) {
      if (downloadButton()?.ariaExpanded === "true") downloadButton().click();
      button.click();
    } else return false;
    return true;
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
    const key = event.key === " " ? "space" : event.key.toLowerCase();
    const field = event.composedPath()[0];
    const root = talk();
    if (!root) {
      if (key === "i" && !event.repeat && !isText(field))
        document.querySelector(".st-key-back_to_talk button")?.click();
      return;
    }
    if (document.querySelector("[data-testid=stDialog]")) return;
    if (key === "escape" && isText(field)) {
      return void setTimeout(() => {
        field.blur();
        if (root.contains(field) && field.matches("textarea")) act(root, key);
      });
    }
    if (event.repeat && !REPEATING_KEYS.includes(key)) return;
    if (belongsTo(field, key) || !act(root, key)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onClick(event) {
    const root = talk();
    const button = root && event.composedPath().find((each) => each.nodeName === "BUTTON");
    if (button?.hasAttribute("data-fullscreen")) {
      const change = document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen?.();
      change?.catch(() => {}); // A frame or a phone may forbid it, and the slide fills the window anyway.
    }
    if (button?.hasAttribute("data-presenter")) presenter.open();
    if (button?.dataset.nudge) nudge(button);
    if (button?.dataset.sound) new Audio(button.dataset.sound).play().catch(() => {});
    // After the pointer has used a control, every key is the talk's again.
    const focused = root?.getRootNode().activeElement;
    if (event.detail && focused && !focused.shadowRoot && !isText(focused)) focused.blur();
  }

  let resting;
  function onPointer() {
    const root = talk();
    if (!root) return;
    root.toggleAttribute("data-pointing", true);
    clearTimeout(resting);
    resting = setTimeout(() => root.removeAttribute("data-pointing"), TOOLS_SHOWN_MS);
  }

  document.addEventListener("keydown", onKey, true);
  document.addEventListener("click", onClick);
  document.addEventListener("pointermove", onPointer);
  document.addEventListener("pointerdown", onPointer);
  return presenter;
}
