// Starts the stand-alone page. Unless it was given a theme, it has the visitor's.

import { Live } from "./live.mjs";

const contents = JSON.parse(document.getElementById("contents").textContent);
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => contents.theme ?? (dark.matches ? "dark" : "light");
const live = new Live(document.body, contents, { host: "page", theme: theme() });
dark.addEventListener("change", () => live.setTheme(theme()));
