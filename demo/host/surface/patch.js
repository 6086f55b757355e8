// Makes the live elements match new HTML while keeping them, and so their focus and scroll position.

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function patchRegion(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // Figures get their size from --fit, and not by CSS zoom, which WebKit leaves out of its rectangles.
  for (const svg of template.content.querySelectorAll("[data-fit] svg:not(svg svg)")) {
    const scaled = (side) => `${side}:calc(${parseFloat(svg.getAttribute(side))}px * var(--scale, var(--fit, 1)));`;
    svg.setAttribute("style", `${svg.getAttribute("style") ?? ""};zoom:1;${scaled("width")}${scaled("height")}`);
  }
  patchChildren(region, template.content);
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    spare.has(key) ? spare.get(key).push(child) : spare.set(key, [child]);
  }
  const pairs = [...wanted.childNodes].map((next) => [spare.get(keyOf(next))?.shift(), next]);
  for (const unused of spare.values()) unused.forEach((node) => node.remove());

  let place = parent.firstChild;
  for (const [old, next] of pairs) {
    const node = old ?? next;
    if (old) patchNode(old, next);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

function patchNode(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  if (node.isEqualNode(next)) return;
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, next);
}

// An input's live value parts from its attribute once it has been touched.
function restoreInput(input) {
  if (input.type === "checkbox") input.checked = input.defaultChecked;
  else if (input.nodeName === "SELECT") input.value = input.querySelector("[selected]")?.value ?? input.value;
  else if (input.value !== input.defaultValue) input.value = input.defaultValue;
}
