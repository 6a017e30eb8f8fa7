// Gives each turn card a button that prints it alone. cards.css hides the rest of the page while one is chosen.
(() => {
  const forget = () => document.querySelector(".rb-printing")?.classList.remove("rb-printing");
  function addButtons() {
    for (const section of document.querySelectorAll("#learn-turn-cards > section:not(:has(.rb-print-card))")) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Print this card" });
      button.className = "rb-button rb-print-card rb-screen-only";
      button.addEventListener("click", () => {
        forget();
        section.classList.add("rb-printing");
        print();
      });
      section.firstElementChild.after(button);
    }
  }
  addButtons();
  document.addEventListener("rb:page", addButtons);
  // Not on "afterprint": a phone fires that before it has laid out the sheet.
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, forget);
})();
