// Streamlit takes a field's text once it has lost the focus, and Escape would remove a menu's field before that.
const MENU_FIELD = "[data-testid=stPopoverBody] :is(textarea, [data-testid=stTextInput] input)";

function leaveFieldFirst(event) {
  if (event.key !== "Escape" || event.isComposing || !event.target.matches?.(MENU_FIELD)) return;
  event.stopImmediatePropagation();
  event.target.blur();
  setTimeout(() => document.querySelector("[data-testid=stPopoverButton][aria-expanded=true]")?.click());
}
addEventListener("keydown", leaveFieldFirst, true);

// Pasted text is in no dialog until it has been read, and so is not kept.
let hasUnreadText = false;
addEventListener("input", ({ target }) => {
  if (target.matches?.(".st-key-pasted_text textarea")) hasUnreadText = target.value.trim() !== "";
});
addEventListener("click", ({ target }) => {
  if (target.closest?.(".st-key-read_pasted")) hasUnreadText = false;
});
addEventListener("beforeunload", (event) => hasUnreadText && event.preventDefault());
