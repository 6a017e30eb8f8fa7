// One calculator on the page: it sends what the reader does to Python, and shows only answers that are current.
import * as chosen from "./chosen.js";
import { Draft } from "./draft.js";
import * as fields from "./fields.js";
import * as store from "./fight-store.js";
import { IMPORT, importFight, runErrands, takeSent } from "./fights.js";
import { afterAnyTap } from "./finger.js";
import { tellShelf } from "./naming.js";
import { notify, withdraw } from "./notices.js";
import * as python from "./python.js";
import { draw, drawAnswer, part } from "./render.js";
import * as table from "./table-rules.js";

const SLOW_MS = 500;
const PROBLEMS = {
  runaway: "That took too long to work out, so it was stopped. Try smaller numbers.",
  raised: "This calculator could not work that out. Change an input, or try again.",
  unfetched: "Part of this calculator could not be downloaded. Check your connection.",
};

export class Form {
  /** The control that the reader last used, until its answer is drawn. */
  using = null;
  /** What a link must carry for the shelf's creatures that the last answer named. */
  named = {};
  /** Whether a change to the shelf could change that answer. */
  followsShelf = false;
  #layout = {}; // Python's note of what it last drew
  #asPrinted = true;
  #slow;
  #revision = 0; // counts the reasons to answer again

