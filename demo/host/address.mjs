// The browser's address, which follows the view. demo/workspace/links.py says what goes after the "#".

// A change of address keeps the browser busy for a frame or two, and Safari allows 100 in 30 seconds.
// So it waits for a pause in the editing.
const PAUSE_MS = 320;
const [arrival] = performance.getEntriesByType("navigation");

export class Address {
  /** On a server's first visit, Streamlit rewrites the address and drops its hash. */
  parts = [
    new URLSearchParams(location.search).get("view"),
    (location.hash || new URL(arrival?.name ?? location).hash).slice(1),
  ];
  isReturn = arrival?.type !== "navigate";

  constructor() {
    const push = history.pushState.bind(history);
    // Streamlit adds an entry for every change of its own query, so Back would replay each slide.
    history.pushState = (state, title, address) => {
      const url = this.withView(address);
      if (url.pathname === location.pathname) return history.replaceState(state, title, url);
      this.flush();
      push(state, title, url);
    };
    // Whoever reaches for the reload button or the address bar should find the address up to date.
    for (const event of ["blur", "keyup", "beforeunload"]) addEventListener(event, this.flush);
  }

  show(parts) {
    clearTimeout(this.pending);
    Object.assign(this, { parts, isReturn: true, pending: setTimeout(this.flush, PAUSE_MS) });
  }

  flush = () => {
    const url = this.withView(location.href);
    if (this.pending && url.href !== location.href) history.replaceState(history.state, "", url);
    this.pending = clearTimeout(this.pending);
  };

  withView(address) {
    const [view, hash] = this.parts;
    const url = Object.assign(new URL(address, location.href), { hash });
    view === null ? url.searchParams.delete("view") : url.searchParams.set("view", view);
    return url;
  }
}
