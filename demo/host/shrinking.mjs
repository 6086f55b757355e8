// Text that overflows its box is shrunk, and never cut. The box's style sheet uses --shrink.

const [STEP, SMALLEST] = [0.93, 0.05];
const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 1;

export function shrinkToFit(root) {
  for (const box of root.querySelectorAll("[data-shrink]")) {
    box.style.removeProperty("--shrink");
    for (let size = STEP; size > SMALLEST && overflows(box); size *= STEP)
      box.style.setProperty("--shrink", size);
  }
}
