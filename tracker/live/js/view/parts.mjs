// The small controls and marks that several views share.

import { h } from "./dom.mjs";
import { beliefLabel, sentence } from "./labels.mjs";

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

export const meter = (share) => h("span.meter", { style: `--share:${share.toFixed(3)}` });

export function readingText({ name, probability, isHeld }, slot) {
  return h(
    "span.reading",
    { class: [isHeld && "held"] },
    slot && [h("span.about", null, slot), h("span.equals", null, "=")],
    h("span.value", { dir: "auto" }, name),
    h("span.number", null, beliefLabel(probability)),
  );
}

/** `field` is one of the editor's. Enter or leaving the field applies it, and Escape takes it back. */
export function textField(editor, field, label, props) {
  const draft = editor.draft?.name === field.name ? editor.draft : null;
  const apply = ({ target }) => {
    const typed = editor.draft;
    if (typed?.name === field.name && !typed.refusal) editor.type(field, target.value, { final: true });
  };
  return h("input", {
    type: "text",
    "aria-label": label,
    "aria-invalid": draft?.refusal && "true",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    maxlength: 10_000,
    value: draft?.text ?? field.value,
    oninput: ({ target }) => editor.type(field, target.value, { final: false }),
    onblur: apply,
    onkeydown: (event) => {
      if (event.key === "Escape") editor.cancel();
      if (event.key !== "Enter" || event.isComposing) return;
      apply(event);
      // The keyboard on a phone would hide the result.
      if (!editor.draft && matchMedia("(hover: none)").matches) event.target.blur();
    },
    ...props,
  });
}

/** Why the text in one of the fields that `belongs` picks was refused. */
export function refusal({ draft }, belongs) {
  return draft?.refusal && belongs(draft.name) && h("p.refusal", { role: "alert" }, sentence(draft.refusal));
}
