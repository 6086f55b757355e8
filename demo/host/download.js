// Previews a figure, and saves it, offline. The SVG of a chart and every PNG are made here; the server makes the rest when asked.

import { saveFile } from "../../tracker/live/js/window.mjs";

const PNG_SCALE = 4;
// Every current browser can make a canvas of this size.
const LONGEST_SIDE = 16000;
const MOST_PIXELS = 16e6;
const CHART_SIZE = { width: 720, height: 360 };
const SVG = "image/svg+xml";
const KINDS = { svg: "SVG", png: "PNG", pdf: "PDF", tex: "TikZ", dot: "DOT" };

async function chartSvg({ chart, caption, ink }) {
  for (let waited = 0; !window.Plotly; waited++) {
    if (waited > 300) throw new Error("Plotly has not loaded yet. Open this menu again.");
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const height = chart.layout.width ? chart.layout.height + 28 : Math.max(CHART_SIZE.height, chart.layout.height ?? 0);
  const width = chart.layout.width ?? CHART_SIZE.width;
  const margin = Object.fromEntries([..."lrtb"].map((side) => [side, (chart.layout.margin?.[side] ?? 40) + 14]));
  const figure = structuredClone({ ...chart, layout: { ...chart.layout, margin } });
  const svg = await window.Plotly.toImage(figure, { width, height, format: "svg", imageDataOnly: true });
  return caption ? withCaption(svg, caption, ink, chart.layout) : svg;
}

function withCaption(svg, caption, ink, layout) {
  const root = new DOMParser().parseFromString(svg, SVG).documentElement;
  const add = (name, attributes) => {
    const element = root.appendChild(document.createElementNS(root.namespaceURI, name));
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const lines = caption.match(/\S.{0,115}(?=\s|$)|\S+/g) ?? [];
  const [top, more] = [root.height.baseVal.value, 16 * lines.length + 10];
  add("rect", { y: top - 1, width: "100%", height: more + 1, fill: layout.paper_bgcolor });
  const style = { x: 16, fill: ink, "font-size": 12, "font-family": layout.font?.family ?? "sans-serif" };
  lines.forEach((line, row) => (add("text", { ...style, y: top + 10 + 16 * row }).textContent = line));
  root.setAttribute("height", top + more);
  root.setAttribute("viewBox", `0 0 ${root.width.baseVal.value} ${top + more}`);
  return new XMLSerializer().serializeToString(root);
}

async function png(image) {
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  if (scale < 1) throw new Error("This figure is too large for a PNG. The SVG has all of it.");
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function sent({ base64, refusal }) {
  if (refusal) throw new Error(refusal);
  return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type: "application/octet-stream" });
}

function build(parent) {
  const root = parent.appendChild(Object.assign(document.createElement("div"), { className: "files" }));
  const button = (kind) => `<button type="button" value="${kind}" aria-label="Download ${KINDS[kind]}">↓ ${KINDS[kind]}</button>`;
  root.innerHTML = `<img><div class="buttons">${Object.keys(KINDS).map(button).join("")}</div><p role="alert" hidden></p>`;
  return root;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".files") ?? build(parentElement);
  const [image, alert] = [root.querySelector("img"), root.querySelector("p")];
  const report = (error) => Object.assign(alert, { textContent: error.message, hidden: false });
  const drawn = Promise.resolve(data.svg ?? chartSvg(data)).then((text) => {
    const blob = new Blob([text], { type: SVG });
    if (root.drawn !== drawn) return blob;
    URL.revokeObjectURL(image.src);
    Object.assign(image, { src: URL.createObjectURL(blob), alt: `Preview: ${data.title}` });
    root.dataset.ready = data.name;
    return blob;
  });
  root.drawn = drawn;
  drawn.catch(report);
  const deliver = (made, kind) => made.then((blob) => saveFile(blob, `${data.name}.${kind}`), report);
  alert.hidden = true;
  if (data.file && root.asked === data.file.id) {
    root.asked = null;
    deliver(sent(data.file), data.file.kind);
  }
  const makers = {
    svg: () => drawn,
    png: () => drawn.then(() => png(image)),
  };
  for (const button of root.querySelectorAll("button")) {
    const kind = button.value;
    button.hidden = !makers[kind] && !data.kinds.includes(kind);
    button.onclick = () =>
      makers[kind] ? deliver(makers[kind](), kind) : setTriggerValue("asked", { kind, id: (root.asked = String(Math.random())) });
  }
}
