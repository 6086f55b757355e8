// Numbers as Python packs them: little-endian, in base64.

function decodedBytes(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

// What one unit of a half-precision fraction is worth, for each sign and exponent.
const HALF_STEPS = Float32Array.from(
  { length: 64 },
  (_, high) => (high & 32 ? -1 : 1) * 2 ** (Math.max(high & 31, 1) - 25),
);

function fromHalves(halves) {
  const floats = new Float32Array(halves.length);
  for (let index = 0; index < halves.length; index++) {
    const bits = halves[index];
    floats[index] = HALF_STEPS[bits >> 10] * ((bits & 1023) + (bits & 0x7c00 ? 1024 : 0));
  }
  return floats;
}

const READERS = {
  float32: (buffer) => new Float32Array(buffer),
  float16: (buffer) => fromHalves(new Uint16Array(buffer)),
  // Enough for a colour: −127 to 127 stand for −1 to 1.
  int8: (buffer) => Float32Array.from(new Int8Array(buffer), (shade) => shade / 127),
};

export const unpacked = ({ type, data }) => READERS[type](decodedBytes(data).buffer);
