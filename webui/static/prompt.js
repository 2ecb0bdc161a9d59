// What happens next, with the taps that the rules allow just now.
import { enterAmount } from "./between.js";
import { whoseTurn, written } from "./calls.js";
import { command, say, whileSame } from "./commands.js";
import { button, el, labelled, pictureOf, row } from "./dom.js";
import { endHand, scoreHand } from "./ending.js";
import { fixHand } from "./kind.js";
import { session } from "./link.js";
import { dealerSelect, fixCard, pickCard, present } from "./picker.js";
import { ask } from "./requests.js";
import { openSheet } from "./sheets.js";
import { takers, widowSheet } from "./widow.js";
import { SUITS, words } from "./words.js";

const line = (title, help, ...taps) =>
  el("div.prompt", {}, el("div.says", {}, el("h2", {}, title), help && el("p", {}, help)), session.mayTap && row(taps));

const thisHand = ({ number }) => button(words.thisHand, () => fixHand(number));
const endButton = ({ number }, look) => button(words.endHand, () => endHand(number), look);
const beforeDeal = (state) => [
  button(words.stakeIs(state.table.stake), () => enterAmount(["stake"])),
  button(words.blindHand, () => ask("/api/camera", { blind: !state.camera.blind }), "", { "aria-pressed": state.camera.blind }),
  button(words.scoreHand, () => scoreHand(state)),
  button(words.enterTurnUp, () => enterDeal(state), "primary"),
];

export function prompt(state) {
  const { table } = state, { hand } = table;
  if (hand?.offers.widow.length) return offerWidow(hand);
  if (table.between_hands) return table.next_dealer ? nextDeal(state) : firstDeal(state);
  if (!hand.decided) return passOrPlay(state);
  return hand.turn_up ? turn(state) : line(words.whoWonWhat, null, thisHand(hand), endButton(hand, "primary"));
}

// `last` is the player's card of the trick before, whose place on the table this one takes.
export function enterCard({ table: { hand, rules } }, last) {
  const view = whileSame((table) => [table.hand?.number, table.hand?.trick_number, table.hand?.turn]);
  const above = last && row(button([pictureOf(last), words.changeCard(hand.turn, last.trick)], () => fixCard(last, hand.gone), "with-card"));
  const gone = hand.gone.filter((code) => !hand.playable.includes(code));
  pickCard(words.cardOf(hand.turn), (code) => command({ do: "say", lines: [["play", hand.turn, code]] }, view()), { above, gone, joker: rules.joker === "yes" });
}

function enterDeal(state) {
  const dealer = dealerSelect(state.table), view = whileSame((table) => [table.hand?.number, table.between_hands]);
  const deal = (code) => command({ do: "say", lines: [[state.camera.blind ? "blind" : "deal", dealer.value, code]] }, view());
  pickCard(words.turnUp, deal, { above: row(labelled(words.dealtBy, dealer)) });
}

function enterCut({ cut_to: player, cuts }) {
  const view = whileSame((table) => table.cuts.length), gone = cuts.map((entry) => entry.words[2]);
  pickCard(words.cardOf(player), (code) => command({ do: "say", lines: [["cut", player, code]] }, view()), { gone });
}

function nextDeal(state) {
  const { hand, next_dealer: dealer } = state.table;
  const title = hand?.redeal ? words.dealsAgain(dealer) : words.deals(dealer);
  const cards = state.camera.blind ? words.blindMeans : state.table.cards_dealt > Number(state.table.rules.cards) && words.dealSix;
  const stakes = written(state.table.next_stakes, state).join(". ");
  return line(title, [stakes && words.atTheDeal(stakes), cards].filter(Boolean).join(" "), hand && button(`${words.hand(hand.number)}…`, () => fixHand(hand.number)), beforeDeal(state));
}

function nameDealer(table) {
  openSheet(words.whoDealsFirst, row(present(table).map((name) => button(name, () => say(["dealer", name])))));
}

function firstDeal(state) {
  const next = state.table.cut_to;
  if (!state.camera.cutting) {
    return line(words.whoDealsFirst, words.firstOros, button(words.nameDealer, () => nameDealer(state.table)), button(words.findDealer, () => ask("/api/camera", { cutting: true })), beforeDeal(state));
  }
  return line(words.cutTo(next), words.cutHelp, button(words.enterCard, () => enterCut(state.table)), button(words.close, () => ask("/api/camera", { cutting: false })));
}

function passOrPlay({ table: { hand, rules }, camera }) {
  const [name] = hand.to_answer, opening = hand.passed.length + hand.staying.length === 0;
  const rights = opening ? ["postre", "force", "take"].filter((right) => hand.offers[right]) : [];
  const mayBeAlone = hand.staying.length + Number(Boolean(hand.kind)) < 2 && rules.alone === "widow" && hand.dealt_to.length > 2;
  const binds = rights.map((right) => words.binds[right](hand.dealer));
  return line(
    words.passOrPlay(name),
    opening ? [...binds, camera.following && words.orJustPlay].filter(Boolean).join(" ") : hand.staying.length > 0 && words.inHand(hand.staying.join(", ")),
    rights.map((right) => button(words.rights[right], () => say([right]))),
    opening && [thisHand(hand), button(words.allPlay, () => say(["in", ...hand.dealt_to]))],
    mayBeAlone && button(words.widowSheet, () => widowSheet(hand)),
    endButton(hand),
    el("div.either", {}, button(words.pass, () => say(["pass", name]), "wide"), button(words.play, () => say(["stay", name]), "wide.primary")),
  );
}

function offerWidow(hand) {
  const { widow: names, widow_price: price, lone } = hand.offers;
  return line(words.whoTakesWidow, `${words.isAlone(lone)} ${words.widowCosts(price)}`, takers(names), button(`${words.twoWidows}…`, () => widowSheet(hand, true)));
}

function turn(state) {
  const { hand } = state.table;
  const duties = hand.duties.map((duty) => words.duties[duty](SUITS[hand.led])).join("; ") || words.anyCard;
  return line(
    whoseTurn(hand),
    duties[0].toUpperCase() + duties.slice(1),
    thisHand(hand),
    endButton(hand),
    button(words.enterCard, () => enterCard(state), "primary"),
  );
}
