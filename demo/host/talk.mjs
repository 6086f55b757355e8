// The talk's keys and the presenter's window, in the app. The server sends the notes only while that is open.

import { inShadow, listenToTalk } from "./talk_keys.mjs";

const talk = () => inShadow(".st-key-talk", ".surface");

const presenter = listenToTalk(talk, () => {
  const prompter = talk()?.querySelector(".prompter button");
  if (prompter?.dataset.prompt) return JSON.parse(prompter.dataset.prompt);
  if (talk()?.dataset.busy === "false") prompter.click();
});
addEventListener("surfacedrawn", () => talk() && presenter.follow());

// The editor opens at the slide in view. Lines wrap, so its place is measured with only the text above it.
let editor;
addEventListener("surfacedrawn", () => {
  const before = editor;
  editor = talk()?.querySelector("textarea");
  if (!editor || editor === before) return;
  const text = editor.value;
  const above = text.split("\n", Number(editor.dataset.line)).join("\n");
  editor.value = above;
  const top = editor.scrollHeight - editor.clientHeight;
  editor.value = text;
  editor.setSelectionRange(above.length + 1, above.length + 1);
  editor.scrollTop = top > 0 ? top + (2 * editor.clientHeight) / 3 : 0;
});
