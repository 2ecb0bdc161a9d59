// The oldest of the camera's doubts, with its photograph and the likely answers.
import { button, cardPicture, el, evidence, row } from "./dom.js";
import { endHand } from "./ending.js";
import { correct, session } from "./link.js";
import { fixCard, fixPlayers } from "./picker.js";
import { cardName, words } from "./words.js";

export function question({ table }) {
  const [entry] = table.questions;
  if (!entry) return null;
  const { about, hand } = entry.question, [keyword, player, card] = entry.words;
  const title = words.asks[["card", "missed"].includes(about) && keyword !== "play" ? "turnUp" : about](player);
  const when = [words.hand(hand), entry.trick && words.trick(entry.trick)].filter(Boolean).join(" · ");
  const help = about === "players" ? words.inHand(entry.words.slice(1).join(", ")) : `${when}. ${words.unpaid}`;
  return el(
    "div.prompt.question",
    {},
    entry.photo && card && about !== "unseen" && evidence(entry),
    el("div.says", {}, el("h2", {}, title), el("p", {}, help)),
    session.mayTap && row(answers(entry, table)),
  );
}

function answers(entry, table) {
  const { about, cards, players } = entry.question, [keyword, player, ...card] = entry.words;
  const end = (label, look) => button(label, () => endHand(entry.question.hand), look);
  const confirm = (label) => button(label, () => correct(entry, entry.words), "primary");
  if (about === "turn_up_taken") return [button(words.no, () => correct(entry)), confirm(words.yes)];
  if (about === "unseen") return [el("a.button", { href: "#history" }, words.checkInHistory), end(words.giveResult), confirm(words.thatIsRight)];
  if (about === "players") {
    return [button(words.change, () => fixPlayers(entry, table.seats.map((seat) => seat.name))), confirm(words.thatIsRight)];
  }
  if (about === "unfinished") return end(words.giveResult, "primary");
  if (about === "seat" || about === "dealer") return players.map((name) => button(name, () => correct(entry, [keyword, name, ...card])));
  return [
    cards.slice(0, 3).map((code) => button(cardPicture(code), () => correct(entry, [keyword, player, code]), "bare", { "aria-label": cardName(code) })),
    button(cards.length ? words.another : words.enterCard, () => fixCard(entry)),
    about === "missed" && end(words.giveResult),
  ];
}
