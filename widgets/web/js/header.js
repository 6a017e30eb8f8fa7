// The control in the header that picks the table's rules.
import book from "./book.js";
import { button, element, openDialog, ROOT } from "./dom.js";
import { tableLink } from "./links.js";
import { offerLink } from "./notices.js";
import * as table from "./table-rules.js";
import { playersLink } from "./tools.js";

function pickRules() {
  const options = [["", "As each chapter has them"], ...book.rules].map(([value, title]) => {
    const checked = value === (table.choices().rules ?? "");
    const onchange = () => table.change({ rules: value });
    const radio = element("input", { type: "radio", name: "table-rules", value, checked, onchange });
    return element("label", { className: "rb-tick" }, radio, title);
  });
  const notices = element("div", { role: "status" });
  const switches = book.calculators["table-rules"]?.[0];
  const dialog = openDialog(
    "Your table’s rules",
    element("fieldset", {}, element("legend", {}, "Every calculator follows your choice."), ...options),
    element("p", { className: "rb-field-hint" }, "A chapter about one set of house rules always has that set on."),
    switches &&
      element(
        "p",
        {},
        element("a", { href: new URL(switches, ROOT), onclick: () => dialog.close() }, "Choose your rulings too"),
      ),
    element(
      "div",
      { className: "rb-tools" },
      button("Copy a link for new players", () => offerLink(notices, playersLink())),
      button("Copy a link to this page with these rules", () =>
        offerLink(notices, tableLink(location.href, table.choices())),
      ),
    ),
    notices,
  );
}

export function addRulesControl() {
  const chosen = element("span");
  const control = button("Rules", pickRules, { className: "rb-rules", ariaHasPopup: "dialog" });
  control.append(chosen);
  const show = () => {
    const title = new Map(book.rules).get(table.choices().rules);
    chosen.textContent = title ? `: ${title}` : "";
    control.toggleAttribute("data-chosen", Object.keys(table.choices()).length > 0);
  };
  show();
  document.addEventListener("rb:table", show);
  document.getElementById("rb-table-rules").append(control);
}
