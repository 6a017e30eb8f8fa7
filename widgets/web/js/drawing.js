// Puts Python's HTML on the page without disturbing focus, the caret, or the folds that the reader has opened.
import { changedSinceDrawn } from "./fields.js";
import { Idiomorph } from "./idiomorph.js";

const drawn = new WeakMap();
const folded = new WeakMap(); // for each form, the folds that the reader has opened or closed, by title

const titleOf = (summary) => summary.firstChild?.textContent;

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("form[data-calculator] .rb-fold > summary");
  const form = summary?.closest("form");
  if (form) folded.set(form, new Map(folded.get(form)).set(titleOf(summary), !summary.parentElement.open));
});

// A fold of controls opens for an error, and must not close on the reader who is mending it.
const beforeAttributeUpdated = (name, node, change) =>
  !(name === "open" && change === "remove" && node.matches(".rb-more"));

function morph(form, name, html) {
  const target = part(form, name);
  // Controls may differ from what was drawn, since the reader changes them too.
  if (drawn.get(target) === html && !Object.keys(changedSinceDrawn(target)).length) return;
  drawn.set(target, html);
  Idiomorph.morph(target, html, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated } });
  for (const summary of target.querySelectorAll(".rb-fold > summary")) {
    summary.parentElement.open = folded.get(form)?.get(titleOf(summary)) ?? summary.parentElement.open;
  }
}

export const part = (form, name) => form.querySelector(`[data-part=${name}]`);

export function draw(form, parts) {
  const pressed = form.contains(document.activeElement) && document.activeElement.dataset.press;
  for (const [name, html] of Object.entries(parts)) morph(form, name, html);
  if (!pressed) return;
  const usable = [...form.querySelectorAll("[data-press]:enabled")];
  (usable.find((button) => button.dataset.press === pressed) ?? form).focus({ preventScroll: true });
}

/** While a half-typed input has no answer, hold the answer's room, so that the field stays under the finger. */
export function holdHeight(form, holding) {
  const head = part(form, "head");
  head.style.minHeight = holding ? `${head.offsetHeight}px` : "";
}
