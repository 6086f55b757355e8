// Streamlit calls the default export on every change of data or theme.

const REST_MS = 250;
const NARROW_PX = 700;
const purposeOf = (input) => input.dataset.do + input.defaultValue;

class Surface {
  shown = new Map();
  followed = new WeakMap();
  refused = new WeakMap();

  constructor(parent) {
    this.frame = parent.appendChild(document.createElement("div"));
    this.frame.style.outlineColor = "var(--st-background-color)";
    this.root = this.frame.appendChild(document.createElement("div"));
    this.root.className = "surface";
    this.outbox = new Outbox((batch) => this.setStateValue("commands", batch));
    listenToPointer(this);
    listenToKeys(this);
    this.resizing = new ResizeObserver(() => (fitFigures(this.root), this.reportAppearance()));
    this.resizing.observe(this.root);
  }

  post(command, origin) {
    this.outbox.add(command, origin);
    this.root.dataset.busy = true;
  }

  send(element, more = {}) {
    if (element.dataset.thenFocus) this.wantsFocus = element.dataset.thenFocus;
    this.post({ ...commandOf(element), ...more }, element);
  }

  commit(input) {
    this.typing = null;
    this.refused.delete(input);
    this.send(input, { value: input.type === "checkbox" ? input.checked : input.value });
  }

  abandon(input) {
    this.typing = null;
    this.refused.delete(input);
    input.ariaInvalid = null;
    restoreInput(input);
  }

  update({ data, setStateValue }) {
    const { root, outbox } = this;
    this.setStateValue = setStateValue;
    this.data = data;
    const refused = outbox.receive(data.receipt);
    if (refused?.type === "text") this.refused.set(refused, purposeOf(refused));
    for (const [name, colour] of Object.entries(data.colours)) root.style.setProperty(`--${name}`, colour);
    const focused = root.getRootNode().activeElement;
    const heir = focused && heirOf(focused, root);
    this.showRegions(data.regions);
    this.settleInputs();
    placeTabStops(root);
    this.placeFocus(focused, heir);
    fitFigures(root);
    followSelection(root, this.followed);
    root.dataset.theme = data.theme;
    root.dataset.busy = outbox.waiting.length > 0;
    this.reportAppearance();
    clearTimeout(this.resting);
    const later = root.querySelector("[data-later]");
    if (later) this.resting = setTimeout(() => this.send(later, { unasked: true }), REST_MS);
  }

  reportAppearance() {
    const { data, outbox } = this;
    if (!data || outbox.holds(this)) return;
    const [theme, scale, narrow] = [seenTheme(this.frame, data.theme), seenScale(), innerWidth < NARROW_PX];
    if (theme !== data.theme || scale !== data.scale) this.post({ do: "appearance", theme, scale, unasked: true }, this);
    if (narrow !== data.narrow) this.post({ do: "window", narrow, unasked: true }, this);
  }

  showRegions(regions) {
    for (const [name, { element }] of this.shown) {
      if (!(name in regions) && this.shown.delete(name)) element.remove();
    }
    let previous = null;
    for (const [name, html] of Object.entries(regions)) {
      if (!this.shown.has(name)) {
        const element = Object.assign(document.createElement("div"), { className: name });
        previous ? previous.after(element) : this.root.prepend(element);
        this.shown.set(name, { element });
      }
      const region = this.shown.get(name);
      if (region.html !== html) patchRegion(region.element, (region.html = html));
      previous = region.element;
    }
  }

  // What is being typed, is on its way, or was refused stays as the user left it, until the field is about something else.
  settleInputs() {
    const active = this.root.getRootNode().activeElement;
    if (this.typing !== active) this.typing = null;
    for (const input of this.root.querySelectorAll("input, select")) {
      if (this.refused.get(input) === purposeOf(input)) input.ariaInvalid = "true";
      else if (input !== this.typing && !this.outbox.holds(input)) this.refused.delete(input), restoreInput(input);
    }
  }

  placeFocus(focused, heir) {
    if (focused && !this.root.getRootNode().activeElement) (focused.isConnected ? focused : heir())?.focus({ preventScroll: true });
    if (!this.wantsFocus || this.outbox.waiting.length) return;
    const field = this.root.querySelector(this.wantsFocus);
    this.wantsFocus = null;
    field?.focus();
    field?.select?.();
  }

  unmount() {
    this.outbox.stop();
    dispatchEvent(new CustomEvent("surfaceclosed", { detail: this.outbox.client }));
    clearTimeout(this.resting);
    this.resizing.disconnect();
    document.removeEventListener("keydown", this.onShortcut);
    removeEventListener("skiptoscore", this.onSkip);
    this.frame.remove();
  }
}

export default function (component) {
  const parent = component.parentElement;
  parent.surface ??= new Surface(parent);
  parent.surface.update(component);
  return () => {
    parent.surface?.unmount();
    delete parent.surface;
  };
}
