// Views describe elements, and `patch` makes the live ones match, keeping them and so their focus.
// Text only ever becomes a text node, so markup in a word stays text.

const SVG_TAGS = new Set(["svg", "path", "circle"]);

/** `selector` is like "div.row.lit". Children may be nested lists, and those that are false or null are left out. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const named = [...classes, ...(props?.class ?? [])].filter(Boolean).join(" ");
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  return {
    tag,
    key: `${selector} ${props?.key ?? ""}`,
    props: { ...props, key: null, class: named || null },
    children: kept.map((child) => (child.tag ? child : { key: "", text: String(child) })),
  };
}

export function patch(parent, children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const { key } = node.drawn ?? {};
    if (spare.has(key)) spare.get(key).push(node);
    else spare.set(key, [node]);
  }
  const nodes = children.map((child) => spare.get(child.key)?.shift() ?? created(child));
  for (const node of [...spare.values()].flat()) node.remove();

  let place = parent.firstChild;
  nodes.forEach((node, index) => {
    update(node, children[index]);
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  });
}

function created({ tag }) {
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

function update(node, next) {
  const before = node.drawn;
  node.drawn = next;
  if (!next.tag) {
    if (before?.text !== next.text) node.data = next.text;
    return;
  }
  const { paint, value, ...props } = next.props;
  for (const name in before?.props) if (!(name in next.props)) set(node, name, null);
  for (const name in props) if (props[name] !== (before?.props[name] ?? null)) set(node, name, props[name]);
  patch(node, next.children);
  if (value !== undefined && node.value !== String(value)) node.value = value;
  paint?.(node);
}

function set(node, name, value) {
  if (name.startsWith("on")) node[name] = value;
  else if (value === null || value === undefined || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
