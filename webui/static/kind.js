// What kind of hand it was, who was in it, and a breach that only the table saw.
import { button, el, openSheet, row } from "./dom.js";
import { fetchHand } from "./ending.js";
import { command, session } from "./link.js";
import { fixPlayers } from "./picker.js";
import { words } from "./words.js";

// The command that makes a hand of the wanted kind.
export function recast({ deal, right }, wanted) {
  if (wanted === "normal" && right) return { do: "correct", place: right.place, lines: [] };
  const dealt = [wanted === "blind" ? "blind" : "deal", ...deal.words.slice(1)];
  return { do: "correct", place: deal.place, lines: ["normal", "blind"].includes(wanted) ? [dealt] : [dealt, [wanted]] };
}

export async function fixHand(number) {
  const hand = await fetchHand(number);
  if (!hand) return;
  const kind = hand.kind ?? "normal", opened = session.state;

  // Cards may be laid while the sheet is open; the tap stands if the deal has not changed.
  async function send(body) {
    const now = await fetchHand(number);
    const same = now && opened.evening === session.state.evening && now.deal.id === hand.deal.id && String(now.deal.words) === String(hand.deal.words);
    if (now) command(body(now), same ? session.state : opened);
  }
  const declare = (name) => send(({ deal }) => ({ do: "insert", place: deal.place, lines: [["breach", name]] }));
  const players = Object.keys(hand.tricks);
  openSheet(
    words.hand(number),
    el("h3", {}, words.kindOfHand),
    row(
      ["normal", "blind", ...hand.rights].map((one) => button(words.kinds[one], () => send((now) => recast(now, one)), "", { "aria-pressed": one === kind })),
      hand.in && button(words.whoAndWidow, () => fixPlayers(hand.in, hand.dealt_to)),
    ),
    players.length > 0 && [el("h3", {}, words.whoBroke), row(players.map((name) => button(name, () => declare(name))))],
  );
}
