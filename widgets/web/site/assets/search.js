// Finds sections. The index (search.py writes it) is fetched when the search is first opened.
(() => {
  const top = new URL("..", document.currentScript.src);
  const dialog = document.getElementById("rb-search");
  const [box, status, list] = ["input", "[role=status]", "ol"].map((part) => dialog.querySelector(part));
  const MOST = 20;
  const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu;
  let sections, everything, loading;

  const plain = (word) => word.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
  const words = (text) => (text.match(WORD) ?? []).map(plain);
  const FILLER = new Set("a an the of to i my do does is how what when can".split(" "));
  // Enough of a stem for "grapple" and "grappling" to meet, and British and American spellings too.
  const ENDINGS = [
    [/(?<=...)ies$/, "y"],
    [/(?<=..[^s])s$/, ""],
    [/(?<=...)(ing|ed|e)$/, ""],
    [/(?<=...)iz/, "is"],
    [/(?<=...)our$/, "or"],
    [/fenc$/, "fens"],
    [/oeuvr$/, "euver"],
  ];
  const known = new Map(Object.entries({ ft: "foot", feet: "foot", five: "5" })); // each word's stem, once worked out
  function stem(word) {
    if (!known.has(word)) known.set(word, ENDINGS.reduce((rest, [from, to]) => rest.replace(from, to), word));
    return known.get(word);
  }
  const termsOf = (text) => words(text).filter((word) => !FILLER.has(word)).map(stem);
  const stems = (text) => ` ${termsOf(text).join(" ")} `;
  const count = (text, part) => text.split(part).length - 1;

  function prepare({ part, url, sections: own }) {
    return own.map(([id, depth, heading, prose, shown, defined]) => ({
      href: new URL(`${url}#${id}`, top).href,
      place: [part, depth > 1 && own[0][2]].filter(Boolean).join(" › "),
      heading,
      text: `${prose} ${shown}`,
      // "Attacks of opportunity (AoO)" has two names, and "Delay and ready" three.
      names: [heading, ...heading.split(/[():,]| and /)].map((name) => words(name).join(" ")),
      initials: words(heading.split(/[(:]/)[0]).map((word) => word[0]).join(""),
      defined: defined.map(stems),
      inHeading: stems(heading),
      inProse: stems(prose),
      inShown: stems(shown),
      inPlace: stems(`${part} ${own[0][2]}`),
      // The rule itself comes before a layer's change to it, and both before a definition or the manual.
      weight: id.startsWith("core-") ? 1.1 : /^(term|about|learn|manual|welcome)-/.test(id) || part === "Reference" ? 0.6 : 1,
    }));
  }

  function score(section, typed, terms) {
    const { inHeading, inProse, inShown, inPlace, names } = section;
    const phrase = ` ${terms.join(" ")}`;
    const spelt = typed.length > 2 && section.initials === typed;
    const has = (term) => [inHeading, inProse, inShown, inPlace].some((text) => text.includes(` ${term}`));
    if (!spelt && !terms.every(has)) return 0;
    const named = Math.max(
      names[0] === typed ? 100 : names.includes(typed) ? 90 : 0,
      names.some((name) => stems(name) === `${phrase} `) ? 70 : 0,
      spelt ? 65 : 0,
      inHeading.startsWith(`${phrase} `) ? 64 : 0,
      section.defined.includes(`${phrase} `) ? 18 : 0,
      inHeading.includes(phrase) ? (inHeading.includes(`${phrase} `) ? 35 : 20) + (20 * phrase.length) / inHeading.length : 0,
      (20 * terms.filter((term) => inHeading.includes(` ${term}`)).length) / terms.length,
    );
    // The tenth mention says less than the second, and a mention in a long section less than one in a short.
    const often = (part) => {
      const mentions = count(inProse, part) + count(inProse, `${part} `) + Math.min(count(inShown, part), 4) / 2;
      return mentions / (mentions + 2 + inProse.length / 600);
    };
    const each = terms.reduce((sum, term) => sum + often(` ${term}`), 0) / terms.length;
    return section.weight * (named + 15 * often(phrase) + 5 * each + 0.1);
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function excerpt(text, terms) {
    const found = [...text.matchAll(WORD)].filter(([word]) => terms.some((term) => stem(plain(word)).startsWith(term)));
    const start = found[0]?.index > 60 ? text.lastIndexOf(" ", found[0].index - 40) + 1 : 0;
    const end = text.indexOf(" ", start + 150) + 1 || text.length;
    const pieces = [start ? "… " : ""];
    let at = start;
    for (const { 0: word, index } of found.filter(({ index }) => index < end)) {
      pieces.push(text.slice(at, index), element("mark", word));
      at = index + word.length;
    }
    return element("span", ...pieces, text.slice(at, end), end < text.length ? "…" : "");
  }

  /** The word itself if the book has it. Otherwise the commonest word that is one slip of the finger away. */
  function respelt(word) {
    if (word.length < 5 || FILLER.has(word) || everything.includes(` ${stem(word)}`)) return word;
    const slips = [...word].flatMap((letter, at, all) => {
      const [before, after] = [all.slice(0, at).join(""), all.slice(at + 1)];
      const swapped = `${before}${after[0] ?? ""}${letter}${after.slice(1).join("")}`;
      return [`${before}.?${after.join("")}`, `${before}.${letter}${after.join("")}`, swapped];
    });
    const near = new RegExp(`^(${slips.join("|")})$`, "u");
    const uses = (other) => count(everything, ` ${stem(other)} `);
    return [...known.keys()].filter((other) => near.test(other) && uses(other)).sort((a, b) => uses(b) - uses(a))[0] ?? word;
  }

  function show() {
    if (!sections) return;
    const asked = words(box.value);
    const meant = asked.map(respelt);
    const typed = meant.join(" ");
    const terms = termsOf(typed);
    const scored = terms.length ? sections.map((section) => [score(section, typed, terms), section]) : [];
    const found = scored.filter(([points]) => points).sort(([a], [b]) => b - a);
    const results = found.slice(0, MOST).map(([, { href, place, heading, text }]) => {
      const link = element("a", element("strong", heading), " ", element("small", place), " ", excerpt(text, terms));
      return element("li", Object.assign(link, { href }));
    });
    list.replaceChildren(...results);
    list.scrollTop = 0;
    if (!terms.length) status.textContent = "Type a rule, a condition or an abbreviation.";
    else if (!found.length) status.textContent = `Nothing in this book matches “${box.value.trim()}”.`;
    else if (found.length > MOST) status.textContent = `The best ${MOST} of ${found.length} sections`;
    else status.textContent = found.length > 1 ? `${found.length} sections` : "One section";
    if (found.length && typed !== asked.join(" ")) status.textContent += ` for “${typed}”`;
  }

  function load() {
    status.textContent = "Loading the index…";
    return new Promise((settled) => {
      const script = Object.assign(element("script"), { src: new URL("_static/search-index.js", top) });
      script.onload = () => {
        sections = self.rulebookIndex.flatMap(prepare);
        everything = sections.map((each) => `${each.inHeading}${each.inProse}${each.inShown}${each.inPlace} ${each.initials}`).join(" ");
        settled(show());
      };
      script.onerror = () => {
        loading = undefined;
        status.textContent = "The index did not load. Check the connection, then open the search again.";
        settled();
      };
      document.head.append(script);
    });
  }

  function open() {
    dialog.showModal();
    box.select();
    loading ??= load();
  }

  document.querySelector(".rb-search-button").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    // The box keeps the focus for a moment after its dialog closes.
    const typing = event.target === box ? dialog.open : event.target.closest("input, textarea, select, dialog[open]");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || typing) return;
    event.preventDefault();
    open();
  });
  box.addEventListener("input", show);
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a, button")) && dialog.close());
  dialog.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const stops = [box, ...list.querySelectorAll("a")];
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      dialog.close(); // a search box would only clear itself
    } else if (event.key === "Enter" && event.target === box) {
      event.preventDefault();
      await loading;
      list.querySelector("a")?.click();
    }
  });
})();