  /** `at` says where it stands in the book: its section's anchor, with ".2" for the second of its kind there. */
  constructor(element, at, isFirst) {
    this.element = element;
    this.place = { calculator: element.dataset.calculator, at };
    this.setup = JSON.parse(element.dataset.setup);
    this.draft = new Draft(this.place, this.setup);
    this.notices = part(element, "notices");
    element.tabIndex = -1;
    element.dataset.attached = "";

    this.keepsFights = this.setup.remember.includes("fight");
    if (this.keepsFights) this.openWhatWasSent();
    const early = fields.changedSinceDrawn(element);
    if (Object.keys(early).length) this.draft.add({ set: early });
    for (const control of fields.typedSinceDrawn(element)) this.draft.add({ press: fields.pressOf(control) });
    if (this.setup.opening && this.draft.untouched) this.draft.add({ press: this.setup.opening });
    const done = Object.keys(this.draft.inputs).length || this.draft.events.length;
    if (done || this.setup.library || this.#tableDiffers() || Object.keys(this.setup.creatures).some(chosen.get))
      this.refresh();
    else if (isFirst) python.schedule(this.#answer);
    else this.#getReady();
    this.showStatus();
  }

  /** The printed answer stands, so the code is all that it needs until the reader comes near. */
  async #getReady() {
    const wanted = () => this.element.isConnected && this.#asPrinted;
    const imported = await python.prepare(this.place.calculator, wanted);
    if (!wanted()) return;
    if (imported) this.element.dataset.live = "";
    else python.schedule(this.#answer);
  }

  /** Python keeps much of what it works out and draws, so answering now makes the reader's first change quick. */
  comeIntoSight() {
    if (this.#asPrinted) python.schedule(this.#answer);
  }

  /** A `whole` creature for a box clears what was set for the last one. */
  set(inputs, { whole = false } = {}) {
    for (const [name, text] of Object.entries(inputs)) fields.write(this.element, name, text);
    this.#did({ set: inputs, whole });
  }

  /** Answer for this creature here, whoever is chosen for the book. */
  pick(whose, { name, text }) {
    this.#did({ pick: whose, name, text });
  }

  press(id) {
    if (id.endsWith(IMPORT)) importFight();
    else this.#did({ press: id });
  }

  openWhatWasSent() {
    const fight = takeSent(this.place.calculator);
    if (fight) this.replace({ ...this.draft.remembered, fight });
  }

  /** Start over from the chapter's example and these inputs. */
  replace(inputs, options) {
    this.draft.replace(inputs, options);
    this.#layout = { ...this.#layout, typing: null };
    HTMLFormElement.prototype.reset.call(this.element);
    this.refresh({ urgent: true });
  }

  /** Follow a change that was made outside this form's controls. */
  refresh(options) {
    this.draft.catchUp();
    const shown = { ...table.choices(), ...this.draft.inputs };
    for (const [name, text] of Object.entries(shown)) fields.write(this.element, name, text);
    this.#outdate(options);
  }

  /** All that Python needs to answer. */
  get state() {
    const { presets, always } = this.setup;
    const { own, events, lent, key } = this.draft;
    const shared = { table: table.choices(), chosen: chosen.all(), place: key, lent };
    return { id: this.place.calculator, presets, always, ...shared, own, events, layout: this.#layout };
  }

  /** The rules and rulings that were chosen here and are not the table's. */
  get ownRules() {
    const [own, chosen] = [this.draft.inputs, table.choices()];
    const offered = fields.names(this.element, "[data-rule]:not([hidden])");
    return Object.fromEntries(offered.filter((id) => id in own && own[id] !== chosen[id]).map((id) => [id, own[id]]));
  }

  showStatus() {
    const { dataset } = this.element;
    const failed = python.state === "failed";
    if (failed) delete dataset.live;
    this.element.toggleAttribute("data-failed", failed);
    let words = "";
    if (failed) words = "The calculator could not start, or has stopped. Your inputs are kept.";
    else if (dataset.stale === "answer" && !(python.state === "ready" && "live" in dataset)) words = "Starting…";
    const status = part(this.element, "status");
    if (status.textContent !== words) status.textContent = words;
    if (failed) notify(this.notices, "failed", "Check your connection.", { "Try again": python.start });
    else withdraw(this.notices, "failed");
  }

  #did(event) {
    this.draft.add(event);
    this.element.dispatchEvent(new Event("rb:edited", { bubbles: true }));
    this.#outdate({ urgent: true });
  }

  #outdate(options) {
    this.#revision += 1;
    this.#asPrinted = false;
    this.#markStale("answer");
    withdraw(this.notices, "problem");
    withdraw(this.notices, "copied");
    python.supersede(this.#answer);
    python.schedule(this.#answer, options);
    this.showStatus();
  }

  /** "answer", "details" or "" for nothing. */
  #markStale(what) {
    if (what) this.element.dataset.stale = what;
    else delete this.element.dataset.stale;
    // A delayed transition would do this too, but would have the whole screen painted again at every tap.
    clearTimeout(this.#slow);
    if (what === "answer") this.#slow = setTimeout(() => this.element.toggleAttribute("data-slow", true), SLOW_MS);
    else delete this.element.dataset.slow;
    part(this.element, "head").ariaBusy = what === "answer";
    part(this.element, "details").ariaBusy = what !== "";
  }

  #tableDiffers() {
    const chosen = table.choices();
    const offered = fields.readAll(this.element, "[data-rule]:not([hidden])");
    return Object.entries(offered).some(([name, text]) => name in chosen && chosen[name] !== text);
  }

  #answer = async (askPython) => {
    const { element, draft } = this;
    if (!element.isConnected) return;
    const ask = afterAnyTap(askPython);
    const revision = this.#revision;
    const current = () => revision === this.#revision && element.isConnected;
    try {
      const reply = await this.#play(ask);
      if (!current()) return;
      if (!this.#asPrinted) {
        drawAnswer(element, reply, this.using);
        this.using = null;
        element.dispatchEvent(new Event("rb:answered", { bubbles: true }));
        this.#markStale("details");
        element.querySelector("[data-tool=adopt]")?.toggleAttribute("hidden", !Object.keys(this.ownRules).length);
      }
      element.dataset.live = "";
      this.showStatus();
      if (this.#asPrinted) return;
      const details = await ask("details");
      if (!current()) return;
      draw(element, { details });
      this.#markStale("");
    } catch (error) {
      if (!(error instanceof python.Stopped)) throw error;
      if (!(error.message in PROBLEMS)) return python.schedule(this.#answer, { urgent: true });
      draft.dropPresses();
      if (current()) notify(this.notices, "problem", PROBLEMS[error.message], { "Try again": () => this.refresh() });
    }
  };

  async #play(ask) {
    const { draft, element } = this;
    await tellShelf(ask);
    if (this.keepsFights && draft.resumed) await draft.passOverWhatIsSaved();
    if (this.keepsFights) await store.tellFights(ask);
    draft.catchUp();
    const { state } = this;
    const events = [...state.events];
    const count = events.length;
    const reply = await ask("answer", { uid: element.getAttribute("id"), ...state, events });
    // If the draft has meanwhile been replaced, or has caught up with another tab, the events are played again.
    if (draft.own !== state.own || !element.isConnected) {
      store.outdate();
      return reply;
    }
    if (!(await store.save(reply.saving, draft.receipt(count, reply.own)))) return this.#play(ask);
    if (draft.events !== state.events) return reply;
    draft.confirm(count, reply.own);
    await runErrands(reply.saving.errands);
    Object.assign(this, { named: reply.named, followsShelf: reply.follows_shelf });
    if (reply.lists_shelf) this.#asPrinted = false;
    this.#layout = reply.layout;
    for (const [whose, text] of Object.entries(reply.chosen)) {
      if (text !== state.chosen[whose].text) chosen.rewrite(whose, text, this);
    }
    return reply;
  }
}
