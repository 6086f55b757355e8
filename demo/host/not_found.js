// Streamlit has reported the page as missing, and then found it after all.
for (const dialog of document.querySelectorAll("[data-testid=stDialog]")) {
  if (dialog.textContent.includes("Page not found")) dialog.querySelector("button")?.click();
}
