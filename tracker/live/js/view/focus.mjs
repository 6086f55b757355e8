// Where the keyboard and the scroll go. The app's other surfaces use the same rules.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A group is one Tab stop, and the arrow keys move among its `members`. Returns whether the key was one. */
export function rove(from, members, key) {
  if (!ARROWS[key]) return false;
  const [across, down] = ARROWS[key];
  const centre = (element) => {
    const box = (element.querySelector(".frame, text") ?? element).getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
  };
  const [x, y] = centre(from);
  let [nearest, least] = [null, Infinity];
  for (const each of members) {
    const [otherX, otherY] = centre(each);
    const ahead = (otherX - x) * across + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * across);
    const distance = ahead + aside * (down ? 0.6 : 1.5);
    if (ahead > (down ? 4 : 20) && distance < least) [nearest, least] = [each, distance];
  }
  nearest?.focus();
  return true;
}

/** Each `data-follow` box scrolls to what is `here` whenever that value changes, and otherwise stays put. */
export function follow(root, here = "[data-here]") {
  for (const box of root.querySelectorAll("[data-follow]")) {
    if (box.followed === box.dataset.follow) continue;
    box.followed = box.dataset.follow;
    const inner = box.querySelector(here)?.getBoundingClientRect();
    if (!inner) continue;
    const [outer, style] = [box.getBoundingClientRect(), getComputedStyle(box)];
    const [left, top, bottom] = ["Left", "Top", "Bottom"].map(
      (side) => Number.parseFloat(style[`scrollPadding${side}`]) || 0,
    );
    if (inner.left < outer.left + left || inner.right > outer.right)
      box.scrollLeft += (inner.left + inner.right - outer.left - left - outer.right) / 2;
    if (inner.top < outer.top + top || inner.bottom > outer.bottom - bottom)
      box.scrollTop += (inner.top + inner.bottom - outer.top - top - outer.bottom + bottom) / 2;
  }
}
