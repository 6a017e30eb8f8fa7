// Puts Python's HTML on the page without disturbing focus, the caret, or the folds that the reader has opened.
import { element } from "./dom.js";
import { changedSinceDrawn, typedSinceDrawn } from "./fields.js";
import { Idiomorph } from "./idiomorph.js";
import { listTerms } from "./terms.js";

const drawn = new WeakMap();
const folded = new WeakMap(); // for each form, the folds that the reader has opened or closed

/** Whether the page is being changed at this moment, so that an event is not the reader's doing. */
export let drawing = false;

function titleOf(summary) {
  const fold = summary.parentElement;
  // The fold around all the working is one fold, whatever it has come to hold.
  return fold.matches(".rb-phone-fold") ? fold.className : fold.id || summary.firstChild?.textContent;
}

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("form[data-calculator] .rb-fold > summary");
  const form = summary?.closest("form");
  if (form) folded.set(form, new Map(folded.get(form)).set(titleOf(summary), !summary.parentElement.open));
});

// A toggle of the book's creature redraws every calculator on the page, above it too.
let held = null;
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, ({ target }) => {
    held = target.closest(".rb-toggle, [data-types]");
  });
}

/** Do `work` so that the control stays under the reader's finger. */
function keepingStill(control, work) {
  const before = control?.getBoundingClientRect().top;
  work();
  if (!control?.getClientRects().length || before < 0 || before > innerHeight) return false;
  const moved = control.getBoundingClientRect().top - before;
  if (!moved) return true;
  const panel = control.closest(".rb-table-main, .rb-table-side"); // these scroll by themselves
  if (panel) {
    panel.scrollBy({ top: moved, behavior: "instant" });
    return true;
  }
  const scrolled = scrollY;
  scrollBy({ top: moved, behavior: "instant" });
  // No scrolling moves what is stuck to an edge of the window.
  if (control.getBoundingClientRect().top - before === moved) scrollTo({ top: scrolled, behavior: "instant" });
  return true;
}

// A fold of controls opens for an error, and must not close on the reader who is mending it.
const beforeAttributeUpdated = (name, node, change) =>
  !(name === "open" && change === "remove" && node.matches(".rb-more, .rb-phone-fold"));

const untouched = (node) =>
  !node.querySelector || !(Object.keys(changedSinceDrawn(node)).length || typedSinceDrawn(node).length);
const beforeNodeMorphed = (old, fresh) =>
  !(old.isEqualNode(fresh) && !old.matches?.("[name], [data-types], option") && untouched(old));

const MORPHING = { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated, beforeNodeMorphed } };

function morph(form, name, html) {
  const target = part(form, name);
  // Controls may differ from what was drawn, since the reader changes them too.
  if (drawn.get(target) === html && untouched(target)) return;
  drawn.set(target, html);
  drawing = true;
  try {
    Idiomorph.morph(target, html, MORPHING);
  } finally {
    drawing = false;
  }
  for (const summary of target.querySelectorAll(".rb-fold > summary")) {
    const fold = summary.parentElement;
    if (!fold.querySelector("[aria-invalid]")) fold.open = folded.get(form)?.get(titleOf(summary)) ?? fold.open;
  }
}

export const part = (form, name) => form.querySelector(`[data-part=${name}]`);

export function draw(form, parts) {
  const focused = form.contains(document.activeElement) && document.activeElement;
  // A board's square keeps the focus, whatever it has come to press.
  const pressed = focused?.role === "gridcell" ? undefined : focused?.dataset?.press;
  keepingStill(held, () => {
    for (const [name, html] of Object.entries(parts)) morph(form, name, html);
    listTerms(form);
  });
  if (!focused || (!pressed && form.contains(document.activeElement))) return;
  const same = [focused, ...form.querySelectorAll("[data-press]")].filter((each) => each.dataset.press === pressed);
  (same.find((each) => each.isConnected && !each.disabled) ?? form).focus({ preventScroll: true });
}

/** Draw an answer of any height so that the control which the reader is `using` stays under their finger. */
export function drawAnswer(form, { parts, answered }, using) {
  const head = part(form, "head");
  head.style.minHeight = answered ? "" : `${head.offsetHeight}px`;
  const asking = form.querySelector("[data-focus]")?.id;
  const inSight = keepingStill(using, () => draw(form, parts));
  const asks = form.querySelector("[data-focus]");
  if (using && asks && asks.id !== asking) asks.focus();
  // A refused press may have its cause far away.
  const fault = using?.dataset.press && part(form, "screen").querySelector("[aria-invalid]");
  if (fault) fault.scrollIntoView({ block: "nearest", behavior: "instant" });
  echo(form, head);
  // A screen that says its own headline is the whole scene, even if the button that led to it has gone.
  if ("scene" in form.dataset && using?.dataset.press && head.querySelector(".rb-said")) {
    part(form, "screen").scrollIntoView({ block: "nearest", behavior: "instant" });
    return;
  }
  if (!(inSight && "scene" in form.dataset)) return;
  // On a screen too short for them all, the later wins.
  const verdicts = head.querySelectorAll("[data-value=correct]");
  // A puzzle's board stays under the finger, so long as its verdict can be seen.
  const isPuzzle = verdicts.length && using.role === "gridcell";
  const wanted = using.dataset.press && !isPuzzle ? [head, part(form, "buttons")] : [];
  if (using.dataset.press || using.dataset.enter) wanted.push(...verdicts);
  for (const each of wanted) each.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Repeat the headline at the top of the screen while the reader works on fields far below it. */
function echo(form, head) {
  if (!form.querySelector(".rb-echo")) {
    const words = element("span", { className: "rb-echoed" });
    const copy = element("div", { className: "rb-echo", ariaHidden: "true" }, element("p", {}, words));
    const mark = element("div");
    head.before(mark, copy);
    const passed = (changes) => copy.toggleAttribute("data-shown", !changes.at(-1).isIntersecting);
    // The headline counts as gone once its top is under the page's bar; anywhere below that, it is in sight or ahead.
    new IntersectionObserver(passed, { rootMargin: "-40px 0px 10000% 0px" }).observe(mark);
  }
  form.querySelector(".rb-echo span").textContent = head.querySelector(".rb-headline").textContent;
}
