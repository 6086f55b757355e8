// The right-hand side of the step's table: a column for each quantity that the cell has.

import { holdProps } from "./altering.mjs";
import { h, remembered } from "./dom.mjs";
import { beliefLabel, readingOf, sentence, signedLabel, wordLabel } from "./labels.mjs";
import { button, meter, readingText } from "./parts.mjs";
import { scale, strip } from "./strips.mjs";

const GRU_QUANTITIES = 4;
const byNumber = new Map();

/** Each method gives one row's cells. */
export class GateCells {
  constructor(live, { step, slot }) {
    const { card, settings, direction } = live.desk;
    const { blocks, order } = card.directions[direction];
    if (!byNumber.has(card.units)) byNumber.set(card.units, [...Array(card.units).keys()]);
    Object.assign(this, { live, card, settings, slot, blocks, pass: step?.passes[direction] });
    this.order = settings.byNumber ? byNumber.get(card.units) : order;
    this.quantities = card.quantities.filter(({ name }) => (settings.enlarged ?? name) === name);
  }

  get looks() {
    const { unit, enlarged, byNumber } = this.settings;
    return [
      this.quantities.length > GRU_QUANTITIES && "crowded",
      unit !== null && "pointed",
      unit === null && !enlarged && !byNumber && "veiled",
    ];
  }

  /** The variables that step.css lays the table out by. */
  get style() {
    const { order, settings } = this;
    const widths = this.quantities.map(
      ({ bars, reads }) => `var(--${bars ? "with-bars" : reads ? "with-reading" : "plain"})`,
    );
    const [from, to] = [order.indexOf(settings.unit), order.lastIndexOf(settings.unit) + 1];
    const unit = `--unit-from:${from / order.length};--unit-to:${to / order.length}`;
    return `--quantities:${widths.join(" ")};--blocks:${this.blocks.length};--asked:${this.slot};--carried:${this.carried(this.pass?.pooled).length};${unit}`;
  }

  /** Under each heading is its scale, or the state that all hypotheses start from. */
  headings() {
    const { live, pass, settings } = this;
    const before = new Map(this.carried(pass?.previous));
    const title = ({ name, meaning, equation, ...quantity }) =>
      button(
        {
          class: ["caption"],
          "aria-pressed": String(name === settings.enlarged),
          title: `${equation}\n${sentence(meaning)} Click to ${settings.enlarged === name ? "see all" : "enlarge"}.`,
          onclick: () => live.set({ enlarged: name === settings.enlarged ? null : name }),
        },
        caption(quantity),
      );
    return this.quantities.map((quantity, column) =>
      h(
        "div.quantity",
        { key: quantity.name, class: [quantity.bars && "with-bars"] },
        h("div.choices", null, (settings.enlarged ? this.card.quantities : [quantity]).map(title)),
        before.has(quantity)
          ? h(
              "div.before",
              null,
              this.reading(quantity, pass.before, "before:"),
              this.strip(quantity, before.get(quantity)),
            )
          : scale(quantity, live.theme),
        this.labels(quantity, column === 0),
      ),
    );
  }

  /** A slot's label makes it the slot in question. */
  labels({ bars }, isStop) {
    const { live, card } = this;
    if (this.settings.byNumber && !bars)
      return h("div.labels.numbers", null, h("span", null, 1), h("span", null, card.units));
    const label = ({ label, short, size }, slot) => {
      const spelt = [h("span.long", null, label), h("span.short", null, short)];
      if (slot === card.slots.length)
        return h("span", { title: `${size} units that belong to no one slot` }, spelt);
      const title = `${label}: ${size} units. Click to read the states for it.`;
      const isAsked = slot === this.slot;
      return button(
        {
          title,
          "aria-pressed": String(isAsked),
          tabindex: isStop && isAsked ? 0 : -1,
          onclick: () => live.set({ slot }),
        },
        spelt,
      );
    };
    return h("div.blocks.labels", { "data-rove": isStop }, this.blocks.map(label));
  }

  /** A drag changes no gate of its own step. */
  hypothesis(gates, { word, key }, selected) {
    const { card, live, order, slot } = this;
    const { unit, enlarged, interventions } = this.settings;
    const dependsOn = [card, order, slot, unit, enlarged, interventions, live.theme, key === selected];
    return remembered(gates, dependsOn, () => this.gateCells(gates, word, key === selected));
  }

  gateCells(gates, word, isSelected) {
    const { card, live } = this;
    const bar = (quantity) => (share, slot) => {
      const hold = holdProps(live, quantity, slot, word);
      const look = slot === this.slot ? "asked" : slot >= card.ontology.goals.length && "grey";
      return h(
        hold ? "button.bar" : "span.bar",
        { class: [look], ...hold, ...(hold && isSelected && slot === this.slot && { tabindex: 0 }) },
        meter(share),
        h("span.number", null, beliefLabel(share)),
      );
    };
    return this.quantities.map((quantity) => {
      const bars = quantity.bars && [
        this.labels(quantity, false),
        h("div.blocks", { "data-rove": true }, gates[quantity.bars].map(bar(quantity))),
      ];
      const reading = this.reading(
        quantity,
        gates[quantity.reads],
        quantity.reads === "state" && `${wordLabel(this.blocks[this.slot].short)} =`,
      );
      return this.cell(quantity, gates.activations[card.quantities.indexOf(quantity)], bars, reading);
    });
  }

  pooled() {
    return this.carried(this.pass.pooled).map(([quantity, values]) =>
      this.cell(quantity, values, this.reading(quantity, this.pass.after, "pooled:")),
    );
  }

  /** The last quantities are those that are pooled and passed on. */
  carried(vectors = []) {
    const pairs = vectors.map((values, index) => [this.card.quantities.at(index - vectors.length), values]);
    return pairs.filter(([quantity]) => this.quantities.includes(quantity));
  }

  cell(quantity, values, ...over) {
    const place = this.quantities.indexOf(quantity) / this.quantities.length;
    const props = { key: quantity.name, class: [quantity.bars && "with-bars"], style: `--place:${place}` };
    return h(
      "div.quantity",
      props,
      h("span.caption", null, caption(quantity)),
      over,
      this.strip(quantity, values),
    );
  }

  reading({ reads }, readings, lead) {
    return (
      reads && readingText(readingOf(readings[this.slot], this.slot < this.card.ontology.goals.length), lead)
    );
  }

  strip(quantity, values) {
    const { live, order } = this;
    const { unit } = this.settings;
    const onclick = ({ currentTarget, clientX }) => {
      const { left, width } = currentTarget.getBoundingClientRect();
      const clicked = order[Math.floor(((clientX - left) / width) * order.length)];
      if (clicked >= 0 && !live.slides) live.set({ unit: clicked === unit ? null : clicked });
    };
    return h(
      "div.vector",
      { class: [!quantity.isGate && "signed"] },
      h("div", { onclick }, strip(values, quantity, order, live.theme)),
      unit !== null &&
        h("output", null, quantity.isGate ? values[unit].toFixed(2) : signedLabel(values[unit])),
    );
  }
}

const caption = ({ label, symbol, role, bars }) => [
  h("span.name", null, label.replace(/ gate$/, ""), label.endsWith(" gate") && h("span.long", null, " gate")),
  ` ${symbol}`,
  h("span.long", null, `${bars ? ":" : ""} ${role}`),
];
