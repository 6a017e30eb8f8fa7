// Finds the page's calculators, and hands each of them what the reader does in it.
import { fillBox, fillFromFile, pickFor } from "./choosing.js";
import * as fields from "./fields.js";
import { Form } from "./form.js";
import { withdraw } from "./notices.js";
import { drawing } from "./render.js";
import { whenAnotherTabSaves } from "./storage.js";
import * as table from "./table-rules.js";
import "./squares.js";
import "./taps.js";
import { TOOLS } from "./tools.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down" };

export let forms = [];

const sight = new IntersectionObserver(
  (changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      sight.unobserve(target);
      forms.find((form) => form.element === target)?.comeIntoSight();
    }
  },
  { rootMargin: "25%" },
);

export function attachForms() {
  const seen = new Map();
  forms = [...document.querySelectorAll("form[data-calculator]")].map((element, place) => {
    const section = element.closest("section[id]")?.id ?? "";
    const key = `${section} ${element.dataset.calculator}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return new Form(element, seen.get(key) > 1 ? `${section}.${seen.get(key)}` : section, place === 0);
  });
  sight.disconnect();
  for (const form of forms.slice(1)) sight.observe(form.element);
}

function on(type, handle) {
  document.addEventListener(type, (event) => {
    const form = forms.find((each) => each.element.contains(event.target));
    // A field that is drawn away with the caret in it says that it has changed.
    if (form && !drawing) handle(form, event.target, event);
  });
}

function edited(form, control) {
  if (control.dataset.types) {
    form.using = control;
    form.press(fields.pressOf(control));
  }
  if (!control.name) return;
  const key = fields.keyOf(control);
  const inputs = { [key]: fields.textOf(control) };
  if ("setsTable" in form.element.dataset) {
    const choice = control.options ? inputs[key] : fields.wholeNumberIn(control);
    if (choice) table.change({ [key]: choice });
  }
  form.using = control;
  form.set(inputs);
}

on("input", edited);
// Some browsers and assistive tools give only this event.
on("change", (form, control) => {
  const key = fields.keyOf(control);
  if (key && form.draft.inputs[key] !== fields.textOf(control)) edited(form, control);
});
on("submit", (_form, _target, event) => event.preventDefault());
on("rb:edited", (form) => withdraw(form.notices, "reset"));

/** A press is for the answer that it was made on, though Python may not yet have answered the one before. */
function pressed(form, button, byKeyboard) {
  const { press, stamp } = button.dataset;
  const { events } = form.draft;
  const stamped = `stamped|${stamp}|${press}`;
  if (stamp && !byKeyboard && [press, stamped].includes(events.at(-1)?.press)) return;
  form.using = button;
  // The reader's own typing may reword a button: "I rolled 4".
  const typing = events.length && events.every((event) => "set" in event);
  form.press(stamp && !typing ? stamped : press);
}

on("click", (form, target, event) => {
  const button = target.closest("button, [data-press]");
  const { press, nudge, tool, shelf, file, into, pick } = button?.dataset ?? {};
  if (press) pressed(form, button, !event.detail);
  else if (nudge) fields.nudge(button.parentElement.querySelector("input"), nudge);
  else if (tool) TOOLS[tool](form, button.dataset);
  else if (shelf) fillBox(form, shelf, into);
  else if (file) fillFromFile(form, file, into);
  else if (pick) pickFor(form, pick);
});

/** Enter presses only what its field belongs to, and once however long it is held. */
function entered(form, field, { repeat }) {
  if (!field.dataset.enter || repeat) return;
  form.using = field;
  form.press(field.dataset.enter);
}

on("keydown", (form, target, event) => {
  if (target.tagName !== "INPUT" || !target.name || event.isComposing) return;
  if (event.key === "Enter") entered(form, target, event);
  else if (event.key in ARROWS && "low" in target.dataset) fields.nudge(target, ARROWS[event.key]);
  else return;
  event.preventDefault();
});

document.addEventListener("rb:python", () => {
  for (const form of forms) form.showStatus();
});
document.addEventListener("rb:table", () => {
  for (const form of forms) form.refresh();
});
document.addEventListener("rb:shelf", () => {
  for (const form of forms) if (form.followsShelf) form.refresh();
});
document.addEventListener("rb:fights", () => {
  for (const form of forms) if (form.keepsFights) form.refresh();
});
document.addEventListener("rb:sent", () => {
  for (const form of forms) form.openWhatWasSent();
});
document.addEventListener("rb:chosen", ({ detail: source }) => {
  for (const form of forms) if (form !== source && Object.keys(form.setup.creatures).length) form.refresh();
});
whenAnotherTabSaves((key) => forms.find((form) => form.draft.key === key)?.refresh());
// A page that comes back from the browser's history has missed what was saved meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && document.dispatchEvent(new Event("rb:table")));
