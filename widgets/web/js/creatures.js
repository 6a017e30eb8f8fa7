// The reader's named characters and monsters, each a stat block as text, and the file that carries them.
import { saved } from "./storage.js";

export const KINDS = ["character", "monster"];
export const LONGEST_NAME = 80;
const LONGEST_TEXT = 200_000;
const LARGEST_FILE = 5_000_000;
const FORMAT = "rulebook-creatures";
const VERSION = 1;

const keyOf = ({ kind, name }) => `creature ${kind} ${name}`;

export const textOf = (creature) => saved.get(keyOf(creature));
export const save = (creature) => saved.set(keyOf(creature), creature.text);
export const remove = (creature) => saved.set(keyOf(creature), null);

export function all() {
  return saved
    .keys()
    .map((key) => key.match(/^creature (\w+) (.*)$/s))
    .filter(Boolean)
    .map(([key, kind, name]) => ({ kind, name, text: saved.get(key) }))
    .filter((creature) => !faultOf(creature))
    .sort((one, other) => one.name.localeCompare(other.name));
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

export function asFile() {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, creatures: all() }, null, 2)}\n`;
}

/** A file's creatures. It throws, in a reader's words, unless every one of them is whole. */
export async function readFile(file) {
  if (file.size > LARGEST_FILE) throw new Error("That file is too large: the limit is 5 MB.");
  const content = await new Response(file).json().catch(() => null);
  if (content?.format === FORMAT && content.version > VERSION) {
    throw new Error("That file comes from a newer version of the book.");
  }
  if (content?.format !== FORMAT || content.version !== VERSION || !Array.isArray(content.creatures)) {
    throw new Error("That file is damaged, or was not exported from this book.");
  }
  for (const [at, creature] of content.creatures.entries()) {
    const fault = faultOf(creature ?? {});
    if (fault) throw new Error(`Entry ${at + 1} of that file is damaged. ${fault}`);
  }
  return content.creatures;
}

/** Its own name, unless a different creature has it. */
export function freeName(creature) {
  let { name } = creature;
  for (let copy = 2; ![null, creature.text].includes(textOf({ ...creature, name })); copy += 1) {
    name = `${creature.name.slice(0, LONGEST_NAME - 8)} (${copy})`;
  }
  return name;
}

/** Save beside a different creature of that name, never over it. */
export const add = (creature) => save({ ...creature, name: freeName(creature) });
