// Vectors as strips of colour, with the units in a block for each slot.

import { h, remembered } from "./dom.mjs";

const SHADES = 255;
const HEADER_WORDS = 30;
const palettes = new Map();

/** Each shade as the four bytes of a pixel: blue, green, red and opacity. */
function palette(ramp) {
  if (!palettes.has(ramp)) {
    const stops = ramp.map((colour) => [5, 3, 1].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)));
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

/** One row of pixels as a BMP file, with the long header that allows for transparency. */
function bitmap(pixels) {
  const masks = [0xff0000, 0xff00, 0xff, 0xff000000];
  const file = new Uint32Array(HEADER_WORDS + pixels.length);
  const size = 2 + file.byteLength;
  file.set([size, 0, size - pixels.byteLength, 108, pixels.length, 1, 0x200001, 3, 0, 0, 0, 0, 0, ...masks]);
  file.set(pixels, HEADER_WORDS);
  return `data:image/bmp;base64,${btoa(`BM${String.fromCharCode.apply(null, new Uint8Array(file.buffer))}`)}`;
}

/**
 * `order` names the unit at each place, and is negative in a gap. Gates span 0…1, and the rest −1…1.
 * It is an image, as each canvas would be a layer of its own, and dozens of layers slow every frame of a drag.
 */
export function strip(values, { isGate, label, ramps }, order, theme) {
  const ramp = ramps[theme];
  const address = () => {
    const [pixels, colours] = [new Uint32Array(order.length), palette(ramp)];
    for (let place = 0; place < order.length; place++) {
      if (order[place] < 0) continue;
      const position = isGate ? values[order[place]] : (values[order[place]] + 1) / 2;
      pixels[place] = colours[Math.round(Math.min(Math.max(position, 0), 1) * (SHADES - 1))];
    }
    return bitmap(pixels);
  };
  return h("img.strip", { src: remembered(values, [ramp, order], address), alt: label });
}

/** It runs from the least change to the most. */
export function scale({ ends: [low, high], ramps, symbol }, theme) {
  const colours = low.startsWith("1") ? [...ramps[theme]].reverse() : ramps[theme];
  const ramp = h("i", { style: `background:linear-gradient(to right,${colours})` });
  // Beside bars of 1 − z, the ends' values of z would confuse, so a word stands alone.
  const [left, right] = [low, high].map((end) => end.split(" ").at(-1));
  return h("span.scale", null, h("b", null, symbol), left, ramp, right);
}
