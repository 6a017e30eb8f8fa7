// The dialog in which characters and monsters are used, saved, renamed, deleted, exported and imported.
import * as creatures from "./creatures.js";
import { button, download, element, openDialog } from "./dom.js";
import { labelOf, read } from "./fields.js";
import { notify } from "./notices.js";
import { request } from "./python.js";

const UNSAVED = "The browser would not store it, so export a file before you close this tab.";
const NO_PYTHON = "The calculator has not started. Close this, and try again.";

class Shelf {
  #notices = element("div", { role: "status" });
  #own = element("div");
  #readyMade = element("div", {}, "Loading…");

  /** A creature goes whole `into` that input or, with none, gives its numbers to the form's plain fields. */
  constructor(form, kind, into) {
    Object.assign(this, { form, kind, into });
    this.dialog = openDialog(
      `Choose a ${kind}`,
      this.#notices,
      this.#own,
      element("h3", {}, "Ready-made"),
      this.#readyMade,
      element("h3", {}, `Save a ${kind}`),
      this.#saver(),
      this.#files(),
    );
    this.#listOwn();
    request("ready_made", { kind }).then(
      (blocks) => {
        const buttons = Object.entries(blocks).map(([name, text]) => button(name, () => this.#use({ name, text })));
        this.#readyMade.replaceChildren(element("div", { className: "rb-tools" }, ...buttons));
      },
      () => this.#readyMade.replaceChildren(NO_PYTHON),
    );
  }

  #say(text, actions = {}) {
    notify(this.#notices, "shelf", text, actions).scrollIntoView({ block: "nearest" });
    this.#listOwn();
  }

  async #use({ name, text }) {
    const { form, kind, into } = this;
    const { inputs, problem } = into
      ? { inputs: { [into]: text } }
      : await request("inputs_from", { text, id: form.place.calculator, kind }).catch(() => ({ problem: NO_PYTHON }));
    if (problem) return this.#say(problem);
    if (!Object.keys(inputs).length) return this.#say(`${name} has none of the numbers that this calculator asks for.`);
    form.set(inputs);
    this.dialog.close();
    if (into) return;
    const filled = Object.keys(inputs).map((input) => labelOf(form.element, input));
    notify(form.notices, "reset", `From ${name}: ${filled.join(", ")}. The other fields are as they were.`);
  }

  /** A character can be a target and a monster can attack, so both kinds are listed. */
  #listOwn() {
    const all = creatures.all();
    const lists = [...new Set([this.kind, ...creatures.KINDS])].flatMap((kind) => {
      const rows = all.filter((creature) => creature.kind === kind).map((creature) => this.#row(creature));
      return rows.length ? [element("h3", {}, `Your ${kind}s`), element("ul", {}, ...rows)] : [];
    });
    const hadFocus = this.#own.contains(document.activeElement);
    this.#own.replaceChildren(...lists);
    if (hadFocus) this.dialog.querySelector("button").focus();
  }

  #row(creature) {
    const { name } = creature;
    const row = element(
      "li",
      {},
      button(name, () => this.#use(creature), { className: "rb-use" }),
      button("Rename", () => this.#askName(row, creature), { ariaLabel: `Rename ${name}` }),
      button("Delete", () => this.#delete(creature), { ariaLabel: `Delete ${name}` }),
    );
    return row;
  }

  #delete(creature) {
    creatures.remove(creature);
    this.#say(`${creature.name} is deleted.`, { Undo: () => this.#saved(creature, creatures.add(creature)) });
  }

  #askName(row, creature) {
    const box = element("input", { value: creature.name, maxLength: creatures.LONGEST_NAME, ariaLabel: "New name" });
    const rename = () => this.#rename(creature, { ...creature, name: box.value.trim() });
    row.replaceChildren(submitting(rename, box, element("button", {}, "Rename")));
    box.select();
    box.focus();
  }

  #rename(creature, renamed) {
    if (renamed.name === creature.name) return this.#listOwn();
    const fault = creatures.textOf(renamed) === null ? creatures.faultOf(renamed) : `${renamed.name} is taken.`;
    if (fault) return this.#say(fault);
    // The old name goes only once the new one is safely stored.
    const stored = creatures.save(renamed);
    if (stored) creatures.remove(creature);
    this.#saved(renamed, stored);
  }

  #saved({ name }, stored, actions) {
    this.#say(stored ? `${name} is saved.` : UNSAVED, actions);
  }

  #saver() {
    const name = element("input", { maxLength: creatures.LONGEST_NAME });
    const text = element("textarea", { rows: 3, value: this.into ? read(this.form.element, this.into) : "" });
    const save = () => {
      const creature = { kind: this.kind, name: name.value.trim(), text: text.value };
      const fault = creatures.faultOf(creature);
      if (fault) return this.#say(fault);
      const old = { ...creature, text: creatures.textOf(creature) };
      const undo = { "Bring back the old one": () => this.#saved(old, creatures.save(old)) };
      this.#saved(creature, creatures.save(creature), [null, creature.text].includes(old.text) ? {} : undo);
    };
    return submitting(
      save,
      element("label", {}, "Name", name),
      element("label", {}, "Stat block, or part of one", text),
      element("button", {}, "Save"),
    );
  }

  #files() {
    const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.onchange = async () => {
      try {
        const found = await creatures.readFile(picker.files[0]);
        this.#say(found.map(creatures.add).every(Boolean) ? `Imported ${found.length}.` : UNSAVED);
      } catch (error) {
        this.#say(`${error.message} Nothing was changed.`);
      }
      picker.value = "";
    };
    return element(
      "div",
      { className: "rb-tools" },
      button("Export all to a file", () => download("creatures.json", creatures.asFile(), "application/json")),
      button("Import a file", () => picker.click()),
      picker,
    );
  }
}

function submitting(act, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return element("form", { onsubmit }, ...children);
}

export const openShelf = (form, kind, into) => new Shelf(form, kind, into);
