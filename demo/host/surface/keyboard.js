// A row of tabs, or a group marked data-rove, is one tab stop, and the arrow keys move about inside it.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GROUPS = "[data-rove], .tabs nav";
const ROVING = "[data-do][tabindex], nav > button";
const SCORE_KEYS = { "+": 0.05, "=": 0.05, "-": -0.05 };

function listenToKeys(surface) {
  surface.root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const group = target.closest(GROUPS);
    if (target.type === "text") {
      if (key === "Escape") surface.abandon(target);
    } else if (group && ARROWS[key]) {
      neighbour(target, group, ...ARROWS[key])?.focus();
      event.preventDefault();
    } else if (target.dataset.score && SCORE_KEYS[key]) {
      surface.post({ ...rescoring(target), value: clamp(Number(target.dataset.score) + SCORE_KEYS[key], 0, 1).toFixed(2) });
    } else if (target.matches(".arc.selected") && key === "Enter" && scoreSlider(surface.root)) {
      scoreSlider(surface.root).focus();
    } else if (target instanceof SVGElement && target.dataset.do && (key === "Enter" || key === " ")) {
      surface.send(target);
      event.preventDefault();
    }
  });

  surface.onShortcut = (event) => {
    const field = event.composedPath()[0];
    // Text that is still being typed has the browser's own undo.
    const inText = surface.root.contains(field) ? field === surface.typing : field.matches?.("textarea, input");
    if (!(event.ctrlKey || event.metaKey) || inText) return;
    const keys = `${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
    const button = [...surface.root.querySelectorAll("[data-shortcut]")].find((each) =>
      each.dataset.shortcut.split(" ").includes(keys),
    );
    if (!button) return;
    event.preventDefault();
    surface.send(button);
  };
  document.addEventListener("keydown", surface.onShortcut);
  surface.onSkip = () => (scoreSlider(surface.root) ?? surface.root.querySelector(".arc.selected"))?.focus();
  addEventListener("skiptoscore", surface.onSkip);
}

const scoreSlider = (root) => root.querySelector("[data-here] [type=range]");

// Finds, after a redraw, where the focus goes if its element has gone: to one like it, or else to its region.
function heirOf(element, root) {
  const region = [...root.children].find((each) => each.contains(element));
  if (!region) return () => null;
  const kindOf = (each) => each.nodeName + each.type + (each.dataset.do ? commandOf(each).do : "");
  const kind = kindOf(element);
  const alike = () => [...region.querySelectorAll(element.localName)].filter((each) => kindOf(each) === kind);
  const place = element.localName === "button" ? alike().indexOf(element) : 0;
  const stop = "button:not([tabindex='-1']), input, [tabindex='0']";
  return () => alike()[place] ?? alike().at(-1) ?? (region.isConnected ? region : root).querySelector(stop);
}

function neighbour(from, group, across, down) {
  const centre = (element) => {
    const box = (element.querySelector(".frame, text") ?? element).getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height / 2];
  };
  const [x, y] = centre(from);
  let nearest = null;
  let least = Infinity;
  for (const each of group.querySelectorAll(ROVING)) {
    const [otherX, otherY] = centre(each);
    const ahead = (otherX - x) * across + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * across);
    const distance = ahead + aside * (down ? 0.6 : 1.5);
    const inLine = down ? ahead > 4 : ahead > 20;
    if (inLine && distance < least) [nearest, least] = [each, distance];
  }
  return nearest;
}

function placeTabStops(root) {
  for (const group of root.querySelectorAll(GROUPS)) {
    const members = [...group.querySelectorAll(ROVING)];
    const stop = members.findLast((each) => each.matches("[aria-pressed=true], [aria-current=true]")) ?? members[0];
    for (const each of group.querySelectorAll('[tabindex="0"], nav > button')) each.tabIndex = -1;
    if (stop) stop.tabIndex = 0;
  }
}
