// The two things that neither CSS nor the kernel can do for a chapter in JupyterLab.
(() => {
  // Cells are siblings, and a calculator comes last in its section. To stand beside the text above it, it is given
  // the rows of its whole section in lab.css's grid.
  function layOut(page) {
    let text = [];
    for (const [at, cell] of [...page.children].entries()) {
      const calculator = cell.querySelector(".rb-panel");
      if (cell.querySelector(".jp-MarkdownOutput > :is(h1, h2, h3, h4)")) text = [];
      cell.style.gridRow = `${at + 1 - (calculator ? text.length : 0)} / ${at + 2}`;
      cell.dataset.rbColumn = calculator ? "calculator" : "both";
      if (calculator) for (const each of text.splice(0)) each.dataset.rbColumn = "text";
      else text.push(cell);
    }
  }

  // An edit marks the answer as out of date until the kernel lifts the mark, which a dead kernel never does.
  function watchEdits(page) {
    let before;
    page.addEventListener("beforeinput", (event) => (before = event.target.value), true);
    page.addEventListener("input", (event) => {
      const panel = event.target.closest(".rb-panel");
      if (!panel || (event.inputType && event.target.value === before)) return;
      panel.classList.add("rb-busy");
      // A shorter answer must not pull the field from under the reader's cursor.
      const head = panel.querySelector(".rb-answer:has(.rb-head)");
      head.style.minHeight = `${head.offsetHeight}px`;
    }, true);
  }

  function adopt() {
    for (const page of document.querySelectorAll(".jp-WindowedPanel-viewport:has(.rb-panel):not(.rb-page)")) {
      let frame;
      page.classList.add("rb-page");
      layOut(page);
      watchEdits(page);
      new MutationObserver(() => {
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(() => layOut(page));
      }).observe(page, { childList: true, subtree: true });
    }
  }

  adopt();
  // The panel that runs this script may not be in the page yet.
  setTimeout(adopt, 500);
})();
