// What reaches the user from outside any view: a line at the foot of the window, and a saved file.

export const banner = (text, className) =>
  Object.assign(document.body.appendChild(document.createElement("p")), {
    className,
    title: "Dismiss",
    role: "alert",
    textContent: `${text}  ×`,
    onclick: ({ target }) => target.remove(),
    style: `position:fixed;z-index:9999999;inset:auto 0 0;margin:0;padding:.6em 1em;cursor:pointer;
      background:#7a3e00;color:#fff;font:15px system-ui;text-align:center`,
  });

export function saveFile(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveJson = (stem, text) =>
  saveFile(new Blob([text], { type: "application/json" }), `${stem}.json`);
