// The small controls and marks that several views share.

import { h } from "./dom.mjs";
import { beliefLabel } from "./labels.mjs";

const ICONS = {
  previousTurn: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M15.5 4.5 17 6l-6 6 6 6-1.5 1.5L8 12z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3.5v14H7zM13.5 5H17v14h-3.5z",
  forward: "M8.5 4.5 7 6l6 6-6 6 1.5 1.5L16 12z",
  nextTurn: "M17 5h2v14h-2zM5 5v14l11-7z",
  undo: "M9 4v4h5.5a6 6 0 0 1 0 12H9v-2h5.5a4 4 0 0 0 0-8H9v4L3 9z",
  redo: "M15 4v4H9.5a6 6 0 0 0 0 12H15v-2H9.5a4 4 0 0 1 0-8H15v4l6-5z",
  reset:
    "M12 4a8 8 0 1 1-7.7 10.2l1.9-.6A6 6 0 1 0 7.800 7.800L10.500 10.500H4V4l2.400 2.400A8 8 0 0 1 12 4z",
  new: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  call: "M4 4h16v12H10l-4 4v-4H4zm2 2v8h12V6z",
  inspect:
    "M10 3a7 7 0 0 1 5.600 11.200l5.400 5.400-1.400 1.400-5.400-5.400A7 7 0 1 1 10 3zm0 2a5 5 0 1 0 0 10 5 5 0 0 0 0-10z",
  microphone:
    "M9 5a3 3 0 0 1 6 0v7a3 3 0 0 1-6 0zm-3 7a6 6 0 0 0 12 0h1.600a7.600 7.600 0 0 1-6.800 7.500V22h-1.600v-2.500A7.600 7.600 0 0 1 4.400 12z",
  save: "M11 4h2v7h4l-5 5.500L7 11h4zM5 18h14v2H5z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
  remove: "M9.500 4h5l.5 1.500h4v2H5v-2h4zM6.500 9h2l.6 9h5.800l.6-9h2l-.8 11H7.300z",
  right: "M9.500 18.500 3.500 12.500l2-2 4 4 9-9 2 2z",
};

export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
}

export const button = (props, ...children) => h("button", { type: "button", ...props }, children);

/** A button that takes something away. The second click of a double click would take the next thing too. */
export function removeButton(label, remove, ...children) {
  const onclick = ({ detail }) => detail < 2 && remove();
  return button({ class: ["remove"], "aria-label": label, title: label, onclick }, icon("remove"), children);
}

export const meter = (share, ...marks) =>
  h("span.meter", { style: `background-size:${(100 * share).toFixed(1)}% 100%` }, marks);

export function readingText({ name, probability, isHeld }, lead) {
  return h(
    "span.reading",
    { class: [isHeld && "held"] },
    lead && h("span.about", null, lead),
    h("span.value", { dir: "auto" }, name),
    h("span.number", null, beliefLabel(probability)),
  );
}

/** A symbol that screen readers and the pointer can have spelt out. */
export const sign = (symbol, meaning, look) =>
  h("b.sign", { class: [look], role: "img", title: meaning, "aria-label": meaning }, symbol);

/** One entry of a legend. */
export const key = (look, label, ...mark) => h("span", { key: look }, h("i", { class: [look] }, mark), label);

/** `options` are the texts, and `choose` gets an index. */
export function picker(label, options, chosen, choose) {
  const props = {
    "aria-label": label,
    value: chosen,
    onchange: ({ target }) => choose(target.selectedIndex),
  };
  return h(
    "select",
    props,
    options.map((text, value) => h("option", { value }, text)),
  );
}

export function slider(label, value, most, step, props) {
  const style = `--share:${(value / most).toFixed(2)}`;
  return h("input.slider", {
    type: "range",
    min: 0,
    max: most,
    step,
    value,
    style,
    "aria-label": label,
    ...props,
  });
}

/** `field` is one of fields.mjs. Enter or leaving the field applies it, and Escape takes it back. */
export function textField(editor, field, props) {
  const refused = editor.refused.get(field.key);
  const typed = editor.draft?.field.key === field.key ? editor.draft : refused;
  return h("input", {
    type: "text",
    "aria-label": field.label,
    "aria-invalid": refused && "true",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    value: typed?.text ?? field.shown ?? field.value,
    oninput: ({ target }) => editor.type(field, target.value, { final: false }),
    onblur: () => editor.settle(),
    onkeydown: (event) => {
      if (event.key === "Escape") editor.discard(field.key);
      if (event.key === "Escape" && field.givesKeysBack) event.target.blur();
      if (event.key !== "Enter" || event.isComposing) return;
      if (editor.refused.has(field.key)) editor.type(field, event.target.value, { final: true });
      editor.settle();
      // The keyboard on a phone would hide the result.
      const isDone = field.givesKeysBack || matchMedia("(hover: none)").matches;
      if (isDone && !editor.refused.has(field.key)) event.target.blur();
    },
    ...props,
  });
}
