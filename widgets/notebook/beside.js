// Cells are siblings, and a calculator comes last in its section, so CSS alone cannot lay it beside the text above it.
// This gives each cell a row of lab.css's grid, and each calculator the rows of its whole section.
(() => {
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

  function adopt() {
    for (const page of document.querySelectorAll(".jp-WindowedPanel-viewport:has(.rb-panel):not(.rb-page)")) {
      let frame;
      page.classList.add("rb-page");
      layOut(page);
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
