// A figure that opens the hands behind it.
import { button, el, fill, row } from "./dom.js";
import { inSeason } from "./pages.js";
import { ask } from "./requests.js";
import { closeSheet, openSheet } from "./sheets.js";
import { dayOf, words } from "./words.js";

const texts = words.books;
const PAGE = 10; // evenings

export const percent = (part, whole) => (whole ? `${Math.round((100 * part) / whole)}%` : "–");

export function figure(label, name, kind, other) {
  const title = [name, other, texts.behind[kind]].filter(Boolean).join(" · ");
  async function open() {
    const found = await ask(`/api/player/hands?${inSeason({ name, figure: kind, ...(other && { other }) })}`);
    if (!found) return;
    const list = el("div.stack"), link = (evening, hand) => el("a.button", { href: `#history/${evening}/${hand}`, "aria-label": words.hand(hand), onclick: closeSheet }, hand);
    const show = (most) => fill(
      list,
      found.length === 0 && el("p", {}, texts.noneOfThose),
      found.slice(0, most).map(({ evening, started, hands }) => [el("h3", {}, dayOf(started, "long")), row(hands.map((hand) => link(evening, hand)))]),
      found.length > most && row(button(texts.earlierEvenings, () => show(most + 5 * PAGE))),
    );
    openSheet(title, show(PAGE));
  }
  return button(label, open, "figure", { title });
}
