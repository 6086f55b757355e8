// The presenter's window: the notes, the next slide and the time. The talk's own window writes it.

import { tabStorage } from "../../tracker/live/js/state/store.mjs";
import { shrinkToFit } from "./shrinking.mjs";

const BEGAN = "presenter began";
const STYLE = `
html:has(body) { font-size: calc(42vw / 64) !important; --side: 3rem; }
body { display: grid; grid-template: auto auto 1fr / 1fr 64rem; gap: 2vw 3vw; height: 100vh; margin: 0; padding: 3vw;
  background: var(--surface); color: var(--text); font: max(16px, 2vw) / 1.4 var(--st-font, system-ui), system-ui; }
body > article { grid-row: 1 / -1; overflow: auto; }
body > article :is(p, ul, ol) { margin-bottom: .7em; }
body > button { padding: 0; font-size: 1.6em; font-variant-numeric: tabular-nums; text-align: start; }
body > .late { color: var(--warning); }
body > div.surface { position: relative; height: 36rem; outline: 1px solid var(--line); pointer-events: none; }
body figure.narrow { display: none; }
body figure:not(.narrow) { display: block; }`;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export class Presenter {
  /** `prompt()` gives the slide's place, its notes and the next slide as HTML, and the talk's minutes. */
  constructor(findTalk, prompt) {
    Object.assign(this, { findTalk, prompt });
    setInterval(() => this.tick(), 500);
  }

  get isOpen() {
    return this.window?.closed === false;
  }

  open() {
    this.window = window.open("", "presenter", "popup,width=1000,height=560");
    if (!this.window) return tabStorage.setItem(BEGAN, "");
    if (!tabStorage.getItem(BEGAN)) tabStorage.setItem(BEGAN, Date.now());
    const [page, talk] = [this.window.document, this.findTalk()];
    const styles = [...talk.getRootNode().querySelectorAll("style")].map((each) => each.textContent);
    page.open();
    page.write(`<!doctype html><title>Notes</title><style></style><article></article>
      <button title="Start the clock again"></button><div class="surface"><div class="slide"></div></div>`);
    page.close();
    page.querySelector("style").textContent = styles.join("\n") + STYLE;
    page.querySelector("button").onclick = () => tabStorage.setItem(BEGAN, Date.now());
    // A clicker's keys go to whichever window has the focus.
    page.addEventListener("keydown", (event) => {
      if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    });
    this.follow();
  }

  /** After a reload of the talk, it takes its window up again. */
  follow() {
    if (this.window === undefined && tabStorage.getItem(BEGAN)) return this.open();
    const prompt = this.isOpen && this.prompt();
    if (!prompt) return;
    const page = this.window.document;
    page.documentElement.style.cssText = this.findTalk().style.cssText;
    page.querySelector("article").innerHTML = prompt.notes || "<p>This slide has no notes.</p>";
    page.querySelector(".slide").innerHTML = prompt.next || "<h1>The end</h1>";
    shrinkToFit(page);
    this.shown = prompt;
    this.tick();
  }

  tick() {
    if (this.window?.closed) tabStorage.setItem(BEGAN, "");
    if (!this.isOpen || !this.shown) return;
    const seconds = (Date.now() - tabStorage.getItem(BEGAN)) / 1000;
    const planned = 60 * this.shown.minutes?.replace(",", ".");
    const button = this.window.document.querySelector("body > button");
    button.textContent = `Slide ${this.shown.place} · ${clock(seconds)}${planned ? ` of ${clock(planned)}` : ""}`;
    button.classList.toggle("late", seconds > planned);
  }
}
