// Streamlit takes a field's text once it has lost the focus, and Escape would remove a menu's field before that.
const MENU_FIELD = "[data-testid=stPopoverBody] :is(textarea, [data-testid=stTextInput] input)";

function leaveFieldFirst(event) {
  if (event.key !== "Escape" || event.isComposing || !event.target.matches?.(MENU_FIELD)) return;
  event.stopImmediatePropagation();
  event.target.blur();
  setTimeout(() => document.querySelector("[data-testid=stPopoverButton][aria-expanded=true]")?.click());
}
addEventListener("keydown", leaveFieldFirst, true);

addEventListener("input", ({ target }) => {
  if (target.matches?.(".st-key-pasted_text textarea"))
    globalThis.keeper.menus.set("pasted", { text: target.value });
});
