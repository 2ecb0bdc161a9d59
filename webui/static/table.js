// The table: seats round the felt, with trumps and the pot in the middle.
import { limitOffer } from "./between.js";
import { button, cardPicture, el, fill, suitSign } from "./dom.js";
import { session } from "./link.js";
import { seatingCheck } from "./markers.js";
import { digits, signed, sized } from "./numbers.js";
import { fixable } from "./picker.js";
import { enterCard, prompt } from "./prompt.js";
import { question } from "./question.js";
import { accusation, cameraNews, named, SUITS, words } from "./words.js";

const CROWDED = 8; // seats

export function tableView(node) {
  return (state) => {
    const { table, camera } = state;
    const seats = table.seats.map((seat) => seatTile(seat, state));
    fill(
      node,
      warnings(table, camera).map((text) => el("p.warning", {}, text)),
      el(`div.felt${seats.length >= CROWDED ? ".crowded" : ""}`, {}, ring(seats), middle(table)),
      el("div.bar", { "aria-live": "polite" }, prompt(state), question(state) ?? seatingCheck(state) ?? limitOffer(state)),
    );
  };
}

// Play passes to the right: along the near side, up, and back along the far side.
function ring(seats) {
  const ends = seats.length < 4 ? 0 : 1, near = Math.ceil((seats.length - 2 * ends) / 2);
  const far = seats.slice(near + ends, seats.length - ends);
  return [
    el("div.side.near", {}, seats.slice(0, near)),
    el("div.side.right", {}, seats.slice(near, near + ends)),
    el("div.side.far", {}, far),
    el("div.side.left", {}, seats.slice(seats.length - ends)),
  ];
}

function warnings({ hand, violations }, camera) {
  const notice = hand?.notice;
  return [
    camera.fault,
    (["lost", "paused"].includes(camera.state) || camera.trouble) && cameraNews(camera),
    camera.seats_lost && words.seatsLost,
    notice && words.mishaps[notice.mishap](notice.player, named(notice.card)),
    ...(hand?.remarks ?? []).map(accusation),
    ...violations.map((found) => `${accusation(found)} ${found.ruling ? `${words.rulings[found.ruling]}.` : ""}`),
  ].filter(Boolean);
}

function seatTile({ name, chips, away }, state) {
  const { hand, cuts, next_dealer: nextDealer } = state.table;
  const tally = hand && Object.hasOwn(hand.players, name) ? hand.players[name] : null;
  const laid = hand?.trick.find((entry) => entry.words[1] === name), cut = cuts.findLast((entry) => entry.words[1] === name);
  const result = hand?.result.find((line) => line.player === name), onTurn = hand?.turn_up && hand.turn === name;
  const undealt = away || (hand && !state.table.between_hands && !hand.dealt_to.includes(name));
  const out = undealt || (hand?.decided ? !tally : hand?.passed.includes(name));
  let slot = el("div.slot");
  if (laid) slot = fixable(laid);
  else if (cut) slot = cardPicture(cut.words[2]);
  else if (onTurn && session.mayTap) slot = button("+", () => enterCard(state), "slot", { "aria-label": words.cardOf(name) });
  const looks = [onTurn && "turn", out && "out", laid && hand.winning === name && "winning"].filter(Boolean);
  return el(
    ["div.seat", ...looks].join("."),
    { "data-seat": name },
    slot,
    el(
      "div.who",
      {},
      el("h2", { title: name }, name),
      el("p.chips", { title: words.chipCount(chips), ...sized(chips) }, el("span", {}, digits(chips))),
      tally && tricks(tally),
      el(
        "p.tags",
        {},
        (state.table.between_hands ? nextDealer : hand.dealer) === name && el("span.tag", {}, words.dealer),
        out && el("span.note", {}, away || !hand.dealt_to.includes(name) ? words.away : words.passed),
        result && el(`span.tag.${result.reason === "won" ? "gain" : "loss"}`, {}, `${words.reasons[result.reason]} ${signed(result.chips)}`),
      ),
    ),
  );
}

function tricks({ tricks: won, need }) {
  const marks = Array.from({ length: Math.max(won, need) }, (_, place) => el(place < won ? "i.won" : "i"));
  return el("p.tricks", { role: "img", "aria-label": words.tricksWon(won, need) }, marks);
}

function middle({ hand, pot, between_hands: betweenHands }) {
  const suit = hand?.turn_up?.at(-1);
  return el(
    "div.middle",
    {},
    hand ? fixable(hand.deal) : cardPicture("back"),
    hand && el(
      "div.trumps",
      {},
      suit && [el("p.label", {}, words.trumps), el("p.big", {}, suitSign(suit), SUITS[suit])],
      el("p.note", {}, [words.kinds[hand.kind], suit && hand.turn ? words.trickOf(hand.trick_number, hand.size) : words.hand(hand.number)].filter(Boolean).join(" · ")),
    ),
    el(
      "div.pot",
      {},
      el("p.label", {}, words.pot),
      el("p.big", { id: "pot", ...sized(pot) }, digits(pot)),
      el("p.note", {}, betweenHands ? "\u00a0" : words.fallCosts(hand.fall_cost)),
    ),
  );
}
