// A link, with a button that copies it.

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".link") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "link";
  root.innerHTML = '<input readonly aria-label="Link to this view"><button type="button" aria-live="polite">Copy link</button>';
  const [field, button] = root.children;
  field.value = data;
  field.onfocus = () => field.select();
  button.onclick = async () => {
    field.select();
    // Over plain HTTP, as from a laptop to an audience, there is no navigator.clipboard.
    const copied = await (navigator.clipboard?.writeText(data).then(() => true, () => false) ?? document.execCommand("copy"));
    button.textContent = copied ? "✓ Copied" : "Press Ctrl+C";
    if (copied) button.focus();
  };
  // A key can edit while this menu is open, and then the link is asked for again.
  const refresh = ({ detail }) => {
    if (detail !== root.workspace) setTriggerValue("stale", (root.workspace = detail));
  };
  removeEventListener("workspacekept", root.refresh);
  addEventListener("workspacekept", (root.refresh = refresh));
  return () => removeEventListener("workspacekept", root.refresh);
}
