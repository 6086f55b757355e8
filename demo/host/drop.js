// Files dropped anywhere on the page go to the Open menu. The browser would leave the app to show them.
{
  const button = () => document.querySelector(".st-key-open_menu button");
  const input = () => document.querySelector(".st-key-open_menu_body input[type=file]");
  const isOurs = (event) =>
    event.dataTransfer?.types.includes("Files") && !event.target.closest?.("[data-testid=stFileUploaderDropzone]");

  document.addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  document.addEventListener("drop", async (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    const dropped = new DataTransfer();
    for (const file of event.dataTransfer.files) dropped.items.add(file);
    if (!button()) return;
    if (!input()) button().click();
    for (let tries = 0; tries !== 200 && !input(); tries++) await new Promise((wake) => setTimeout(wake, 50));
    if (!input()) return;
    input().files = dropped.files;
    input().dispatchEvent(new Event("change", { bubbles: true }));
  });
}
