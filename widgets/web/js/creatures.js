// The reader's named characters and monsters, each a stat block as text, and the file that carries them.
// Each has a key in localStorage. That holds its text, or { id } for one of a large import, which is in the database.
import { dropTexts, getTexts, putTexts } from "./database.js";
import { saved, whenAnotherTabSaves } from "./storage.js";

export const KINDS = ["character", "monster"];
export const LONGEST_NAME = 80;
export const MOST = 1000;
export const FULL = "The shelf is full: it holds 1,000 creatures.";
const LONGEST_TEXT = 200_000;
const FORMAT = "rulebook-creatures";
const VERSION = 1;
const LULL_MS = 200;

const fetched = new Map(); // the database's texts, by id; null for one that it has lost
let collator; // slow to make, and most pages never sort

export function byName(one, other) {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(one, other);
}

/** Counts the changes to the shelf, in any tab. */
export let revision = 0;

export const keyOf = ({ kind, name }) => `creature ${kind} ${name}`;

/** Null if there is no such creature, and blank if its text is yet to be fetched. */
export function textOf(creature) {
  const kept = saved.get(keyOf(creature));
  if (!kept?.id) return kept;
  return fetched.has(kept.id) ? fetched.get(kept.id) : "";
}

/** Returns whether the browser took it. If it did not, the database keeps what it had. */
function keep(creature, value) {
  const id = saved.get(keyOf(creature))?.id;
  const stored = saved.set(keyOf(creature), value);
  revision += 1;
  if (id && stored) dropSoon(id);
  return stored;
}

const dropping = [];

/** Undoing an import drops hundreds, in one transaction. */
function dropSoon(id) {
  fetched.delete(id);
  if (dropping.push(id) === 1) queueMicrotask(() => dropTexts(dropping.splice(0)).catch(() => {}));
}

export const save = (creature) => keep(creature, creature.text);
export const remove = (creature) => keep(creature, null);

function entries() {
  const found = saved.keys().map((key) => key.match(/^creature (\w+) (.*)$/s));
  return found.filter(Boolean).map(([, kind, name]) => ({ kind, name }));
}

export const isEmpty = () => entries().length === 0;
export const hasRoomFor = (creature) => textOf(creature) !== null || count() < MOST;
export const count = () => entries().filter((creature) => textOf(creature) !== null).length;

/** Every creature whose text can be had, by name. */
export async function all() {
  const kept = entries().map((creature) => saved.get(keyOf(creature)));
  const missing = kept.filter((each) => each?.id && !fetched.has(each.id));
  for (const database of new Set(missing.map((each) => each.database))) {
    const ids = missing.filter((each) => each.database === database).map((each) => each.id);
    const texts = await getTexts(ids, database).catch(() => []);
    for (const [at, text] of texts.entries()) fetched.set(ids[at], text ?? null);
  }
  return entries()
    .map((creature) => ({ ...creature, text: textOf(creature) }))
    .filter((creature) => !faultOf(creature))
    .sort((one, other) => byName(one.name, other.name));
}

/** Why a creature cannot be saved, or "". */
export function faultOf({ kind, name, text }) {
  if (!KINDS.includes(kind)) return "It is neither a character nor a monster.";
  if (typeof name !== "string" || !name.trim()) return "It needs a name.";
  if (name.length > LONGEST_NAME) return `A name has at most ${LONGEST_NAME} letters.`;
  if (typeof text !== "string" || !text.trim()) return "It needs a stat block, or part of one.";
  if (text.length > LONGEST_TEXT) return "A stat block has at most 200,000 characters.";
  return "";
}

export function asFile(creatures) {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, creatures }, null, 2)}\n`;
}

/** Its own name, unless a different creature has it. `textUnder` gives the text that a name is taken by, or null. */
export function freeName(creature, textUnder = textOf) {
  let { name } = creature;
  for (let copy = 2; ![null, creature.text].includes(textUnder({ ...creature, name })); copy += 1) {
    name = `${creature.name.slice(0, LONGEST_NAME - 8)} (${copy})`;
  }
  return name;
}

/** Put the texts in the database, and give each creature the `id` of its own. It rejects if there is no room. */
export async function inDatabase(creatures) {
  const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const texts = creatures.map(({ text }, at) => [`${stamp}-${at}`, text]);
  await putTexts(texts);
  for (const [id, text] of texts) fetched.set(id, text);
  return creatures.map((creature, at) => ({ ...creature, id: texts[at][0] }));
}

/** Save beside a different creature of that name, never over it. Returns it as saved, and whether it will last. */
export function add({ id, database, ...creature }) {
  const name = freeName(creature);
  return { ...creature, name, lasts: keep({ ...creature, name }, id ? { id, database } : creature.text) };
}

/** Tell the page that the shelf has changed. */
export const announce = () => document.dispatchEvent(new Event("rb:shelf"));

let lull;

// Another tab's import comes as hundreds of changes.
whenAnotherTabSaves((key) => {
  if (!key.startsWith("creature ")) return;
  revision += 1;
  clearTimeout(lull);
  lull = setTimeout(announce, LULL_MS);
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) revision += 1;
});
