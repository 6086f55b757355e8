// Streamlit calls the default export on every change of data or theme.

import { described, h, patch } from "../../../tracker/live/js/view/dom.mjs";
import { follow } from "../../../tracker/live/js/view/focus.mjs";
import { Channel, seenScale } from "../outbox.mjs";
import { shrinkToFit } from "../shrinking.mjs";
import { heirOf, listenToKeys, placeTabStops } from "./keyboard.mjs";
import { commandOf, listenToPointer } from "./pointer.mjs";

const REST_MS = 250;
const purposeOf = (input) => input.dataset.do + input.defaultValue;

class Surface {
  shown = new Map();
  refused = new WeakMap();
  listening = new AbortController();
  channel = new Channel((origin) => origin?.type === "text" && this.refused.set(origin, purposeOf(origin)));

  constructor(parent) {
    this.root = parent.appendChild(this.channel.frame).appendChild(document.createElement("div"));
    this.root.className = "surface";
    listenToPointer(this);
    listenToKeys(this);
    this.resizing = new ResizeObserver(() => {
      fitFigures(this.root);
      this.channel.reportAppearance();
    });
    this.resizing.observe(this.root);
  }

  post(command, origin) {
    this.channel.post(command, origin);
    this.root.dataset.busy = true;
  }

  send(element, more = {}) {
    this.post({ ...commandOf(element), ...more }, element);
  }

  commit(input) {
    this.typing = null;
    this.refused.delete(input);
    this.send(input, { value: input.type === "checkbox" ? input.checked : input.value });
  }

  /** An input's live value parts from its attribute once it has been touched. */
  restore(input) {
    this.refused.delete(input);
    input.ariaInvalid = null;
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.nodeName === "SELECT")
      input.value = input.querySelector("[selected]")?.value ?? input.value;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }

  update(component) {
    const { root, channel } = this;
    const { regions, colours } = channel.receive(component);
    for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour);
    const focused = root.getRootNode().activeElement;
    const heir = focused && heirOf(focused, root);
    this.shown = new Map(Object.entries(regions).map(([name, html]) => [name, this.region(name, html)]));
    patch(
      root,
      Array.from(this.shown.values(), ({ view }) => view),
    );
    this.settleInputs();
    placeTabStops(root);
    this.placeFocus(focused, heir);
    fitFigures(root);
    follow(root, "[data-here], .arc.selected .frame, .lit text");
    Object.assign(root.dataset, { theme: channel.appearance.theme, busy: channel.isBusy });
    dispatchEvent(new Event("surfacedrawn"));
    clearTimeout(this.resting);
    const later = root.querySelector("[data-later]");
    if (later) this.resting = setTimeout(() => this.send(later, { unasked: true }), REST_MS);
  }

  region(name, html) {
    if (this.shown.get(name)?.html === html) return this.shown.get(name);
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    // Figures get their size from --fit, and not by CSS zoom, which WebKit leaves out of its rectangles.
    for (const svg of content.querySelectorAll("[data-fit] svg:not(svg svg)")) {
      const scaled = (side) =>
        `${side}:calc(${Number.parseFloat(svg.getAttribute(side))}px * var(--scale, var(--fit, 1)));`;
      svg.setAttribute(
        "style",
        `${svg.getAttribute("style") ?? ""};zoom:1;${scaled("width")}${scaled("height")}`,
      );
    }
    return { html, view: h("div", { key: name, class: [name] }, described(content.childNodes)) };
  }

  // What is being typed, is on its way, or was refused stays as the user left it, until the field is about something else.
  settleInputs() {
    if (this.typing !== this.root.getRootNode().activeElement) this.typing = null;
    for (const input of this.root.querySelectorAll("input, select, textarea")) {
      if (this.refused.get(input) === purposeOf(input)) input.ariaInvalid = "true";
      else if (input !== this.typing && !this.channel.holds(input)) this.restore(input);
    }
  }

  placeFocus(focused, heir) {
    if (focused && !this.root.getRootNode().activeElement)
      (focused.isConnected ? focused : heir())?.focus({ preventScroll: true });
  }

  unmount() {
    clearTimeout(this.resting);
    this.resizing.disconnect();
    this.listening.abort();
    this.channel.close();
  }
}

// A small figure grows to fill its box. One that would have to shrink much keeps its size, and scrolls.
function fitFigures(root) {
  shrinkToFit(root);
  const unit = seenScale();
  root.parentElement.style.setProperty("--unit", unit);
  for (const box of root.querySelectorAll("[data-fit]")) {
    const [width, height] = box.dataset.fit.split(" ").map(Number);
    const room = Math.min((box.offsetWidth - 8 * unit) / width, (box.offsetHeight - 4) / height);
    const zoom = room < 0.86 * unit ? 0.97 * unit : Math.min(room, 1.45 * unit);
    root.parentElement.style.setProperty("--fit", Math.floor(zoom * 100) / 100);
  }
}

export default function (component) {
  const parent = component.parentElement;
  parent.surface ??= new Surface(parent);
  parent.surface.update(component);
  return () => {
    parent.surface?.unmount();
    parent.surface = null;
  };
}
