// The table's choices: `rules`, and rulings by id. A link can lend other choices to one tab.
import { saved, texts, visit, whenAnotherTabSaves } from "./storage.js";

const KEY = "table";

function announce() {
  document.dispatchEvent(new Event("rb:table"));
}

export const savedChoices = () => texts(saved.get(KEY));
export const isLent = () => visit.get(KEY) !== null;
export const choices = () => (isLent() ? texts(visit.get(KEY)) : savedChoices());

/** An empty text goes back to the book's own choice. */
export function change(changes) {
  const kept = Object.entries({ ...choices(), ...changes }).filter(([, text]) => text);
  (isLent() ? visit : saved).set(KEY, Object.fromEntries(kept));
  announce();
}

export function save(all) {
  saved.set(KEY, all);
  lend(null);
}

/** Null ends the loan. */
export function lend(all) {
  visit.set(KEY, all);
  announce();
}

whenAnotherTabSaves((key) => key === KEY && announce());
