// Views describe elements, and `patch` makes the live ones match, keeping them and so their focus.
// Text only ever becomes a text node, so markup in a word stays text.

const SVG_TAGS = new Set(["svg", "path", "circle"]);
const NOT_ATTRIBUTES = new Set(["checked", "class", "key", "paint", "value"]);
const selectors = new Map();
const memory = new WeakMap();

/** `selector` is like "div.row.lit". Children may be nested lists, and those that are false or null are left out. */
export function h(selector, props, ...children) {
  if (!selectors.has(selector)) {
    const [tag, ...classes] = selector.split(".");
    selectors.set(selector, { tag, classes: classes.join(" ") });
  }
  let { tag, classes } = selectors.get(selector);
  for (const name of props?.class ?? []) if (name) classes = classes ? `${classes} ${name}` : name;
  const key = props?.key === undefined ? selector : `${selector} ${props.key}`;
  return { tag, key, classes, props: props ?? {}, children: gathered(children, []), text: null, node: null };
}

function gathered(children, kept) {
  for (const child of children) {
    if (Array.isArray(child)) gathered(child, kept);
    else if (child?.tag !== undefined) kept.push(child);
    else if (child || child === 0)
      kept.push({
        tag: "",
        key: "",
        classes: "",
        props: null,
        children: null,
        text: String(child),
        node: null,
      });
  }
  return kept;
}

/** The same descriptions, of markup that Python made. Its attributes are all taken as they are. */
export function described(nodes) {
  return Array.from(nodes, (source) => {
    if (!source.attributes) return gathered([source.data], [])[0];
    const props = Object.fromEntries(Array.from(source.attributes, ({ name, value }) => [name, value]));
    const key = `${source.nodeName} ${props["data-key"] ?? ""}`;
    return { tag: source.nodeName, key, classes: "", props, children: described(source.childNodes), source };
  });
}

/** What `make` gave for `subject`, while all that it `dependsOn` stays the same. `patch` skips what it has seen. */
export function remembered(subject, dependsOn, make) {
  if (!memory.get(subject)?.dependsOn.every((each, at) => each === dependsOn[at]))
    memory.set(subject, { dependsOn, made: make() });
  return memory.get(subject).made;
}

export function patch(parent, children) {
  patchChildren(parent, parent.drawn ?? [], children);
  parent.drawn = children;
}

function patchChildren(parent, before, children) {
  // Most frames of a drag add and remove nothing.
  if (before.length === children.length && children.every(({ key }, index) => key === before[index].key)) {
    for (let index = 0; index < children.length; index++) update(before[index], children[index]);
    return;
  }
  const spare = new Map();
  for (const old of before) {
    if (!spare.has(old.key)) spare.set(old.key, []);
    spare.get(old.key).push(old);
  }
  const olds = children.map(({ key }) => spare.get(key)?.shift());
  for (const { node } of [...spare.values()].flat()) node.remove();

  let place = parent.firstChild;
  children.forEach((child, index) => {
    update(olds[index], child);
    if (child.node === place) place = place.nextSibling;
    else parent.insertBefore(child.node, place);
  });
}

function created({ tag, source }) {
  if (source) return document.importNode(source);
  if (!tag) return document.createTextNode("");
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

function update(before, next) {
  if (before === next) return;
  const node = before?.node ?? created(next);
  next.node = node;
  if (!next.tag) {
    if (before?.text !== next.text) node.data = next.text;
    return;
  }
  const [old, { props }] = [before?.props ?? {}, next];
  if (next.classes !== (before?.classes ?? "")) node.setAttribute("class", next.classes);
  const isAttribute = (name) => next.source || !NOT_ATTRIBUTES.has(name);
  for (const name in old) if (!(name in props) && isAttribute(name)) set(node, name, null);
  for (const name in props) {
    const [was, is] = [old[name], props[name]];
    // A handler is new in each description, and `relay` finds the latest.
    if (is !== was && !(typeof is === "function" && was) && isAttribute(name)) set(node, name, is);
  }
  node.props = props;
  patchChildren(node, before?.children ?? [], next.children);
  if (next.source) return;
  if (props.checked !== undefined) node.checked = props.checked;
  if (props.value !== undefined && node.value !== String(props.value)) node.value = props.value;
  props.paint?.(node);
}

const relay = (event) => event.currentTarget.props[`on${event.type}`](event);

function set(node, name, value) {
  if (name.startsWith("on")) node[value ? "addEventListener" : "removeEventListener"](name.slice(2), relay);
  else if (value === null || value === undefined || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
