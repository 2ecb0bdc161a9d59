// Choosing a card, and the corrections that start from an entry of the evening.
import { button, cardPicture, el, evidence, labelled, openSheet, row, select } from "./dom.js";
import { command, session } from "./link.js";
import { cardName, SUITS, words } from "./words.js";

const RANKS = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12];

export function pickCard(title, onpick, { above, faded = () => false, ranks = RANKS, joker = false } = {}) {
  const codes = [...Object.keys(SUITS).flatMap((suit) => ranks.map((rank) => `${rank}${suit}`)), ...(joker ? ["J"] : [])];
  const cards = codes.map((code) =>
    button([cardPicture(code), el("b", { "aria-hidden": true }, parseInt(code) || code)], () => onpick(code), faded(code) ? "bare.faded" : "bare", {
      "aria-label": cardName(code), "data-card": code,
    }));
  openSheet(title, above, el("div.deck", { style: { "--ranks": ranks.length } }, cards));
}

export const playerSelect = (names, name) => select(names.map((one) => [one, one]), name);

export const present = (table) => table.seats.filter((seat) => !seat.away).map((seat) => seat.name);

export const dealerSelect = (table) => playerSelect(present(table), table.next_dealer ?? present(table).at(-1));

// Play may go on while a sheet is open; the tap still stands if its own entry has not changed.
function sender(entry) {
  const opened = session.state;
  return (...lines) => {
    const { hand, questions } = session.state.table;
    const now = [...(hand ? [hand.deal, ...hand.trick] : []), ...questions].find((one) => one.id === entry.id);
    const unchanged = now && String(now.words) === String(entry.words) && opened.evening === session.state.evening;
    return command({ do: "correct", place: (unchanged ? now : entry).place, lines }, unchanged ? session.state : opened);
  };
}

export function fixCard(entry) {
  const [keyword, player, card] = entry.words, send = sender(entry), isPlay = keyword === "play";
  const who = playerSelect([...new Set([...(entry.among ?? session.state.table.seats.map((seat) => seat.name)), player])], player);
  who.addEventListener("change", () => (isPlay || !card) && send([keyword, who.value, ...entry.words.slice(2)]));
  const above = row(
    entry.photo && evidence(entry),
    labelled(isPlay ? words.playedBy : words.dealtBy, who),
    button(words.remove, () => send()),
  );
  pickCard(isPlay ? words.cardOf(player) : words.turnUp, (code) => send([keyword, who.value, code]), { above, joker: isPlay && entry.joker });
}

export function fixPlayers(entry, names) {
  const send = sender(entry);
  const boxes = names.map((name) => el("input", { type: "checkbox", checked: entry.words.slice(1).includes(name) }));
  const [, taker = "", count = "1"] = entry.widow ?? [];
  const widow = select([...(taker ? [] : [["", "—"]]), ...names.map((name) => [name, name])], taker);
  function save() {
    const another = widow.value !== taker;
    const chosen = names.filter((name, place) => boxes[place].checked && !(another && name === widow.value));
    send(["in", ...chosen], ...(another ? [["widow", widow.value, count]] : []));
  }
  openSheet(
    words.asks.players(),
    row(names.map((name, place) => el("label.tick", {}, boxes[place], name))),
    row(labelled(words.reasons.widow, widow), button(words.save, save, "primary")),
  );
}

export function fixable(entry, picture = cardPicture(entry.words[2]), allowed = session.mayTap) {
  if (!allowed) return picture;
  return button(picture, () => fixCard(entry), entry.question ? "bare.doubtful" : "bare", { "aria-label": words.fix(picture.alt) });
}
