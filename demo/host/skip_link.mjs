// The page's first Tab stop leads straight to the score of the selected word.
const skipLink = Object.assign(document.createElement("button"), {
  className: "skip-link",
  textContent: "Skip to the selected word’s score",
  onclick: () => dispatchEvent(new Event("skiptoscore")),
});
document.body.prepend(skipLink);
