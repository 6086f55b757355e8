// Streamlit calls the default export on every change of data or theme.

const REST_MS = 250;

class Surface {
  shown = new Map();
  followed = new WeakMap();

  constructor(parent) {
    this.frame = parent.appendChild(document.createElement("div"));
    this.frame.style.outlineColor = "var(--st-background-color)";
    this.root = this.frame.appendChild(document.createElement("div"));
    this.root.className = "surface";
    this.outbox = new Outbox((batch) => this.setStateValue("commands", batch));
    listenToPointer(this);
    listenToKeys(this);
    this.resizing = new ResizeObserver(() => fitFigures(this.root));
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
    this.committed = input;
    this.send(input, { value: input.type === "checkbox" ? input.checked : input.value });
  }

  abandon(input) {
    this.typing = null;
    restoreInput(input);
  }

  update({ data, setStateValue }) {
    const { root, outbox } = this;
    this.setStateValue = setStateValue;
    outbox.receive(data.receipt);
    for (const [name, colour] of Object.entries(data.colours)) root.style.setProperty(`--${name}`, colour);
    const focused = root.getRootNode().activeElement;
    this.showRegions(data.regions);
    this.settleInputs();
    placeTabStops(root);
    this.placeFocus(focused);
    fitFigures(root);
    followSelection(root, this.followed);
    root.dataset.theme = data.theme;
    root.dataset.busy = outbox.waiting.length > 0;
    const [theme, scale] = [seenTheme(this.frame, data.theme), seenScale()];
    const misjudged = theme !== data.theme || scale !== data.scale;
    if (misjudged && !outbox.holds(this)) this.post({ do: "appearance", theme, scale, unasked: true }, this);
    clearTimeout(this.resting);
    const later = root.querySelector("[data-later]");
    if (later) this.resting = setTimeout(() => this.send(later, { unasked: true }), REST_MS);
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

  // What is being typed, is on its way, or was just refused stays as the user left it.
  settleInputs() {
    const active = this.root.getRootNode().activeElement;
    if (this.root.querySelector("[role=alert]") && this.committed === active && active?.type === "text") {
      this.typing = active;
    }
    if (this.typing !== active) this.typing = null;
    for (const input of this.root.querySelectorAll("input, select")) {
      if (input !== this.typing && !this.outbox.holds(input)) restoreInput(input);
    }
  }

  placeFocus(focused) {
    if (focused?.isConnected && !this.root.getRootNode().activeElement) focused.focus({ preventScroll: true });
    if (!this.wantsFocus || this.outbox.waiting.length) return;
    const field = this.root.querySelector(this.wantsFocus);
    this.wantsFocus = null;
    field?.focus();
    field?.select();
  }

  unmount() {
    this.outbox.stop();
    clearTimeout(this.resting);
    this.resizing.disconnect();
    document.removeEventListener("keydown", this.onShortcut);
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
