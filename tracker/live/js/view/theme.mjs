/** A host's theme shows in the colour of its text. Out of the document, an element has none. */
export function themeAround(element) {
  const [red, green, blue] = getComputedStyle(element)
    .color.match(/[\d.]+/g)
    ?.map(Number) ?? [0, 0, 0];
  return red + green + blue > 384 ? "dark" : "light";
}
