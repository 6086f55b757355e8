// What only the browser knows: the theme, the room on screen and the scroll position.

// The frame holds the page's background colour in a property that draws nothing.
// Out of the document it has no style, so the theme is taken to be the one that was drawn.
function seenTheme(element, drawn) {
  if (!element.isConnected) return drawn;
  const [red, green, blue] = getComputedStyle(element).outlineColor.match(/[\d.]+/g).map(Number);
  return red + green + blue < 384 ? "dark" : "light";
}

// How far the page's type has grown from its size at 1280 x 720.
const seenScale = () => Math.round(parseFloat(getComputedStyle(document.documentElement).fontSize) / 0.7) / 20;

// A small figure grows to fill its box. One that would have to shrink much keeps its size, and scrolls.
function fitFigures(root) {
  const unit = seenScale();
  root.parentElement.style.setProperty("--unit", unit);
  for (const box of root.querySelectorAll("[data-fit]")) {
    const [width, height] = box.dataset.fit.split(" ").map(Number);
    const room = Math.min((box.offsetWidth - 8 * unit) / width, (box.offsetHeight - 4) / height);
    const zoom = room < 0.86 * unit ? 0.97 * unit : Math.min(room, 1.45 * unit);
    root.parentElement.style.setProperty("--fit", Math.floor(zoom * 100) / 100);
  }
}

// Each data-follow box scrolls to its data-here element whenever the box's value changes.
function followSelection(root, followed) {
  for (const box of root.querySelectorAll("[data-follow]")) {
    if (followed.get(box) === box.dataset.follow) continue;
    followed.set(box, box.dataset.follow);
    const here = box.querySelector("[data-here], .arc.selected .frame") ?? box.querySelector(".lit text");
    if (!here) continue;
    const [outer, inner] = [box.getBoundingClientRect(), here.getBoundingClientRect()];
    const style = getComputedStyle(box);
    const pad = (side) => parseFloat(style[`scrollPadding${side}`]) || 0;
    if (inner.left < outer.left + pad("Left") || inner.right > outer.right) {
      box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
    }
    if (inner.top < outer.top + pad("Top")) box.scrollTop -= outer.top + pad("Top") - inner.top + 24;
    else if (inner.bottom > outer.bottom - pad("Bottom")) box.scrollTop += inner.bottom - outer.bottom + pad("Bottom");
  }
}
