// Small things that several modules do to the page.

export const ROOT = new URL("../../", import.meta.url);

/** A new element. Strings among its children stay text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export function button(words, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, words);
}

/** Open a modal dialog that leaves the page once it closes. */
export function openDialog(title, ...children) {
  const top = element(
    "div",
    { className: "rb-dialog-top" },
    element("h2", {}, title),
    button("Close", () => dialog.close()),
  );
  const dialog = element("dialog", { className: "rb-dialog", ariaLabel: title }, top, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
