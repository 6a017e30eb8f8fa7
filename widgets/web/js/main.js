// Brings the book to life.

import "./earlier-titles.js";
import book from "./built.js";
import { addCreatureControl, takeDrops } from "./choosing.js";
import { followTheTable } from "./following.js";
import { attachForms, forms } from "./forms.js";
import { addRulesControl } from "./header.js";
import { followLinks } from "./navigation.js";
import { keepOffline, watchOfflineCopy } from "./offline.js";
import { openLink } from "./open-link.js";
import { showTicks } from "./path.js";
import * as python from "./python.js";

export { followPage } from "./following.js"; // for whoever checks the pages from outside

const LULL_MS = 500;

function startForms() {
  attachForms();
  python.expect(forms.map((form) => form.place.calculator));
}

function showPage() {
  openLink();
  showTicks();
  if (document.getElementById("rb-bound")) import("./binding.js").then((binding) => binding.offerPrinting());
}

const keptOffline = new Promise((resolve) => document.addEventListener("rb:offline", resolve));

/** Import the other calculators one at a time, so that no later chapter waits for its own. Then, no later visit. */
async function prepare(ids) {
  for (const id of ids) await python.prepare(id);
  await keptOffline;
  python.takeSnapshot();
}

startForms();
showPage();
followTheTable();
addCreatureControl();
if (book.takesCreatures) takeDrops(() => forms);
addRulesControl();
followLinks();
watchOfflineCopy();
document.addEventListener("rb:swapped", startForms);
document.addEventListener("rb:page", showPage);
document.addEventListener("click", ({ target }) => {
  if (target.id === "rb-backup") import("./backup.js").then((backup) => backup.offerBackup());
});
// This job stands behind the first calculator, so that nothing here slows its answer.
python.schedule(() => {
  const ids = Object.keys(book.calculators);
  const fetched = python.expect(ids);
  setTimeout(() => {
    keepOffline();
    if (!python.restored) fetched.then(() => prepare(ids));
  }, LULL_MS);
});
