// Messages to the reader, with what they can do about them.
import { button, element } from "./dom.js";

export const PAGE = element("div", { id: "rb-notices", role: "status" });
document.body.append(PAGE);

export function withdraw(place, topic) {
  place.querySelector(`[data-topic="${topic}"]`)?.remove();
}

/** Show `text` in `place`, in the stead of any notice on that topic. `actions` maps a button's words to its work. */
export function notify(place, topic, text, actions = { OK() {} }) {
  const notice = element("p", { className: "rb-notice" }, element("span", {}, text));
  notice.dataset.topic = topic;
  for (const [words, act] of Object.entries(actions)) {
    notice.append(
      button(words, () => {
        notice.remove();
        place.closest("[tabindex], dialog")?.focus({ preventScroll: true });
        act();
      }),
    );
  }
  withdraw(place, topic);
  place.append(notice);
  return notice;
}

/** Put a link on the clipboard, and show it too: not every browser lets a page copy. */
export async function offerLink(place, link) {
  const box = element("input", { value: link, readOnly: true, ariaLabel: "Link", onfocus: () => box.select() });
  const words = notify(place, "copied", "Copy this link:").firstChild;
  words.after(box);
  try {
    await navigator.clipboard.writeText(link);
    words.textContent = "Link copied.";
  } catch {
    box.focus();
  }
}
