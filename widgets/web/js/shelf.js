// The shelf, on which characters and monsters are used, saved, renamed, deleted, exported and imported.
import * as chosen from "./chosen.js";
import * as creatures from "./creatures.js";
import { button, download, element } from "./dom.js";
import { notify, PAGE } from "./notices.js";
import * as python from "./python.js";

const UNSAVED = "The browser would not store it, so export a file before you close this tab.";
const NO_PYTHON = "The calculator has not started. Close this, and try again.";

/** What Python makes of a text. Until it has started, any text is taken on trust. */
async function reading(text) {
  return python.state === "ready" ? python.request("read_creature", { text }).catch(() => ({})) : {};
}

export class Shelf {
  #notices = element("div", { role: "status" });
  #own = element("div");
  #readyMade = element("div", {}, "Loading…");
  #name = element("input", { maxLength: creatures.LONGEST_NAME });
  #text = element("textarea", { rows: 3 });
  #offering = null;
  #edited = null;

  /** `use` takes the creature that the reader picks. For a box that takes `anyText`, Python need not read it first. */
  constructor(kind, use, { anyText = false } = {}) {
    Object.assign(this, { kind, use, anyText });
    this.element = element(
      "div",
      {},
      this.#notices,
      this.#own,
      element("h3", {}, "Ready-made"),
      this.#readyMade,
      element("h3", {}, `Paste or save a ${kind}`),
      this.#saver(),
      this.#files(),
    );
    this.#listOwn();
    python.request("ready_made", { kind }).then(
      (blocks) => {
        // Its name stands for its text, so that a choice follows an edition's party as it gains levels.
        const buttons = Object.entries(blocks).map(([name, block]) =>
          button(name, () => use({ name, text: name, block })),
        );
        this.#readyMade.replaceChildren(element("div", { className: "rb-tools" }, ...buttons));
      },
      () => this.#readyMade.replaceChildren(NO_PYTHON),
    );
  }

  /** Offer to save `text`, or the `fuller` creature that Python is about to give, unless the reader types first. */
  offer(text, fuller) {
    this.#text.value = text;
    const offered = this.#text.value;
    const fill = (creature) => {
      if (!creature || this.#text.value !== offered) return;
      this.#text.value = creature.text;
      if (!this.#name.value) this.#name.value = creatures.freeName({ ...creature, kind: this.kind });
    };
    this.#offering = fuller.then(fill, () => {});
  }

  async edit(creature) {
    const { text } = await reading(creature.text);
    this.#name.value = creature.name;
    this.#text.value = text ?? creature.text;
    this.#edited = creature;
    this.#text.focus();
  }

  #say(text, actions = {}) {
    notify(this.#notices, "shelf", text, actions).scrollIntoView({ block: "nearest" });
    this.#listOwn();
    chosen.announce();
  }

  async #use(creature) {
    const { problem } = this.anyText ? {} : await reading(creature.text);
    if (problem) this.#say(problem);
    else this.use(creature);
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
    if (hadFocus) this.element.closest("dialog").querySelector("button").focus();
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
    chosen.followRename(creature, renamed.name);
    if (stored) creatures.remove(creature);
    this.#saved(renamed, stored);
  }

  #saved({ name }, stored, actions) {
    this.#say(stored ? `${name} is saved.` : UNSAVED, actions);
  }

  #saver() {
    const saveAndUse = async () => {
      const { problem } = this.anyText || !this.#text.value.trim() ? {} : await reading(this.#text.value);
      const creature = problem ? this.#say(problem) : await this.#save({ leaving: true });
      if (creature) this.use(creature);
    };
    return submitting(
      () => this.#save(),
      element("label", {}, "Name", this.#name),
      element("label", {}, "Stat block, or part of one", this.#text),
      element("div", { className: "rb-tools" }, element("button", {}, "Save"), button("Save and use", saveAndUse)),
    );
  }

  /** With no name typed, it takes the stat block's. Returns the creature, if it could be saved. */
  async #save({ leaving = false } = {}) {
    const [typed, first] = [this.#name.value.trim(), this.#text.value];
    if (this.#offering && python.state === "ready") await this.#offering;
    const text = this.#text.value;
    const name = typed || (first.trim() && (await reading(text)).name?.slice(0, creatures.LONGEST_NAME));
    const creature = { kind: (this.#edited?.name === name && this.#edited?.kind) || this.kind, name, text };
    const fault = creatures.faultOf(creature);
    if (fault) return this.#say(fault);
    if (!typed) creature.name = creatures.freeName(creature);
    const old = { ...creature, text: creatures.textOf(creature) };
    const undo = { "Bring back the old one": () => this.#saved(old, creatures.save(old)) };
    const replaces = ![null, text].includes(old.text);
    this.#saved(creature, creatures.save(creature), replaces ? undo : {});
    if (leaving && replaces) notify(PAGE, "shelf", `${name} is saved over the old one.`, { OK() {}, ...undo });
    return creature;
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
