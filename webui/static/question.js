// The oldest of the camera's doubts, with its photograph and the likely answers.
import { about as aboutEntry, command, correct } from "./commands.js";
import { button, cardPicture, el, evidence, row } from "./dom.js";
import { endHand } from "./ending.js";
import { fixHand } from "./kind.js";
import { session } from "./link.js";
import { fixCard, fixPlayers } from "./picker.js";
import { replayButton } from "./replay.js";
import { cardName, described, words } from "./words.js";

const OF_THE_HAND = ["unseen", "unclear", "blind"];

// With none, confirming it would make everybody fall.
const anyTrick = ([, ...won]) => won.some((word, place) => place % 2 && word !== "0");

export function question({ table }) {
  const [entry] = table.questions;
  if (!entry) return null;
  const { about, hand } = entry.question, [keyword, player, card] = entry.words;
  const title = words.asks[["card", "missed"].includes(about) && keyword !== "play" ? "turnUp" : about](player);
  const when = [words.hand(hand), entry.trick && words.trick(entry.trick)].filter(Boolean).join(" · ");
  const suggested = about === "unfinished" ? ` ${described(entry.words)}.` : "";
  const help = about === "players" ? words.inHand(entry.words.slice(1).join(", ")) : `${when}.${suggested} ${words.unpaid}`;
  const photo = entry.photo && card && !OF_THE_HAND.includes(about) && evidence(entry);
  return el(
    photo ? "div.prompt.question.pictured" : "div.prompt.question",
    {},
    photo,
    el("div.says", {}, el("h2", {}, title), el("p", {}, help)),
    session.mayTap ? row(answers(entry, table), replayButton(entry)) : replayButton(entry),
  );
}

function answers(entry, table) {
  const { about, cards, players, gone } = entry.question, [keyword, player, ...card] = entry.words;
  const end = (label, look) => button(label, () => endHand(entry.question.hand), look);
  const confirm = (label) => button(label, () => correct(entry, entry.words), "primary");
  const check = el("a.button", { href: "#history" }, words.checkInHistory);
  // Whatever is asked about a card, it may be somebody else's, another card, or no play at all.
  const change = (label) => button(label, () => fixCard(entry, gone));
  const notAPlay = keyword === "play" && button(words.notAPlay, () => correct(entry));
  switch (about) {
    case "turn_up_taken": return [button(words.no, () => correct(entry)), confirm(words.yes)];
    case "blind": return [button(words.no, () => correct(entry, ["deal", player, ...card])), confirm(words.yes)];
    case "unseen": return [check, end(words.giveResult), confirm(words.thatIsRight)];
    case "unclear": return [check, button(words.thatIsRight, () => correct(entry, entry.words)), end(words.giveResult, "primary")];
    case "players": return [button(words.change, () => fixPlayers(entry, table.seats.map((seat) => seat.name))), confirm(words.thatIsRight)];
    case "widow": return [players.map((name) => button(name, () => correct(entry, ["in", ...players.filter((other) => other !== name)], ["widow", name]))), button(words.noWidow, () => command({ do: "correct", ...aboutEntry(entry), lines: [["in", ...players]], confirm: true }))];
    case "unplayed": return [button(words.allPassed, () => correct(entry, ["in"])), players.map((name) => button(words.alone(name), () => correct(entry, ["in", name]))), button(words.notADeal, () => correct(entry)), end(words.giveResult)];
    case "unfinished": return [button(words.thisHand, () => fixHand(entry.question.hand)), end(words.giveResult), anyTrick(entry.words) && confirm(words.thatIsRight)];
    case "seat":
    case "dealer": return [players.map((name) => button(name, () => correct(entry, [keyword, name, ...card]))), about === "seat" && change(words.somebodyElse), change(words.another), notAPlay];
    case "missed": return [change(words.enterCard), end(words.giveResult)];
    default: return [
      cards.slice(0, 3).map((code) => button(cardPicture(code), () => correct(entry, [keyword, player, code]), "bare", { "aria-label": cardName(code) })),
      change(cards.length ? words.another : words.enterCard), change(words.somebodyElse), notAPlay,
    ];
  }
}
