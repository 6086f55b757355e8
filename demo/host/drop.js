// Files dropped anywhere on the page go to the Open menu. The browser would leave the app to show them.
{
  const button = () => document.querySelector(".st-key-open_menu button");
  const input = () => document.querySelector(".st-key-open_menu_body input[type=file]");
  let watcher;
  const isOurs = (event) =>
    event.dataTransfer?.types.includes("Files") && !event.target.closest?.("[data-testid=stFileUploaderDropzone]");

  document.addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    const dropped = new DataTransfer();
    for (const file of event.dataTransfer.files) dropped.items.add(file);
    if (!button() && !document.querySelector(".st-key-talk")) return;
    let isOpening = false;
    const hand = () => {
      if (!input() && !isOpening && button()) {
        isOpening = true;
        if (button().ariaExpanded !== "true") button().click();
      }
      if (!input()) return;
      watcher.disconnect();
      input().files = dropped.files;
      input().dispatchEvent(new Event("change", { bubbles: true }));
    };
    watcher?.disconnect();
    watcher = new MutationObserver(hand);
    watcher.observe(document.body, { childList: true, subtree: true });
    // In the talk, the menu is in the dialog of this key.
    if (!button()) document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "d", bubbles: true }));
    hand();
  });
}
