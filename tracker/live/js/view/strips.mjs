// Vectors as strips of colour, with the units in a block for each slot.

import { h } from "./dom.mjs";

const SHADES = 255;
const palettes = new Map();

/** Each shade as the four bytes of a pixel. */
function palette(ramp) {
  if (!palettes.has(ramp)) {
    const stops = ramp.map((colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)));
    const bytes = Uint8ClampedArray.from({ length: 4 * SHADES }, (_, index) => {
      const [channel, position] = [index % 4, ((index >> 2) * (stops.length - 1)) / (SHADES - 1)];
      const low = Math.min(Math.floor(position), stops.length - 2);
      const [from, to] = [stops[low][channel], stops[low + 1][channel]];
      return channel === 3 ? 255 : from + (to - from) * (position - low);
    });
    palettes.set(ramp, new Uint32Array(bytes.buffer));
  }
  return palettes.get(ramp);
}

const isSame = (a, b) => a === b || a.every((value, unit) => value === b[unit]);

/** `order` names the unit at each place, and is negative in a gap. Gates span 0…1, and the rest −1…1. */
export function strip(values, { isGate, label, ramps }, order, theme) {
  const ramp = ramps[theme];
  const paint = (canvas) => {
    const { shown } = canvas;
    // A drag leaves most strips as they were.
    if (shown?.ramp === ramp && shown.order === order && isSame(shown.values, values)) return;
    canvas.shown = { ramp, order, values };
    const [image, colours] = [new ImageData(order.length, 1), palette(ramp)];
    const pixels = new Uint32Array(image.data.buffer);
    for (let place = 0; place < order.length; place++) {
      if (order[place] < 0) continue;
      const position = isGate ? values[order[place]] : (values[order[place]] + 1) / 2;
      pixels[place] = colours[Math.round(Math.min(Math.max(position, 0), 1) * (SHADES - 1))];
    }
    canvas.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  };
  return h("canvas.strip", { width: order.length, height: 1, role: "img", "aria-label": label, paint });
}

/** It runs from the least change to the most. */
export function scale({ ends: [low, high], ramps, symbol }, theme) {
  const colours = low.startsWith("1") ? [...ramps[theme]].reverse() : ramps[theme];
  const ramp = h("i", { style: `background:linear-gradient(to right,${colours})` });
  // Beside bars of 1 − z, the ends' values of z would confuse, so a word stands alone.
  const [left, right] = [low, high].map((end) => end.split(" ").at(-1));
  return h("span.scale", null, h("b", null, symbol), left, ramp, right);
}
